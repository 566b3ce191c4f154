# A script that heard "no" to mega? may use rectangles that cross from one column to the next.
Probe.run do
  tileset = Bitmap.new(TILESET)
  raise "a mega surface" if tileset.mega?

  across = Rect.new(8, 4000, 200, 180)
  stamp, canvas = Bitmap.new(99, 99), Bitmap.new(200, 180)
  stamp.fill_rect(stamp.rect, Color.new(0, 0, 255))
  sprites = [sprite_of(tileset, across), sprite_of(canvas, canvas.rect, 220)]
  {
    "fill_rect" => -> { tileset.fill_rect(20, 4050, 30, 4200, Color.new(255, 0, 0)) },
    "clear_rect" => -> { tileset.clear_rect(60, 4090, 20, 12) },
    "blt" => -> { tileset.blt(90, 4070, stamp, stamp.rect, 254) },
    "draw_text" => -> { tileset.draw_text(10, 4080, 99, 32, "Kirin") },
    "tilemap" => -> { Tilemap.new.tap { |map| map.tileset, map.map_data = tileset, table_of(8, 15) { |x, y, _| y < 8 ? 0 : 1320 + x + (8 * y) } } },
    "set_pixel" => -> { tileset.set_pixel(100, 4096, Color.new(1, 2, 3)) },
  }.each do |name, change|
    kept = change.call
    canvas.clear
    canvas.blt(0, 0, tileset, across)
    Probe.screenshot(name)
    Probe.picture("#{name}: all of it", tileset)
    kept.dispose if kept.is_a?(Tilemap)
  end
  sprites.each(&:dispose)
end
