# Shows a game's maps through the native Tilemap, as RPG Maker XP's own scripts do.
# It needs only Data and Graphics/Tilesets.
class TilemapWalker
  attr_reader :map_id #: Integer

  #: () -> void
  def initialize
    @tilesets = load_data("Data/Tilesets.rxdata")
    @autotiles = Array.new(7) { |n| autotile(n) }
    @map_id = 0
    @sprites = []
  end

  #: () -> void
  def leave
    [@tilemap, *@sprites].compact.each(&:dispose)
  end

  #: (Integer, Integer?, Integer?) -> void
  def enter(id, x, y)
    @map = load_data(format("Data/Map%03d.rxdata", id))
    @map_id = id
    @x = ((x || (@map.width / 2)) * 32) - 304
    @y = ((y || (@map.height / 2)) * 32) - 224
    Probe.figure("map #{id}: Bitmap.new to the first frame, ms", Probe.milliseconds { show })
  end

  #: () -> void
  def frame
    @tilemap.ox = @x
    @tilemap.oy = @y
    @sprites.each { |sprite| sprite.ox, sprite.oy = @x, @y }
    @tilemap.update
    Probe.draw_frame
  end

  #: (Integer, Integer, Integer) -> void
  def step(_direction, right, down)
    8.times do
      @x += 4 * right
      @y += 4 * down
      Probe.measure("frame scrolling") { frame }
    end
  end

  #: () { (String) -> void } -> void
  def tour
    0.step((@map.height * 32) - 1, Graphics.height) do |y|
      0.step((@map.width * 32) - 1, Graphics.width) do |x|
        @x = @tilemap.ox = x
        @y = @tilemap.oy = y
        @sprites.each { |sprite| sprite.ox, sprite.oy = x, y }
        yield "#{x},#{y}"
      end
    end
  end

  #: (Integer) -> void
  def place_tile(id)
    @map.data[((@x + 304) / 32).clamp(0, @map.width - 1), ((@y + 224) / 32).clamp(0, @map.height - 1), 2] = id
  end

  #: (Integer) -> void
  def swap_tileset(id)
    @map.tileset_id = id
    reload
  end

  #: () -> Bitmap
  def minimap
    bitmap = Bitmap.new(@map.width * 4, @map.height * 4)
    [*0...@map.width].product([*0...@map.height], [0, 1, 2]) do |x, y, z|
      id = @map.data[x, y, z]
      bitmap.stretch_blt(Rect.new(x * 4, y * 4, 4, 4), @bitmap, tile_rect(id)) if id >= 384
    end
    bitmap
  end

  # As from a save: the map comes from no file of its own.
  #: () -> void
  def reload
    leave
    @map = Marshal.load(Marshal.dump(@map))
    show
  end

  private

  #: () -> void
  def show
    tileset = @tilesets[@map.tileset_id]
    if tileset.tileset_name != @name
      @bitmap&.dispose
      @bitmap = Bitmap.new("Graphics/Tilesets/#{@name = tileset.tileset_name}")
    end
    @tilemap = Tilemap.new
    @tilemap.tileset = @bitmap
    @autotiles.each_with_index { |bitmap, n| @tilemap.autotiles[n] = bitmap }
    @tilemap.map_data = @map.data
    @tilemap.priorities = tileset.priorities
    @sprites = @map.events.values.filter_map { |event| event_sprite(event) }
    frame
  end

  #: (Integer) -> Rect
  def tile_rect(id) = Rect.new((id - 384) % 8 * 32, (id - 384) / 8 * 32, 32, 32)

  #: (RPG::Event) -> Sprite?
  def event_sprite(event)
    id = event.pages.map { |page| page.graphic.tile_id }.max
    return if id < 384

    sprite = Sprite.new
    sprite.bitmap = Bitmap.new(32, 32)
    sprite.bitmap.blt(0, 0, @bitmap, tile_rect(id))
    sprite.x = event.x * 32
    sprite.y = event.y * 32
    sprite.z = 16
    sprite
  end

  # Stands in for the game's own; every other one is animated.
  #: (Integer) -> Bitmap
  def autotile(n)
    bitmap = Bitmap.new(n.even? ? 384 : 96, 128)
    bitmap.gradient_fill_rect(bitmap.rect, Color.new(30 * n, 90, 200), Color.new(40, 200, 30 * n))
    bitmap
  end
end

Probe.run { Route.walk(TilemapWalker.new) }
