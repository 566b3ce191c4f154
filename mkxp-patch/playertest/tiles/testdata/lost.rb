# The optimized tiles and the image are both spoiled while the tileset is open.
Probe.run do
  tileset = Bitmap.new(TILESET)
  Dir["Graphics/Tilesets/{*.png,*/*.kal4}"].each { |path| File.truncate(path, 0) }
  show_tiles("lost", tileset)
  { "get_pixel" => [5, 5000], "raw_data" => [], "to_file" => ["saved.png"] }.each do |method, arguments|
    tileset.send(method, *arguments)
  rescue MKXPError => e
    Probe.note(method, e.message)
  end
  Probe.note("size", [tileset.width, tileset.height])
end
