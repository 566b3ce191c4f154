require "zlib"

TILESET = "Graphics/Tilesets/Meadow"

def tile_rect(id) = Rect.new((id - 384) % 8 * 32, (id - 384) / 8 * 32, 32, 32)

# Essentials' copy of a mega surface, in columns. Any other bitmap is its own copy.
COLUMN = Bitmap.max_size / 1024 * 1024

def in_columns(image)
  return image unless image.mega?

  columns = Bitmap.new(256 * image.height.fdiv(COLUMN).ceil, COLUMN)
  0.step(image.height - 1, COLUMN) do |y|
    columns.blt(y / COLUMN * 256, 0, image, Rect.new(0, y, 256, [COLUMN, image.height - y].min))
  end
  image.dispose
  columns
end

def fold(rect) = Rect.new(rect.x + (rect.y / COLUMN * 256), rect.y % COLUMN, rect.width, rect.height)

# Where a rectangle of the image lies in what in_columns gave.
def place_in(copy, rect) = copy.width > 256 ? fold(rect) : rect

def bytes_at(bitmap, rect)
  all = bitmap.raw_data
  Array.new(rect.height) { |n| all.byteslice(4 * (((rect.y + n) * bitmap.width) + rect.x), 4 * rect.width) }.join
end

def rgba(color) = [color.red, color.green, color.blue, color.alpha].map(&:to_i)

def table_of(width, height)
  table = Table.new(width, height, 3)
  3.times { |z| height.times { |y| width.times { |x| table[x, y, z] = yield(x, y, z) } } }
  table
end

def sprite_of(bitmap, rect, x = 0, y = 0)
  sprite = Sprite.new
  sprite.bitmap = bitmap
  sprite.src_rect = rect
  sprite.x = x
  sprite.y = y
  sprite
end

# Shows tiles in the three ways that games do, and takes a screenshot.
def show_tiles(name, tileset, ids = (0...40).map { |n| 384 + (n * 47) })
  canvas = Bitmap.new(640, 32)
  ids.first(20).each_with_index { |id, n| canvas.blt(n * 32, 0, tileset, tile_rect(id)) }
  tilemap = Tilemap.new
  tilemap.tileset = tileset
  tilemap.map_data = table_of(20, 5) { |x, y, z| z == 0 ? ids[(x + (y * 20)) % ids.size] : 0 }
  sprites = ids.each_with_index.map { |id, n| sprite_of(tileset, tile_rect(id), n % 20 * 32, 200 + (n / 20 * 32)) }
  sprites << sprite_of(canvas, canvas.rect, 0, 160)
  Probe.screenshot(name)
  [tilemap, canvas, *sprites].each(&:dispose)
end

# Older players can do little with a mega surface, and raise where Kirin draws.
def mega_sprites?
  Sprite.new.bitmap = Bitmap.new(1, Bitmap.max_size + 1).tap(&:dispose) if $mega_sprites.nil?
  $mega_sprites = $mega_sprites != false
rescue MKXPError
  $mega_sprites = false
end
