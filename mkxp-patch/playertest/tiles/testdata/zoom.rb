# Tiles under a zoom that has no pixel on the edge between two texels, shown as
# Essentials shows them.
Probe.run do
  tileset = in_columns(Bitmap.new(TILESET))
  # Not the outer tiles, whose neighbours differ between a column and the image.
  rects = Array.new(60) { |n| place_in(tileset, Rect.new(32 + (n % 6 * 32), 32 + (n * 128), 32, 32)) }
  sprites = rects.each_with_index.map { |rect, n| sprite_of(tileset, rect, n % 10 * 64, n / 10 * 70) }
  [4 / 3.0, 0.8, 2].each do |zoom|
    sprites.each { |sprite| sprite.zoom_x = sprite.zoom_y = zoom }
    Probe.screenshot("zoom #{zoom}")
  end
  sprites.each { |sprite| sprite.wave_amp = 3 if sprite.respond_to?(:wave_amp=) }
  Probe.screenshot("wave")
  canvas = Bitmap.new(640, 480)
  rects.each_with_index { |rect, n| canvas.stretch_blt(Rect.new(n % 10 * 64, n / 10 * 70, 64, 64), tileset, rect) }
  Probe.picture("stretched", canvas)
end
