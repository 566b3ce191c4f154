ROOT = Dir.pwd

# What a block gives, or the class of what it raises.
#: () { () -> untyped } -> untyped
def outcome
  yield
rescue Exception => e
  $last_error = e
  e.class
end

#: (String, untyped) { () -> untyped } -> void
def expect(name, want, &block)
  $last_error = nil
  got = outcome(&block)
  Probe.figure("checks", 1)
  Probe.note("failed: #{name}", "got #{got.inspect}, want #{want.inspect} #{$last_error&.message}") unless got == want
end

# The message of the error that a block raises.
#: () { () -> untyped } -> String?
def complaint(&block)
  $last_error = nil
  outcome(&block)
  $last_error&.message
end

# Each picture in these tests has a width of its own.
#: (String) -> Integer
def width(name)
  bitmap = Bitmap.new(name)
  bitmap.width
ensure
  bitmap&.dispose
end

#: (String, Integer) -> void
def save_picture(path, width)
  bitmap = Bitmap.new(width, 1)
  bitmap.to_file(path)
  bitmap.dispose
end

#: () { () -> void } -> Integer
def folders_read
  before = Probe.counters.fetch(:folders_read, 0)
  yield
  Probe.counters.fetch(:folders_read, 0) - before
end

# Stands for Pathname, which a player may lack.
PathLike = Struct.new(:to_path)

