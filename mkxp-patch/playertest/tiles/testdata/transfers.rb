Probe.run do
  500.times do |n|
    map = load_data(format("Data/Map%03d.rxdata", 1 + (n % 4)))
    tileset = Bitmap.new(TILESET)
    tilemap = Tilemap.new
    tilemap.tileset = tileset
    tilemap.map_data = map.data
    sprites = Array.new(20) { |k| sprite_of(tileset, tile_rect(384 + (((n * 20) + k) % 5000)), k * 32) }
    sprites << sprite_of(tileset, Rect.new(5, n, 70, 70))
    Graphics.update
    [tilemap, tileset, *sprites].each(&:dispose)
    next unless n % 50 == 49

    GC.start
    Probe.figure("memory", Probe.resident_mib)
  end
end
