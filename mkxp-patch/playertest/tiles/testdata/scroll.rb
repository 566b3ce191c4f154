# Moves a plain sprite of a whole image through a viewport, and then bends it.
Probe.run do
  random = Random.new(2)
  image, viewport = Bitmap.new("image"), Viewport.new(30, 20, 560, 420)
  sprite = Sprite.new(viewport)
  sprite.bitmap = image
  Probe.screenshot("corner")
  Probe.note("at the corner", Probe.counters.values_at(:cutouts, :whole_loads))
  40.times do |n|
    x, y = [image.width, image.height].map { |side| [random.rand(-600..side), 1024 - random.rand(600), side - 200].sample(random: random) }
    x, y = x.clamp(-500, image.width - 10), y.clamp(-400, image.height - 10)
    sprite.x, sprite.y, viewport.ox, viewport.oy = Array.new(4) { random.rand(-50..50) }
    sprite.ox, sprite.oy = x, y
    sprite.src_rect.set(n % 3 * 7, n % 4 * 5, image.width - 14, image.height - 15)
    sprite.tone, sprite.opacity, sprite.blend_type = Tone.new(n % 2 * 50, 0, 0), n % 4 == 3 ? 150 : 255, n % 7 / 6
    Probe.screenshot("step #{n}")
  end
  Probe.note("whole loads", Probe.counters[:whole_loads])
  sprite.ox = sprite.oy = 0
  sprite.zoom_x = sprite.zoom_y = 2
  Probe.screenshot("zoomed")
end
