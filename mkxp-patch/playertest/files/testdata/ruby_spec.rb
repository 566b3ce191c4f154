# Runs a folder of ruby/spec's examples, which lies in the game, and notes how each ended.

# Is told of each example by MSpec.
class SpecRecorder
  #: (untyped) -> void
  def before(_example)
    @failure = nil
  end

  #: (untyped) -> void
  def exception(state)
    @failure = state.message[0, 400]
  end

  #: (untyped) -> void
  def after(example)
    Probe.note("example #{example.description}".tr("\n\t", " "), @failure || "passed")
  end
end

#: (String) -> void
def ruby_spec(folder)
  ENV["MSPEC_RUNNER"] = "1"
  ENV["RUBY_EXE"] = `which ruby`.chomp
  ARGV.clear
  # In a stock player with a thread for GL, a forked child hangs in C's exit.
  parent = Process.pid
  at_exit { exit!($!.is_a?(SystemExit) ? $!.status : $!.nil?) unless Process.pid == parent }
  $LOAD_PATH << "#{ROOT}/mspec/lib"
  require "mspec"
  require "mspec/utils/script"
  recorder = SpecRecorder.new
  %i[before exception after].each { MSpec.register(_1, recorder) }
  MSpec.register_files(Dir.glob("#{ROOT}/spec/core/#{folder}/**/*_spec.rb"))
  MSpec.process
end
