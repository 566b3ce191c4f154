# Loads the tileset twice, with BETWEEN evaluated while the first is open.
Probe.run do
  load_data("Data/Map001.rxdata")
  first = Bitmap.new(TILESET)
  eval(ENV.fetch("BETWEEN", ""))
  show_tiles("first", first, load_data("Data/Map001.rxdata").data.then { |t| Array.new(t.xsize * 2) { |n| [t[n / 2, 9, n % 2], 384].max } })
  show_tiles("first again", first)
  second = Bitmap.new(TILESET)
  show_tiles("second", second)
  eval(ENV.fetch("AFTER", ""))
end
