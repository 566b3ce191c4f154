# What only a Windows player meets. A stock player passes all of this too.

#: () -> void
def other_names
  short = "\0".b * 260
  length = MiniFFI.new("kernel32", "GetShortPathNameA", "ppi", "i").call("Data\\Map001.rxdata", short, short.size)
  ["Data/Map001.rxdata.", "Data/Map001.rxdata ", "data\\map001.RXDATA. .", "Data./Map001.rxdata", short[0, length]].each do |name|
    expect(name, [7, true]) { [load_data(name), System.file_exist?(name)] }
  end
  expect("missing", [Errno::ENOENT, false]) { [outcome { load_data("Data/None.") }, System.file_exist?("Data/None.")] }
  expect("a picture goes by the listing", Errno::ENOENT) { width("Graphics/Hero.png.") }
end

# Each of these calls leaves text with its thread. MinGW frees a thread's variables
# before it runs their destructors.
#: () -> void
def threads_that_end
  work = -> { [System.desensitize("data/map001.rxdata"), load_data("Data/Map001.rxdata."), System.file_exist?("Data/None.")] }
  expect("each", [["Data/Map001.rxdata", 7, false]]) { Array.new(50) { Array.new(8) { Thread.new(&work) }.map(&:value) }.flatten(1).uniq }
end

# Their stacks lie in a few large allocations.
#: () -> void
def many_fibers
  fibers = Array.new(600) { Fiber.new { loop { Fiber.yield([load_data("Data/Map001.rxdata"), width("Graphics/Hero")]) } } }
  2.times { |round| expect("round #{round}", [[7, 1]]) { fibers.map(&:resume).uniq } }
end

#: () -> void
def rtp_without_a_drive
  expect("its picture", 2) { width("graphics/bat") }
end
