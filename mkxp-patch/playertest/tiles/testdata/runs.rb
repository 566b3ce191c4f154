# Random crowds of tile sprites and runs of tile blits, with all that can come between them.
class Runs
  def initialize(seed)
    @name, @random = "seed #{seed}", Random.new(seed)
    load_data("Data/Map001.rxdata") if chance(2)
    @tileset = Bitmap.new(TILESET)
    @tiles = Array.new(pick([4, 90, 700])) { pick(384...(384 + (@tileset.height / 4))) }
    @tileset = in_columns(@tileset) if chance(2) || !mega_sprites?
    @others = Array.new(3) { Bitmap.new(96, 64).tap { |b| b.gradient_fill_rect(b.rect, color, color, chance(2)) } }
    @owned = [@tileset, *@others]
  end

  def play
    blits
    sprites
    @owned.reverse_each(&:dispose)
  end

  private

  def pick(from) = from.is_a?(Range) ? @random.rand(from) : from.sample(random: @random)
  def chance(one_in) = @random.rand(one_in).zero?
  def own(thing) = thing.tap { @owned << thing }
  def color = Color.new(*Array.new(4) { pick(0..255) })
  def tone = Tone.new(*Array.new(3) { pick(-99..99) }, pick(0..255))

  def tile
    rect = place_in(@tileset, tile_rect(pick(@tiles)))
    chance(9) ? Rect.new(rect.x + pick(0..16), rect.y + pick(0..16), pick(1..16), pick(1..16)) : rect
  end

  def blits
    canvases = [own(Bitmap.new(pick([640, 1100, 2300]), 530)), own(Bitmap.new(70, 70))]
    shown = own(sprite_of(canvases.first, canvases.first.rect))
    Graphics.update # a sprite whose first frame is lost in a thread stays invisible
    5.times do |round|
      left, top, across = pick(-40..0), pick(-40..0), pick([20, 75])
      pick([30, 900, 5000]).times do |n|
        x, y = chance(30) ? [pick(-40..700), pick(-40..540)] : [left + (n % across * 32), top + (n / across % 18 * 32)]
        canvas = canvases[chance(200) ? 1 : 0]
        canvas.blt(x, y, @tileset, tile, chance(20) ? pick([0, 100, 100, 300]) : 255)
        interrupt(canvas, canvases, Rect.new(x + pick([0, 32, 32, 50]), y, 32, 32)) if round.odd? && chance(12)
      end
      chance(2) ? Probe.screenshot("#{@name} blits #{round} shown") : Probe.picture("#{@name} blits #{round} copied", own(canvases.first.clone))
      canvases.each { |canvas| Probe.picture("#{@name} blits #{round} #{@seen}", canvas) }
      canvases.first.clear if chance(2)
    end
    canvases.last.blt(0, 0, @tileset, tile)
    [shown, *canvases].each(&:dispose)
  end

  def interrupt(canvas, canvases, rect)
    case pick(0..40)
    when 0..9 then canvas.fill_rect(rect, pick([color, Color.new(0, 0, 0, 0)]))
    when 10..15 then canvas.clear_rect(rect)
    when 16..29 then canvas.blt(rect.x, rect.y, pick(@others), Rect.new(0, 0, 32, 32))
    when 30..33 then canvas.stretch_blt(Rect.new(pick(0..6), pick(0..6), 64, 64), @tileset, place_in(@tileset, tile_rect(pick(@tiles))))
    when 34 then canvases.last.blt(0, 0, canvases.first, Rect.new(pick(0..500), pick(0..400), 70, 70))
    when 35 then @seen = rgba(canvas.get_pixel((rect.x - 32).clamp(0, 69), rect.y.clamp(0, 69)))
    when 36 then canvas.draw_text(rect.x.clamp(0, 30), rect.y.clamp(0, 30), 40, 32, "Kirin")
    when 37 then canvas.set_pixel(rect.x.clamp(0, 69), rect.y.clamp(0, 69), color)
    when 38 then Thread.new { Graphics.update }.join if System.const_defined?(:Kirin)
    else own(Bitmap.new(32, 32)).blt(0, 0, @tileset, tile)
    end
  end

  def sprites
    viewport = own(Viewport.new(pick(0..30), pick(0..30), 560, 400))
    night, zoom, left = pick([Tone.new, tone]), pick([1, 1, 2]), pick(-31..0)
    crowd = Array.new(pick([40, 900])) do |n|
      sprite = own(Sprite.new(chance(40) ? nil : viewport))
      sprite.bitmap = chance(5) ? pick(@others) : @tileset
      sprite.src_rect = sprite.bitmap == @tileset ? tile : Rect.new(pick(0..2) * 32, 0, 32, pick([32, 32, 48]))
      sprite.x, sprite.y, sprite.z = left + (n % 20 * 32 * zoom), n / 20 % 14 * 32 * zoom, pick([0, 0, 0, n / 20])
      sprite.tone, sprite.zoom_x, sprite.zoom_y = night, zoom, zoom
      sprite
    end
    own(Plane.new(viewport)).tap { |plane| plane.bitmap, plane.z, plane.opacity = pick(@others), pick(0..20), 60 }
    own(Window.new(viewport)).tap { |w| w.contents, w.x, w.y, w.width, w.height, w.z = pick(@others), 99, 99, 120, 90, pick(0..20) }
    8.times do |round|
      Graphics.update
      Probe.screenshot("#{@name} sprites #{round}")
      viewport.ox, viewport.oy = pick(-50..50), pick(-50..50)
      pick([3, 60]).times { restyle(pick(crowd)) }
    end
  end

  def restyle(sprite)
    foreign = sprite.bitmap != @tileset
    case pick(0..12)
    when 0 then sprite.x, sprite.y = pick(-20..600), pick(-20..440)
    when 1 then sprite.tone = tone
    when 2 then sprite.color = color
    when 3 then sprite.opacity = pick([0, 99, 99])
    when 4 then sprite.blend_type = pick(0..2)
    when 5 then sprite.mirror = !sprite.mirror
    when 6 then sprite.flash(pick([color, nil]), 9)
    when 7 then sprite.ox, sprite.oy = pick(0..16), pick(0..16)
    when 8 then foreign ? sprite.angle = pick(0..359) : sprite.src_rect = tile
    when 9 then foreign ? sprite.bush_depth = 12 : sprite.src_rect.height = 20
    when 10 then foreign ? sprite.zoom_x = pick([0.95, 1.5, 3]) : sprite.zoom_y = 3
    when 11 then sprite.invert = true
    else sprite.visible = !sprite.visible
    end
  end
end

Probe.run do
  first = Integer(ENV.fetch("SEED"))
  (first...(first + Integer(ENV.fetch("SCENES")))).each { |seed| Runs.new(seed).play }
end
