# What a script does with the bitmap that it takes for its own copy in columns.
HEIGHT = Integer(ENV.fetch("HEIGHT"))
IDS = Array.new(300) { |n| 384 + (n * 37 % (HEIGHT / 32 * 8)) }

def show(name, copy)
  sprites = IDS.each_with_index.map { |id, n| sprite_of(copy, place_in(copy, tile_rect(id)), n % 20 * 32, n / 20 * 32) }
  yield sprites if block_given?
  Probe.screenshot(name)
  sprites.each(&:dispose)
end

def with_copy
  copy = in_columns(Bitmap.new(TILESET))
  yield copy
  copy.dispose
end

Probe.run do
  with_copy do |copy|
    minimap = Bitmap.new(80, 60)
    (IDS + IDS.reverse).each_with_index do |id, n|
      minimap.stretch_blt(Rect.new(n % 20 * 4, n / 20 % 15 * 4, 4, 4), copy, place_in(copy, tile_rect(id)))
    end
    Probe.picture("minimap", minimap)
  end
  { :zoom_x= => 0.5, :zoom_y= => 1.5, :angle= => 45, :bush_depth= => 12 }.each do |setter, value|
    with_copy { |copy| show(setter.to_s, copy) { |sprites| sprites.drop(100).each { |sprite| sprite.send(setter, value) } } }
  end

  red, stamp = Color.new(255, 0, 0, 200), Bitmap.new(32, 32)
  stamp.gradient_fill_rect(stamp.rect, red, Color.new(0, 0, 255, 40))
  {
    "fill_rect" => ->(copy, at) { copy.fill_rect(at, red) },
    "gradient_fill_rect" => ->(copy, at) { copy.gradient_fill_rect(at, red, Color.new(0, 9, 0), true) },
    "clear_rect" => ->(copy, at) { copy.clear_rect(at.x, at.y, 20, 20) },
    "set_pixel" => ->(copy, at) { copy.set_pixel(at.x + 3, at.y + 4, red) },
    "draw_text" => ->(copy, at) { copy.draw_text(at, "Ki") },
    "blt" => ->(copy, at) { copy.blt(at.x, at.y, stamp, stamp.rect) },
    "blt from itself" => ->(copy, at) { copy.blt(at.x, at.y, copy, place_in(copy, tile_rect(IDS.last)), 99) },
  }.each do |name, draw|
    with_copy do |copy|
      show(name, copy) do
        Graphics.update
        IDS.each_slice(7) { |id, *| draw.call(copy, place_in(copy, tile_rect(id))) }
      end
      at = place_in(copy, tile_rect(IDS[280]))
      show("#{name}: a clone #{rgba(copy.get_pixel(at.x + 3, at.y + 4))} #{Zlib.crc32(bytes_at(copy, at))}", clone = copy.clone)
      clone.dispose
    end
  end

  {
    "hue_change" => ->(copy) { copy.hue_change(120) },
    "blur" => ->(copy) { copy.blur },
    "clear" => ->(copy) { copy.clear },
    "fill all" => ->(copy) { copy.fill_rect(copy.rect, red) },
    "raw_data=" => ->(copy) { copy.raw_data = copy.raw_data.tr("\x00-\x3f".b, "\x40-\x7f".b) },
  }.each do |name, change|
    with_copy do |copy|
      change.call(copy)
      show("#{name} #{copy.mega?}", copy)
    end
  end
end
