# Notes the size and a checksum of each of a game's small PNG images, or its error.
Probe.run do
  Dir.glob("Graphics/**/*").sort.grep(/\.png\z/i).each do |path|
    next if File.directory?(path) || File.binread(path, 8, 16).to_s.ljust(8, "\0").unpack("N2").inject(:*) >= 400_000

    bitmap = Bitmap.new(path)
    Probe.note(path, [bitmap.width, bitmap.height, bitmap.mega? || Zlib.crc32(bitmap.raw_data)])
    bitmap.dispose
  rescue SDLError => e
    Probe.note(path, e.inspect)
  end
end
