# Ruby's own file calls, in the wrong case.

RTP = ENV.fetch("RTP")

#: () -> void
def probes
  [File, FileTest].each do |owner|
    expect("#{owner}.exist?", [true, true, false]) { %w[data/NOTES.txt DATA data/notes].map { owner.exist?(_1) } }
    expect("#{owner}.file?", [true, false, false]) { %w[data/NOTES.txt DATA data/notes.txt/].map { owner.file?(_1) } }
    expect("#{owner}.directory?", [false, true, true]) { %w[data/NOTES.txt DATA data/].map { owner.directory?(_1) } }
    expect("#{owner}.size", 8) { owner.size("data/notes.TXT") }
  end
  expect("Dir.exist?", [true, false]) { %w[data/deep data/notes.txt].map { Dir.exist?(_1) } }
  expect("included FileTest", true) { Class.new { include FileTest }.new.send(:file?, "data/notes.txt") }
  expect("Kernel#test", true) { test(?f, "data/notes.txt") }
  expect("absolute", true) { File.file?("#{ROOT}/data/deep/../NOTES.TXT") }
  expect("to_path", true) { File.file?(PathLike.new("./data//notes.txt")) }
  expect("accents count", [true, false]) { ["data/ÉTÉ.txt", "data/ete.txt"].map { File.exist?(_1) } }
  expect("another encoding", true) { File.exist?("data/ÉTÉ.txt".encode("ISO-8859-1")) }
  expect("an RTP is not the folder", [true, false]) { [System.file_exist?("Rtp.txt"), File.exist?("Rtp.txt")] }
  expect("outside the game", false) { File.exist?("#{RTP}/rtp.txt") }
end

#: () -> void
def reading
  expect("File.open", "one\n") { File.open("data/notes.txt", &:gets) }
  expect("Kernel#open", Encoding::BINARY) { open("data/notes.txt", mode: "rb", &:external_encoding) }
  expect("File#path", "data/notes.txt") { File.open("data/notes.txt", &:path) }
  expect("File#lstat", 8) { File.open("data/notes.txt") { _1.lstat.size } }
  expect("reopen", "data/été.txt") { File.open("data/notes.txt") { _1.reopen("data/été.txt").path } }
  expect("IO.read", "two") { IO.read("data/notes.txt", 3, 4) }
  expect("readlines", %w[one two]) { File.readlines("data/notes.txt", chomp: true) }
  expect("foreach", %w[one two]) { File.foreach("data/notes.txt", chomp: true).to_a }
  expect("stat", File.mtime("Data/Notes.txt")) { File::Stat.new("data/notes.txt").mtime }
  expect("realpath", "#{ROOT}/Data/Notes.txt") { File.realpath("notes.txt", "data") }
  expect("Dir.entries", Dir.entries("Data")) { Dir.entries("DATA") }
  expect("Dir.open", ["Leaf.PNG"]) { Dir.open("data/deep", &:children) }
end

#: () -> void
def messages
  expect("missing", "No such file or directory @ rb_sysopen - data/none") { complaint { File.open("data/none") } }
  expect("exists", "File exists @ dir_s_mkdir - data/deep") { complaint { Dir.mkdir("data/deep") } }
  expect("two paths", "No such file or directory @ rb_file_s_rename - (data/é, DATA/b)") do
    complaint { File.rename("data/é", "DATA/b") }
  end
  expect("from a block", "No such file or directory - Data/x") do
    complaint { Dir.chdir("data") { raise Errno::ENOENT, "Data/x" } }
  end
end

#: () -> void
def globbing
  leaf = ["Data/Deep/Leaf.PNG"]
  ["data/deep/leaf.png", "data/deep/*.png", "data/*/leaf.png", "**/l?af.png", "d*/deep/[k-m]*", "{data,none}/deep/*",
   "data/deep/*.{png,PNG}", ["data/deep/*.png", "data/deep/*.PNG"], "data/deep/\\leaf.*"].each do |pattern|
    expect("glob #{pattern}", leaf) { Dir.glob(pattern) }
  end
  expect("a negated set", []) { Dir.glob("data/deep/[^l]*") }
  expect("Dir[]", leaf + ["Data/Notes.txt"]) { Dir["data/deep/*", "data/no*"] }
  expect("base", ["Deep/Leaf.PNG"]) { Dir.glob("deep/*.png", base: "data") }
  expect("absolute glob", ["#{ROOT}/Data/Notes.txt"]) { Dir.glob("#{ROOT}/data/no*") }
  expect("glob outside", []) { Dir.glob("#{RTP}/r*") }
  expect("glob with a block", leaf) { [].tap { |all| Dir.glob("data/deep/*") { all << _1 } } }
end

#: () -> void
def changing_folder
  seen = -> { %w[notes.txt data ../DATA/deep].map { File.exist?(_1) } }
  expect("in a block", [true, false, true]) { Dir.chdir("data") { seen.call } }
  expect("after a block", [false, true, false]) { seen.call }
  expect("glob in a block", ["Leaf.PNG"]) { Dir.chdir("data/deep") { Dir.glob("*.png") } }
  File.write("Data/Deep/NOTES.TXT", "deep")
  expect("a probe in one folder says nothing of another", "deep") do
    Dir.chdir("Data/Deep") { Dir.chdir("..") { File.exist?("Notes.txt") } && File.read("Notes.txt") }
  end
  expect("after an error", true) { outcome { Dir.chdir("data") { raise "out" } } && File.exist?("data") }
  expect("from above", true) { Dir.chdir("..") { File.exist?("#{File.basename(ROOT)}/data/notes.txt") } }
  expect("load_data follows", 7) { Dir.chdir("data") { load_data("number.RXDATA") } }
  expect("file_exist? follows", [true, false]) { Dir.chdir("data") { %w[notes.txt Lib].map { System.file_exist?(_1) } } }
  Dir.chdir("data")
  expect("with no block", [true, false, true]) { seen.call }
  Dir.chdir("..")
  expect("back", [false, true, false]) { seen.call }
end

#: () -> void
def writing
  Dir.mkdir("Out")
  File.write("out/Log.txt", "a")
  File.open("OUT/LOG.TXT", "a") { _1.write("b") }
  IO.write("out/log.txt", "c", mode: "a")
  expect("appended", "abc") { File.read("Out/Log.txt") }
  save_data(5, "out/LOG.txt")
  expect("save_data", 5) { load_data("out/log.txt") }
  Zlib::GzipWriter.open("out/log.txt") { _1.write("packed") }
  expect("Zlib", "packed") { Zlib::GzipReader.open("OUT/LOG.txt", &:read) }
  IO.copy_stream("data/notes.txt", "out/log.TXT")
  save_picture("out/Shot.png", 2)
  save_picture("OUT\\shot.PNG", 3)
  expect("to_file", 3) { width("Out/Shot") }
  Graphics.screenshot("out/SHOT.png")
  expect("screenshot", Graphics.width) { width("Out/Shot") }
  expect("no twins", [%w[Log.txt Shot.png], ["Out"]]) { [Dir.children("Out").sort, Dir.children(".").grep(/out/i)] }

  expect("probed, renamed and read", true) do
    File.exist?("Out/Log.txt") && File.rename("Out/Log.txt", "./out/LOG.TXT") && File.size("Out/Log.txt").positive?
  end
  expect("a rename of case", %w[LOG.TXT Shot.png]) { Dir.children("Out").sort }
  File.rename("out/shot.png", "out/log.txt")
  expect("a rename onto a file", %w[LOG.TXT]) { Dir.children("Out") }
  File.rename("Out", "OUT/")
  expect("a folder's case", ["OUT"]) { Dir.children(".").grep(/out/i) }
  expect("delete", [1, 0, false]) { [File.delete("out/log.txt"), Dir.rmdir("out"), File.exist?("OUT")] }
end

#: () -> void
def twins
  expect("each twin is itself", %w[lower upper]) { %w[Twins/a.txt Twins/A.txt].map { File.read(_1) } }
  expect("a twin folder is not this one", false) { Dir.chdir("twins") { File.exist?("a.txt") } }
end

#: () -> void
def scripts
  $loaded = []
  expect("load", true) { load("lib/plain.rb") }
  expect("require", [true, false, false]) { %w[./lib/once ./LIB/ONCE.rb ./Lib/Once].map { require(_1) } }
  $LOAD_PATH << "#{ROOT}/lib"
  expect("require by the load path", true) { require("outer") }
  expect("each ran once", %i[plain once outer inner]) { $loaded }
  expect("missing script", "cannot load such file -- lib/none") { complaint { require("lib/none") } }
  expect("a script's own failure", "cannot load such file -- nothing") { complaint { load("lib/broken.rb") } }
end

# As plugins do it.
#: () -> void
def aliases
  class << File
    alias old_exist? exist?
    def exist?(path) = old_exist?(path.sub("@", "data/"))
    alias old_read read
    def read(...) = old_read(...).upcase
  end
  expect("an aliased probe", true) { File.exist?("@notes.txt") }
  expect("an aliased read", "ONE") { File.read("data/notes.txt", 3) }
  expect("a subclass", "one\n") { Class.new(File) { def initialize(name) = super("data/#{name}") }.open("notes.txt", &:gets) }
end

#: () -> void
def threads_and_fibers
  workers = Array.new(4) do |n|
    Thread.new do
      Array.new(200) do |i|
        File.write("Data/Thread#{n}-#{i}", "")
        [File.exist?("data/thread#{n}-#{i}"), File.delete("DATA/THREAD#{n}-#{i}"), System.file_exist?("Data/Thread#{n}-#{i}")]
      end
    end
  end
  expect("threads", [[true, 1, false]]) { workers.flat_map(&:value).uniq }
  lines = File.foreach("data/notes.txt")
  expect("an enumerator's fiber", ["one\n", true, "two\n"]) { [lines.next, File.exist?("data"), lines.next] }
  fiber = Fiber.new do
    Dir.chdir("data") { Fiber.yield(File.exist?("notes.txt")) }
    width("data/deep/leaf")
  end
  expect("a fiber that leaves a chdir", [true, true, 4, true]) do
    [fiber.resume, File.exist?("deep"), fiber.resume, File.exist?("data")]
  end
  GC.stress = true
  expect("under the collector", [["Data/Deep/Leaf.PNG"], Errno::ENOENT]) do
    [Dir["data/*/*.{png,PNG}", "x*"], outcome { File.rename("data/a", "data/b") }]
  end
  GC.stress = false
end

# Calls whose answers tell a stock player from one with the index.
#: () -> Array[untyped]
def stock_answers
  [File.exist?("Data/Notes.txt"), File.exist?("data/notes.txt"), outcome { File.read("data/notes.txt") },
   Dir.glob("Data/n*"), System.file_exist?("data/notes.txt"), load_data("Data/Number.rxdata"),
   outcome { load_data("data/number.rxdata") }, System.desensitize("data/notes.txt"), System.reload_cache]
end

#: () -> void
def note_answers = Probe.note("answers", [stock_answers, outcome { width("data/deep/leaf") }].inspect)

# The child has no GL context, and so makes no Bitmap.
#: () -> void
def note_answers_of_child
  reader, writer = IO.pipe
  child = fork do
    writer.write(outcome { stock_answers }.inspect)
    exit!(0)
  end
  writer.close
  Probe.note("answers", reader.read)
  Process.wait(child)
  Probe.note("parent", File.exist?("data/notes.txt"))
end


# Counts how often it is asked for its path.
class CountedPath
  attr_reader :count

  #: (String) -> void
  def initialize(path)
    @path = path
    @count = 0
  end

  #: () -> String
  def to_path
    @count += 1
    @path
  end
end

#: () -> void
def asks_for_a_path_once
  $loaded = []
  calls = {
    exist: -> { File.exist?(_1) }, size: -> { File.size(_1) }, open: -> { File.open(_1).close }, read: -> { IO.read(_1) },
    realpath: -> { File.realpath("x", _1) }, glob: -> { Dir.glob(_1) }, globs: -> { Dir[_1, "x"] }, base: -> { Dir.glob("*", base: _1) },
    from: -> { File.rename(_1, "None/x") }, to: -> { File.rename("None", _1) }, load: -> { load(_1) }, chdir: -> { Dir.chdir(_1) {} }
  }
  calls.to_a.product(["Lib/Plain.rb", "lib/plain.rb", "none", "/none"]) do |(name, call), text|
    path = CountedPath.new(text)
    outcome { call.call(path) }
    expect("#{name} #{text}", 1) { path.count }
  end
end

#: () -> void
def rebound
  tools = Module.new do
    include FileTest
    module_function :size, :exist?
  end
  expect("module_function", [8, true]) { [tools.size("data/notes.txt"), tools.exist?("/")] }
  expect("bind", 8) { FileTest.instance_method(:size).bind(BasicObject.new).call("data/notes.txt") }
  copy = Class.new(BasicObject) { define_method(:check, ::Kernel.instance_method(:test)) }
  expect("define_method", true) { copy.new.check("f", "data/notes.txt") }
end

# A stock player passes this. Permissions do not stop root.
#: () -> void
def closed_folders
  seen = -> { %w[Data/Notes.txt Data/Deep/Leaf.PNG].flat_map { [File.exist?(_1), System.file_exist?(_1)] } }
  expect("before", [true] * 4) { seen.call }
  if Process.euid.zero?
    [File.dirname(ROOT), ROOT].each { File.chmod(0o755, _1) }
    File.chown(65_534, nil, "Data", "Lib")
    Process::Sys.seteuid(65_534)
  end
  File.chmod(0o644, "Data")
  expect("cannot be searched", [false] * 4) { seen.call }
  File.chmod(0o311, "Data")
  File.write("Data/New.rxdata", Marshal.dump(3))
  expect("cannot be listed", [[true] * 4, true, 3]) { [seen.call, File.exist?("Data/New.rxdata"), load_data("Data/New.rxdata")] }
ensure
  File.chmod(0o755, "Data")
  Process::Sys.seteuid(Process.uid)
end
