# Asks mega? of a tileset as Essentials v19 does, which then folds its rows at 256.
module TileWrap
  TILESET_WIDTH = 256
end

Probe.run do
  Probe.note("others", %w[strip sheet narrow].map { |name| Bitmap.new(name).mega? })
  tileset, canvas = Bitmap.new("Graphics/Tilesets/wide"), Bitmap.new(640, 32)
  Probe.note("tileset", tileset.mega?)
  20.times { |n| canvas.blt(n * 32, 0, tileset, fold(tile_rect(384 + (n * 129)))) }
  Probe.picture("tiles", canvas)
end
