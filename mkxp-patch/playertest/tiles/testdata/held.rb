# Does to the game's files what an author's tools do, while a tileset is open.
Probe.run do
  load_data("Data/Map001.rxdata")
  tileset = Bitmap.new(TILESET)
  show_tiles("before", tileset, [384])
  File.rename("Graphics", "Moved")
  File.rename("Moved", "Graphics")
  Dir["{Data,Graphics}/**/*.*"].each do |path|
    File.binwrite("#{path}.new", File.binread(path))
    File.rename("#{path}.new", path)
  end
  System::Kirin.clean if System.const_defined?(:Kirin)
  File.delete("#{TILESET}.png")
  Probe.note("left", Dir.children("Graphics/Tilesets")) if System.const_defined?(:Kirin)
  show_tiles("after", tileset)
end
