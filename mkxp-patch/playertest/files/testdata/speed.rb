# Each figure is the best of many short rounds, in nanoseconds a call.

#: (String, Array[untyped], ?Integer) { (untyped) -> void } -> void
def measure(name, inputs, rounds = 40, &call)
  best = Array.new(rounds) { Probe.milliseconds { inputs.each(&call) } }.min
  Probe.figure(name, best * 1e6 / inputs.size)
end

# The file calls of Essentials' pbResolveBitmap, in a game that is not packed: for
# each of two extensions, is there an archive, is there the file, has it a first byte?
#: (String) -> String?
def resolve_bitmap(name)
  stem = name.sub(/\.(png|gif|jpe?g|bmp)\z/, "")
  ["#{stem}.png", "#{stem}.gif"].find do |candidate|
    path = candidate.split(%r{[/\\]}).reject { _1 == "." }.join("/")
    !FileTest.exist?("./Game.rgssad") && FileTest.exist?(path) && File.open(path, "rb") { _1.read(1) }
  end
end

#: () -> Array[String]
def sample = Dir.glob("Graphics/**/*.png").sample(200, random: Random.new(1))

#: (?String) -> void
def probes(suffix = "")
  hits = sample
  misses = hits.map { _1.sub(".png", "_1.png") }
  raise "wrong answers" unless hits.all? { resolve_bitmap(_1) } && misses.none? { resolve_bitmap(_1) }

  { "hit" => hits, "miss" => misses }.each do |kind, names|
    measure("exist-#{kind}#{suffix}", names) { FileTest.exist?(_1) }
    measure("resolve-#{kind}#{suffix}", names) { resolve_bitmap(_1) }
  end
  measure("open#{suffix}", hits) { File.open(_1, "rb").close }
end

#: () -> void
def probes_in_and_out_of_a_fiber
  probes
  Fiber.new { probes("-fiber") }.resume
  measure("glob", ["Graphics/Pokemon/Set 1/*.png"]) { Dir.glob(_1) }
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
  measure("bitmap", Dir.glob("Graphics/Small*").map { _1.delete_suffix(".png") }) { Bitmap.new(_1).dispose }
end

