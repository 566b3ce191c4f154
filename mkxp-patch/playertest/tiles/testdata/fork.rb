# A forked child cannot call libkirin.
Probe.run do
  tileset, canvas = Bitmap.new(TILESET), Bitmap.new(32, 32)
  Probe.draw_frame # a child has none of the driver's threads either, so leave them nothing to do
  # Where a thread of the player's makes the GL calls, a child can make none, in stock too.
  draws = Dir.glob("/proc/self/task/*/comm").none? { |name| File.read(name) == "gl\n" }
  pixels = lambda do
    drawn = draws ? canvas.blt(0, 0, tileset, tile_rect(384)).raw_data : ""
    Zlib.crc32(drawn + Array.new(500) { |n| rgba(tileset.get_pixel(n % 256, n * 16)) }.join(" "))
  end
  in_child = lambda do |name|
    child = fork do
      Probe.note(name, pixels.call)
    rescue MKXPError => e
      Probe.note(name, e.message)
    ensure
      exit!(0)
    end
    Process.wait(child)
  end
  in_child.call("child")
  File.delete("#{TILESET}.png")
  in_child.call("child without the image")
  Probe.note("parent", pixels.call)
end
