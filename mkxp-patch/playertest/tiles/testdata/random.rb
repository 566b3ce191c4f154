# Random operations on a tileset, or on IMAGE. Each scene starts with a new Bitmap, and has a style:
#   :plain    only what a sparse bitmap serves
#   :wild     anything
#   :columns  as Essentials does: a mega surface is copied into columns, and rows are folded
#   :copy     the same, and that copy is resampled and drawn into
class Scene
  def initialize(name, style, seed)
    @name, @style, @random = name, style, Random.new(seed)
    load_data(format("Data/Map%03d.rxdata", pick(1..4))) if chance(2)
    @tileset = (chance(2) ? Bitmap : Class.new(Bitmap)).new(ENV.fetch("IMAGE", TILESET))
    @width, @height = @tileset.width, @tileset.height
    @tileset = in_columns(@tileset) if folds?
    @canvas = Bitmap.new(300, 300)
    @owned = [@tileset, @canvas, sprite_of(@canvas, @canvas.rect, 330, 170)]
    @sprites = []
  end

  def play
    operations = %i[blt blt stretch_blt sprite sprite change_sprite get_pixel clone_it thread]
    operations += %i[tilemap change_tilemap change_tilemap] unless folds?
    operations += %i[plane draw_into read_all window] if @style == :wild
    operations += %i[minimap draw_into draw_into read_all] if @style == :copy
    16.times do |n|
      operation = pick(operations)
      send(operation)
      Graphics.update
      Probe.screenshot("#{@name} #{@style} #{n} #{operation} #{@said}")
    end
    @tileset.dispose
    Probe.screenshot("#{@name} disposed")
    @owned.each(&:dispose)
  end

  private

  def pick(from) = from.is_a?(Range) ? @random.rand(from) : from.sample(random: @random)
  def chance(one_in) = @random.rand(one_in).zero?
  def folds? = %i[columns copy].include?(@style)
  def wild? = %i[wild copy].include?(@style) && chance(3)
  def own(thing) = thing.tap { @owned << thing }
  def tile = pick(384...[384 + (@height / 32 * 8), 32_768].min)
  def color = Color.new(*Array.new(4) { pick(0..255) })
  def tone = Tone.new(*Array.new(3) { pick(-99..99) }, pick(0..255))

  def rect
    return tile_rect(tile) if chance(2)

    if folds?
      x, y = pick(0..250), pick(0...@height)
      return Rect.new(x, y, pick(1..(256 - x)), pick(1..[99, COLUMN - (y % COLUMN), @height - y].min))
    end
    y = pick([pick(-40..40), @height + pick(-90..20), pick(0..@height), pick(0..@height)])
    x = @width == 256 ? pick(-20..250) : pick([pick(-40..40), @width + pick(-90..20), pick(0..@width), pick(0..@width)])
    Rect.new(x, y, pick([pick(1..24), pick(0..280)]), pick([pick(1..24), pick(0..150)]))
  end

  # v19 folds a blit's source even when it has made no columns.
  def blt_rect = folds? ? fold(rect) : rect
  def sprite_rect = place_in(@tileset, rect)

  def blt
    @canvas.clear if chance(3)
    6.times do
      from = blt_rect
      # From a mega surface, the stock player mirrors whatever its scratch texture held last.
      # The 2022 player blends a mirrored blit with that texture, whatever its source.
      from.width = -from.width if wild? && mega_sprites? && !folds? && [@width, @height].max <= Bitmap.max_size
      # The 2022 player blends with that texture when the rectangle starts below the image.
      from.x, from.y = [from.x, folds? ? from.x : @width].min, [from.y, @height].min unless mega_sprites?
      @canvas.blt(pick(-30..290), pick(-30..290), @tileset, from, pick([255, 255, pick(0..255)]))
    end
  end

  def stretch_blt
    @canvas.clear if chance(3)
    from = folds? ? fold(tile_rect(tile)) : tile_rect(tile).tap { |r| r.y += pick(0..1) * 7 }
    to = Rect.new(pick(0..190), pick(0..190), 32 * pick(1..3), 32 * pick(1..3))
    from, to = pick([from, blt_rect]), Rect.new(pick(-30..290), pick(-30..290), pick([4, 16, pick(-99..99)]), pick([4, 16, pick(-99..99)])) if wild?
    @canvas.stretch_blt(to, @tileset, from, pick([255, 128]))
  end

  def minimap
    side = pick([4, 4, 6, 16])
    100.times { |n| @canvas.stretch_blt(Rect.new(n % 10 * side, n / 10 * side, side, side), @tileset, place_in(@tileset, tile_rect(tile))) }
  end

  # What a thread draws is lost, and must leave no trace. In the stock player it can
  # leave the wrong shader in use, so that one is spared.
  def thread
    from, scratch = blt_rect, own(Bitmap.new(64, 64))
    jobs = [-> { Graphics.update }, -> { scratch.blt(0, 0, @tileset, from) }]
    jobs << -> { scratch.stretch_blt(Rect.new(0, 0, 5, 5), @tileset, from) } if wild?
    job = pick(jobs)
    Graphics.update # any sprite whose first frame is lost stays invisible
    Thread.new(&job).join if System.const_defined?(:Kirin)
    @canvas.blt(pick(0..290), pick(0..290), @tileset, from)
  end

  def sprite
    3.times do
      @sprites << own(sprite_of(@tileset, sprite_rect, pick(-20..600), pick(-20..440)))
      restyle(@sprites.last)
    end
  end

  def change_sprite
    @sprites.each do |sprite|
      sprite.src_rect = sprite_rect if chance(2)
      restyle(sprite) if chance(2)
    end
  end

  def restyle(sprite)
    sprite.mirror = chance(3)
    sprite.zoom_x, sprite.zoom_y = pick([1, 1, 2, 3]), pick([1, 1, 2, 3])
    sprite.ox, sprite.oy, sprite.z = pick(0..16), pick(0..16), pick(0..99)
    sprite.tone = tone if chance(3)
    sprite.color = color if chance(4)
    sprite.opacity = pick([255, 255, 99])
    sprite.blend_type = pick([0, 0, 0, 1, 2])
    return unless wild?

    case pick(0..4)
    when 0 then sprite.zoom_x = sprite.zoom_y = pick([0.5, 1.5, 0.77, 2.25])
    when 1 then sprite.angle = pick([90, 45, pick(0..359)])
    when 2 then sprite.bush_depth = pick(1..20)
    when 3 then sprite.wave_amp = pick(1..6) if sprite.respond_to?(:wave_amp=)
    else sprite.src_rect = @tileset.rect unless folds?
    end
  end

  def get_pixel
    @said = Array.new(8) do
      at = sprite_rect
      rgba(@tileset.get_pixel(at.x, at.y))
    end.join(" ").then { |text| Zlib.crc32(text) }
  end

  def clone_it
    copy = own(@tileset.clone)
    copy.hue_change(pick(1..359)) if wild?
    @canvas.blt(0, 0, copy, blt_rect)
  end

  def tilemap
    @tilemap&.dispose
    @tilemap = own(Tilemap.new)
    ids = Array.new(pick([3, 60, 700])) { tile } + [48, 70, 96, 130]
    @tilemap.map_data = table_of(pick(5..40), pick(5..40)) { |_, _, z| chance(1 + (z * 3)) ? pick(ids) : 0 }
    @tilemap.tileset = @tileset
    @tilemap.priorities = Table.new(384 + (@height / 4)).tap { |t| ids.each { |id| t[id] = pick([0, 0, 1, 5]) } }
    2.times do |n|
      @tilemap.autotiles[n] = own(Bitmap.new(96 * (n + 1), 128)).tap { |b| b.gradient_fill_rect(b.rect, color, color) }
    end
  end

  def change_tilemap
    return tilemap unless @tilemap

    data = @tilemap.map_data
    pick([1, 50]).times { data[pick(0...data.xsize), pick(0...data.ysize), pick(0..2)] = tile }
    @tilemap.ox, @tilemap.oy = pick(-40..300), pick(-40..300) if chance(2)
    @tilemap.flash_data = Table.new(data.xsize, data.ysize).tap { |t| t[2, 3] = 0xf84 } if chance(3)
    20.times { @tilemap.update }
  end

  def plane
    plane = own(Plane.new)
    plane.bitmap = @tileset
    plane.ox = pick(0..@width) unless @width == 256
    plane.oy, plane.z, plane.opacity = pick(0..@height), -1, 160
  end

  def window
    window = own(Window.new)
    window.contents = @tileset
    window.x, window.y, window.width, window.height, window.oy = 20, 250, 200, 200, pick(0..@height)
  end

  def draw_into
    at = @sprites.empty? ? sprite_rect : pick(@sprites).src_rect
    case pick(0..(folds? ? 8 : 4))
    when 0 then @tileset.fill_rect(at, color)
    when 1 then @tileset.blt(at.x, at.y, @tileset, place_in(@tileset, tile_rect(tile)).tap { |r| r.height = [32, at.height].min }, 200)
    when 2 then @tileset.set_pixel(at.x.clamp(0, @tileset.width - 1), at.y.clamp(0, @height - 1), color)
    when 3 then @tileset.draw_text(at, "Kirin")
    when 4 then @tileset.clear_rect(at)
    when 5 then @tileset.gradient_fill_rect(at.x, at.y, at.width, at.height, color, color, chance(2))
    when 6 then @tileset.stretch_blt(at, @canvas, @canvas.rect, pick([255, 128]))
    when 7 then @tileset.hue_change(pick(1..359))
    else @tileset.blur
    end
    @canvas.blt(0, 0, @tileset, at)
  end

  def read_all
    return @said = Zlib.crc32(bytes_at(@tileset, place_in(@tileset, tile_rect(tile)))) if folds?
    return @said = Zlib.crc32(@tileset.raw_data) if chance(2)

    path = File.join(System.data_directory, "tileset.bmp")
    @tileset.to_file(path)
    @said = Zlib.crc32(File.binread(path))
  end
end

Probe.run do
  styles = ENV.fetch("STYLES").split.map(&:to_sym)
  styles &= %i[columns copy] unless mega_sprites? || Integer(ENV.fetch("HEIGHT")) <= Bitmap.max_size
  styles = [:columns] if styles.empty?
  first = Integer(ENV.fetch("SEED"))
  (first...(first + Integer(ENV.fetch("SCENES")))).each do |seed|
    Scene.new("seed #{seed}", styles[seed % styles.size], seed).play
  end
end
