# Does SPOIL to the cache while an image from it is open, and shows more of the image.
Probe.run do
  tileset = Bitmap.new(TILESET)
  show_tiles("before", tileset, [384])
  Dir.glob("#{ENV.fetch('XDG_CACHE_HOME')}/kirin/images/*").each do |path|
    case ENV.fetch("SPOIL")
    when "remove" then File.delete(path) && Dir.rmdir(File.dirname(path))
    when "cut" then File.truncate(path, 100)
    else File.write(path, "x" * (File.size(path) / 2), File.size(path) / 2)
    end
  end
  if ENV["READ"]
    Probe.picture("all", tileset)
  else
    show_tiles("after", tileset, (0...40).map { |n| 384 + (n * 100) })
  end
end
