# Times each image in the file LIST from Bitmap.new until a frame has shown it, or a
# CELL of it. A small image goes first, so that the driver has compiled its shaders.
def show(name, cell)
  bitmap = name ? nil : Bitmap.new(200, 200)
  Probe.figure("new-ms", Probe.milliseconds { bitmap = Bitmap.new(name) }) if name
  sprite = sprite_of(bitmap, cell ? Rect.new(384, bitmap.height / 384 * 192, 192, 192) : bitmap.rect)
  Probe.draw_frame
  [sprite, bitmap]
end

Probe.run do
  3.times { show(nil, false).each(&:dispose) }
  names = File.readlines(ENV.fetch("LIST"), chomp: true)
  names.each { |name| Bitmap.new(name).dispose } if ENV["AGAIN"]
  names.each do |name|
    shown, before = nil, Probe.resident_mib
    Probe.figure("ms", Probe.milliseconds { shown = show(name, ENV["CELL"]) })
    Probe.figure("MiB", Probe.resident_mib - before)
    Probe.figure("frame-ms", Probe.milliseconds { Probe.draw_frame })
    shown.each(&:dispose)
    sleep 0.01 # a game does not load without a pause
  end
end
