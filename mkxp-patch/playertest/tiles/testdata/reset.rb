Probe.run do
  3.times do |round|
    tileset = Bitmap.new(TILESET)
    sprite_of(tileset, tile_rect(500 + round), 300, 300)
    tilemap = Tilemap.new
    tilemap.tileset = tileset.clone
    tilemap.map_data = table_of(3, 3) { |x, y, _| 900 + x + y }
    show_tiles("before reset #{round}", tileset)
    Graphics.__reset__
    raise "not disposed" unless tileset.disposed?

    errors = %i[width mega? clone].map { |name| tileset.send(name) rescue $!.class }
    Probe.screenshot("after reset #{round} #{errors}")
  end
end
