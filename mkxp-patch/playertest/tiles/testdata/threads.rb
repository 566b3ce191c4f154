# Each job runs in a thread, which has no GL context, between frames of the game's own.
JOBS = {
  "update" => ->(*) { Graphics.update },
  "blt" => ->(tileset, from, scratch) { scratch.blt(0, 0, tileset, from) },
  "stretch_blt" => ->(tileset, from, scratch) { scratch.stretch_blt(Rect.new(0, 0, 5, 5), tileset, from) },
  "fill_rect" => ->(tileset, from, _) { tileset.fill_rect(from, Color.new(9, 9, 9)) },
  "raw_data" => ->(tileset, *) { tileset.raw_data },
  "get_pixel" => ->(tileset, from, _) { tileset.get_pixel(from.x, from.y) },
}.freeze

Probe.run do
  JOBS.each_with_index do |(name, job), n|
    load_data(format("Data/Map%03d.rxdata", 1 + (n % 4)))
    tileset, scratch = in_columns(Bitmap.new(TILESET)), Bitmap.new(64, 64)
    rects = Array.new(20) { |i| place_in(tileset, tile_rect(390 + n + (i * 100))) }
    sprites = rects.first(10).each_with_index.map { |rect, i| sprite_of(tileset, rect, 32 * i) }
    Graphics.update
    # The next frame must load a tile, make a cutout, and give a sprite the whole image.
    sprites[0].src_rect = rects[10] if name == "blt"
    sprites[1].zoom_x = 1.5 if name == "update"
    Thread.new { job.call(tileset, rects[11], scratch) }.join
    sprites += rects.last(10).each_with_index.map { |rect, i| sprite_of(tileset, rect, 32 * i, 64) }
    Probe.screenshot(name)
    [tileset, scratch, *sprites].each(&:dispose)
  end

  # The tiles of a sprite that was first drawn in a thread serve the next one.
  tileset = in_columns(Bitmap.new(TILESET))
  rect = place_in(tileset, tile_rect(2001))
  lost = sprite_of(tileset, rect)
  Thread.new { Graphics.update }.join
  lost.dispose
  sprite = sprite_of(tileset, rect)
  Probe.screenshot("after a first frame in a thread")
  sprite.dispose

  # The blit changes the shader that the Tilemap uses, and the thread's frame fails to change it back.
  tilemap = Tilemap.new
  tilemap.tileset = Bitmap.new(TILESET)
  tilemap.map_data = table_of(60, 15) { |x, y, z| z == 0 ? 384 + (x * 15) + y : 0 }
  Graphics.update
  Bitmap.new(64, 64).blt(0, 0, tileset, rect)
  Thread.new { Graphics.update }.join
  Probe.screenshot("tilemap")
  tilemap.map_data[3, 3, 1] = 2222
  Thread.new { Graphics.update }.join
  tilemap.ox = 64
  Probe.screenshot("tilemap with a new tile")
end
