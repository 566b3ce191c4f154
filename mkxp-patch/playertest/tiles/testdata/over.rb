# Shows IMAGE in sprites, planes and blits, in ways whose pixels do not depend
# on the texture limit.
Probe.run do
  random = Random.new(1)
  image = Bitmap.new(ENV.fetch("IMAGE"))
  width, height = image.width, image.height
  places = [[0, 0], [width - 300, height - 200], [900, 900], [4000, 4000], *Array.new(6) { [random.rand(width), random.rand(height)] }]
  places.map! { |x, y| [x.clamp(0, width - 96), y.clamp(0, height - 96)] }

  canvas = Bitmap.new(640, 96)
  sprites = places.each_with_index.map do |(x, y), n|
    canvas.blt(n * 64, 0, image, Rect.new(x, y, 64, 96))
    sprite_of(image, Rect.new(x, y, 64, 96), n * 64, 100).tap { |s| s.mirror = n.odd? }
  end
  sprites << sprite_of(canvas, canvas.rect)
  Probe.screenshot("parts #{places.map { |x, y| rgba(image.get_pixel(x, y)) }}")
  sprites.each(&:dispose)

  whole, plane = sprite_of(image, image.rect), Plane.new(Viewport.new(20, 10, 500, 400))
  [whole, plane].each do |shown|
    plane.bitmap = image if shown == plane
    (places + [[-100, -50]]).each_with_index do |(x, y), n|
      zoom = n % 3 == 2 ? 2 : 1
      shown.zoom_x = shown.zoom_y = zoom
      shown.ox, shown.oy = shown == plane ? [x * zoom, y * zoom] : [x, y]
      shown.tone, shown.opacity = Tone.new(n % 2 * 50, 0, 0), n % 4 == 3 ? 150 : 255
      whole.mirror = n % 5 == 4 if shown == whole
      Graphics.update
      Probe.screenshot("#{shown.class} #{n}")
    end
    shown.dispose
  end
end
