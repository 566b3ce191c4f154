# Times sprites and blits of a small image, which Kirin leaves to the player, and then the
# reading of scattered pixels from a large one.
Probe.run do
  small, canvas = Bitmap.new(64, 64), Bitmap.new(640, 480)
  sprites = Array.new(2000) { |n| sprite_of(small, Rect.new(0, 0, 2, 2), n % 600, n % 400) }
  60.times { Probe.measure("sprites") { Probe.draw_frame } }
  sprites.each(&:dispose)
  dot = Rect.new(0, 0, 1, 1)
  20.times do
    canvas.clear.get_pixel(0, 0)
    Probe.measure("blits") { 4000.times { |n| canvas.blt(n % 600, n / 600, small, dot) } }
  end
  tileset = Bitmap.new(TILESET)
  6.times { Probe.measure("pixels") { 10_000.times { |n| tileset.get_pixel(n * 37 % 256, n * 7919 % tileset.height) } } }
  Probe.screenshot("end")
end
