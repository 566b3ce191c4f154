# Times the 2,304 blits that fill three layers of 32x24 cells, or one of 48x48, until the
# driver has made them.
Probe.run do
  map = load_data("Data/Map009.rxdata")
  tileset = Bitmap.new("Graphics/Tilesets/#{load_data('Data/Tilesets.rxdata')[map.tileset_id].tileset_name}")
  tileset.mega? if ENV["ASK"]
  ids = map.data._dump(0).unpack("s*", offset: 20).select { |id| id >= 384 }
  rects = Array.new(2304) { |n| tile_rect(ids[n * 7 % ids.size]) }
  { "one layer" => [48, 48], "three layers" => [32, 24] }.each do |name, (across, down)|
    canvas, dot = Bitmap.new(32 * across, 32 * down), Bitmap.new(1, 1)
    wait = -> { dot.clear.blt(0, 0, canvas, dot.rect).get_pixel(0, 0) }
    12.times do
      canvas.clear
      wait.call
      Probe.measure(name) do
        rects.each_with_index { |rect, n| canvas.blt(n % across * 32, n / across % down * 32, tileset, rect) }
        wait.call
      end
    end
    Probe.picture(name, canvas)
  end
end
