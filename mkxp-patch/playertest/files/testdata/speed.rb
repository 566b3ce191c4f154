# Each figure is the best of many short rounds, in nanoseconds a call.

# The cases take turns, so that a busy spell of the machine costs none all its rounds.
#: (Hash[String, [Array[String], Proc]]) -> void
def measure(cases)
  rounds = Array.new(150) do
    cases.values.map { |inputs, call| Probe.milliseconds { inputs.each(&call) } * 1e6 / inputs.size }
  end
  cases.keys.zip(rounds.transpose) { |name, times| Probe.figure(name, times.min) }
end

#: (String) -> String?
def first_byte(path)
  return load_data(path, true)[0] if FileTest.exist?("./Game.rgssad")

  File.open(path, "rb") { _1.read(1) } if FileTest.exist?(path)
rescue Errno::ENOENT
  nil
end

# Makes the file calls that Essentials' pbResolveBitmap makes.
#: (String) -> String?
def resolve_bitmap(name)
  stem = name.sub(/\.(png|gif|jpe?g|bmp)\z/, "")
  ["#{stem}.png", "#{stem}.gif"].find do |candidate|
    first_byte(candidate.split(%r{[/\\]}).reject { _1 == "." }.join("/"))
  end
end

#: (?Integer) -> Array[String]
def sample(seed = 1) = Dir.glob("Graphics/**/*.png").sample(200, random: Random.new(seed))

#: (?String) -> void
def probes(suffix = "")
  hits = sample
  misses = hits.map { _1.sub(".png", "_1.png") }
  raise "wrong answers" unless hits.all? { resolve_bitmap(_1) } && misses.none? { resolve_bitmap(_1) }

  unread = sample(2) - hits # on FUSE, a read costs stock's next stat the kernel's cache
  exist = proc { FileTest.exist?(_1) }
  mounted = proc { System.file_exist?(_1) }
  resolve = proc { resolve_bitmap(_1) }
  measure({
    "exist-hit" => [unread, exist], "exist-miss" => [misses, exist],
    "folder-hit" => [hits.map { File.dirname(_1) }, proc { File.directory?(_1) }],
    "mounted-hit" => [unread, mounted], "mounted-miss" => [misses, mounted],
    "resolve-hit" => [hits, resolve], "resolve-miss" => [misses, resolve],
    "open" => [hits, proc { File.open(_1, "rb").close }]
  }.transform_keys { _1 + suffix })
end

#: (Numeric) -> void
def work_for(milliseconds)
  milliseconds -= Probe.milliseconds { 1000.times {} } while milliseconds > 0
end

# The median of single probes that come a frame apart, and of hits that are each in another folder.
#: () -> void
def lone_probes
  hits = sample(3).first(60)
  apart = sample(3).uniq { File.dirname(_1) }
  { "lone-hit" => hits.zip, "lone-miss" => hits.map { ["#{_1}_1"] }, "scattered-hit" => [apart] * 30 }.each do |name, rounds|
    rounds.flatten.each { FileTest.exist?(_1) }
    times = rounds.map do |paths|
      work_for(16)
      Probe.milliseconds { paths.each { FileTest.exist?(_1) } } / paths.size
    end
    Probe.figure(name, times.sort[times.size / 2] * 1e6)
  end
end

#: () -> void
def probes_in_and_out_of_a_fiber
  probes
  Fiber.new { probes("-fiber") }.resume
  measure("glob" => [["Graphics/Pokemon/Set 1/*.png"], proc { Dir.glob(_1) }])
end

#: (Array[String]) -> void
def packed(hits)
  misses = hits.map { "#{_1}_1" }
  raise "wrong answers" unless hits.all? { resolve_bitmap(_1) } && misses.none? { resolve_bitmap(_1) }

  resolve = proc { resolve_bitmap(_1) }
  measure("resolve-hit" => [hits, resolve], "resolve-miss" => [misses, resolve],
          "file-exist" => [hits, proc { System.file_exist?(_1) }])
end

#: () -> void
def reload
  paths = Array.new(7) { "Graphics/Pokemon/Set 1/New #{_1}.png" }
  times = paths.map do |path|
    File.write(path, "")
    Probe.milliseconds { System.reload_cache }
  end
  File.delete(*paths)
  Probe.figure("reload", times.sort[times.size / 2] * 1e6)
end

#: () -> void
def bitmaps
  names = Dir.glob("Graphics/Small*").map { _1.delete_suffix(".png") }
  measure("bitmap" => [names, proc { Bitmap.new(_1).dispose }])
end

# CPU time for each of `count` files, made and then deleted in a folder that holds many.
#: (Integer) -> void
def changes(count)
  paths = Array.new(count) { "Graphics/New #{_1}.png" }
  folders = paths.first(count / 10).map { _1.delete_suffix(".png") }
  File.exist?(paths.first)
  { "write" => [paths, proc { File.write(_1, "x") }], "delete" => [paths, proc { File.delete(_1) }],
    "mkdir" => [folders, proc { Dir.mkdir(_1) }], "rmdir" => [folders, proc { Dir.rmdir(_1) }] }.each do |name, (inputs, call)|
    start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :nanosecond)
    inputs.each(&call)
    Probe.figure(name, (Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :nanosecond) - start) / inputs.size)
  end
end
