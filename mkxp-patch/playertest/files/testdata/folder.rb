# The game's folder changes, moves, or is left. A stock player passes all but `renamed`'s wrong case.

#: () -> Array[untyped]
def pixels_and_number
  bitmap = Bitmap.new("Graphics/Tilesets/Meadow")
  [Array.new(64) { bitmap.get_pixel(_1 * 4, _1 * 50).to_s }, load_data("N.rxdata")]
ensure
  bitmap&.dispose
end

#: () -> void
def launcher_with_tilesets
  first = pixels_and_number
  Dir.chdir("other")
  System.reload_cache
  second = pixels_and_number
  expect("another game", [true, 2]) { [first[0] != second[0], second[1]] }
  Dir.chdir("..")
  System.reload_cache
  expect("the first again", first) { pixels_and_number }
  Probe.note("seen", [first, second].inspect)
end

# Goes round Ruby's Dir.chdir, as a native library does, and as it is on Windows.
#: (String) -> void
def native_chdir(path) = MiniFFI.new(*(Probe::WINDOWS ? %w[kernel32 SetCurrentDirectoryA] : %w[libc.so.6 chdir]), "p", "i").call(path)

#: () -> void
def native_change
  seen = -> { [outcome { load_data("Map001.rxdata") }, System.file_exist?("Data"), File.exist?("Map001.rxdata"), File.exist?("Data")] }
  expect("before", [Errno::ENOENT, true, false, true]) { seen.call }
  native_chdir("Data")
  expect("in Data", [1, false, true, false]) { seen.call }
  File.write("data", "new")
  native_chdir("..")
  expect("back", [Errno::ENOENT, true, false, true, "new"]) { seen.call << File.read("Data/data") }
end

#: (String) -> void
def sees_its_files(label)
  File.write("Data/#{label}.rxdata", Marshal.dump(label))
  save_picture("Graphics/#{label}.png", 2)
  System.reload_cache unless System.const_defined?(:Kirin)
  expect("#{label}: pictures", [1, 2]) { ["Hero", label].map { width("Graphics/#{_1}") } }
  expect("#{label}: the save", [true, label]) { [File.exist?("Data/#{label}.rxdata"), load_data("Data/#{label}.rxdata")] }
  expect("#{label}: by the new path", true) { File.exist?("#{Dir.pwd}/Data/#{label}.rxdata") }
  expect("#{label}: by the old path", false) { File.exist?("#{ROOT}/Graphics/Hero.png") }
  return unless System.const_defined?(:Kirin)

  expect("#{label}: the wrong case", [true, true]) { ["data", "#{Dir.pwd}/data"].map { File.exist?("#{_1}/#{label.upcase}.rxdata") } }
end

#: () -> void
def renamed
  expect("before", [1, true]) { [width("Graphics/Hero"), File.exist?("#{ROOT}/Data")] }
  parent = File.dirname(ROOT)
  File.rename(parent, "#{parent} 2")
  sees_its_files("parent")
  File.rename(Dir.pwd, "#{Dir.pwd} 2")
  [parent, ROOT, "#{ROOT}/Graphics"].each { Dir.mkdir(_1) }
  sees_its_files("own")
  System.reload_cache
  sees_its_files("reloaded")
end

#: (String, String) -> void
def retarget(link, target)
  File.delete(link)
  File.symlink(target, link)
end

#: () -> void
def started_through_a_link
  retarget(ENV.fetch("PWD"), ENV.fetch("OTHER"))
  File.write("Save", "")
  expect("still the first", [1, true, false]) { [width("Graphics/Hero"), File.exist?("Save"), System.file_exist?("Other")] }
end

#: (String) -> void
def retargeted_patch(link)
  expect("before", 2) { width("Graphics/Hero") }
  retarget(link, ENV.fetch("OTHER"))
  System.reload_cache
  expect("after", [1, 3]) { %w[Hero New].map { width("Graphics/#{_1}") } }
end

#: () -> void
def mounted_over
  expect("before", [1, true]) { [width("Graphics/Hero"), File.exist?("Graphics/Hero.png")] }
  system("mount", "--bind", ENV.fetch("OTHER"), "Graphics", exception: true)
  expect("Ruby at once", [false, true]) { %w[Hero New].map { File.exist?("Graphics/#{_1}.png") } }
  System.reload_cache
  expect("after a reload", [Errno::ENOENT, 3]) { %w[Hero New].map { |name| outcome { width("Graphics/#{name}") } } }
ensure
  system("umount", "Graphics")
end
