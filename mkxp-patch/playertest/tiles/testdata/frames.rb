# Steps twice through the frames of a sheet, and then scrolls over it.
Probe.run do
  sheet = Bitmap.new("image")
  sprites = Array.new(2) { |n| sprite_of(sheet, Rect.new(0, 0, 192, 192), n * 200) }
  frames = sheet.height / 192 * 5
  (2 * frames).times do |n|
    sprites.each { |sprite| sprite.src_rect.set(n % 5 * 192, n % frames / 5 * 192, 192, 192) }
    n % 7 == 0 ? Probe.screenshot("frame #{n}") : Graphics.update
  end
  Probe.note("stepping", Probe.counters.values_at(:cutouts, :whole_loads, :tiles_paged_in))
  200.times do |n|
    sprites.first.src_rect.set(n, n * 3, 400, 300)
    n % 7 == 0 ? Probe.screenshot("scrolled #{n}") : Graphics.update
  end
end
