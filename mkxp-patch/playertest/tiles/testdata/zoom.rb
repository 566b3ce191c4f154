# Tiles under a zoom that has no pixel on the edge between two texels, shown as
# Essentials shows them: from a copy in columns if the tileset is a mega surface.
Probe.run do
  tileset = Bitmap.new(TILESET)
  column = tileset.height
  if tileset.mega?
    column = Bitmap.max_size
    copy = Bitmap.new(512, column)
    2.times { |n| copy.blt(256 * n, 0, tileset, Rect.new(0, column * n, 256, column)) }
    tileset = copy
  end
  # Not the outer tiles, whose neighbours differ between a column and the image.
  rects = Array.new(60) { |n| Rect.new(32 + (n % 6 * 32), 32 + (n * 128), 32, 32) }
  rects.each { |rect| rect.set(rect.x + (rect.y / column * 256), rect.y % column, 32, 32) }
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
