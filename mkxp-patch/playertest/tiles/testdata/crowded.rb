# A Tilemap whose table holds every tile of the tileset.
Probe.run do
  tileset = Bitmap.new(TILESET)
  tilemap = Tilemap.new
  tilemap.tileset = tileset
  tilemap.map_data = table_of(100, 50) { |x, y, z| z == 0 ? 384 + x + (y * 100) : 0 }
  0.step(1500, 470) do |y|
    0.step(3100, 630) do |x|
      tilemap.ox, tilemap.oy = x, y
      Probe.screenshot("#{x},#{y}")
    end
  end
end
