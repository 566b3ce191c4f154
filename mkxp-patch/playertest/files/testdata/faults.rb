# Faults that people have reported against the players.

#: () -> void
def saved_then_loaded
  expect("before", Errno::ENOENT) { width("Graphics/Downloads/New/photo") }
  %w[Graphics/Downloads Graphics/Downloads/New].each { Dir.mkdir(_1) }
  save_picture("Graphics/Downloads/New/photo.png", 5)
  expect("in a new folder", 5) { width("Graphics/Downloads/New/photo") }
  paths = ["Graphics/Downloads/New/photo.png", "Graphics/Copy.png"]
  Probe::WINDOWS ? system("cmd", "/c", "copy", *paths.map { _1.tr("/", "\\") }) : system("cp", *paths)
  expect("from another program", 5) { width("Graphics/Copy") }
  File.rename("Graphics/Copy.png", "Graphics/Moved.png")
  expect("renamed", [Errno::ENOENT, 5]) { %w[Copy Moved].map { |name| outcome { width("Graphics/#{name}") } } }
end

#: () -> void
def wrong_case
  expect("load_data", [7, 7]) { ["data/ITEMS.rxdata", ".\\data\\items.rxdata"].map { load_data(_1) } }
  expect("no extension is added", [Errno::ENOENT, false]) { [outcome { load_data("Data/Items") }, System.file_exist?("Data/Items")] }
  expect("a folder is no file", Errno::ENOENT) { load_data("Data", true) }
  expect("file_exist?", [true, true, false]) { %w[data/items.RXDATA DATA data/none].map { System.file_exist?(_1) } }
  expect("desensitize", %w[Data/Items.rxdata data/none]) { %w[data/items.RXDATA data/none].map { System.desensitize(_1) } }
end

#: () -> void
def game_over_rtp
  expect("the game's", [1, 1, 1]) { %w[spider Spider Spider.png].map { width("Graphics/#{_1}") } }
  expect("the RTP's alone", 3) { width("graphics/bat") }
end

#: () -> void
def deep_mounts
  expect("found", 1) { width("a/b/c/d/e/f/g/leaf") }
  expect("each folder is read once", true) { Probe.counters.fetch(:folders_read).between?(1, 5 * 8 + 1) }
end

#: () -> void
def japanese_forms
  in_ruby = !Probe::WINDOWS # where Ruby's calls are its own
  expect("stored as NFD", [1, in_ruby]) { [width("Graphics/\u304C"), File.exist?("Graphics/\u304C.png")] }
  expect("stored as NFC", [2, in_ruby]) { [width("Graphics/\u30CF\u309A"), File.exist?("Graphics/\u30CF\u309A.png")] }
  expect("the mark counts", Errno::ENOENT) { width("Graphics/\u304B") }
end

#: () -> void
def usable_first
  expect("a picture beside text", 1) { width("Graphics/Dungeon") }
  expect("the whole stem", 2) { width("Graphics/23") }
  expect("past one that does not decode", 4) { width("Graphics/Broken") }
  expect("a sound beside text", nil) { Audio.se_play("Audio/Door") }
end

#: () -> void
def after_update
  expect("restored", 1) { Probe.counters.fetch(:index_restored) }
  expect("added and renamed", [3, 1]) { %w[added renamed].map { width("graphics/#{_1}") } }
  expect("gone", [false, false]) { %w[Old Deleted].map { System.file_exist?("Graphics/#{_1}.png") } }
end

#: () -> void
def repeated_miss
  miss = -> { [outcome { width("Graphics/None") }, File.exist?("Graphics/None"), System.file_exist?("No/Folder")] }
  expect("missing", [Errno::ENOENT, false, false]) { miss.call }
  expect("nothing is listed", 0) { folders_read { 1000.times { miss.call } } }
end

#: () -> void
def reload_after_each_file
  System.reload_cache
  read = folders_read do
    20.times do |i|
      save_picture("Graphics/#{i}.png", i + 1)
      System.reload_cache
    end
  end
  # Without a watch, the save too reads a folder whose stamp is too young to trust.
  expect("at most the changed folder", true) { read <= (Probe::WINDOWS ? 40 : 20) }
  expect("all are there", [*1..20]) { Array.new(20) { width("Graphics/#{_1}") } }
end

#: (bool) -> void
def links(allowed)
  through = allowed ? 1 : Errno::ENOENT
  %w[ToFile ToFolder/Real Loop/Loop/Graphics/Real].each { |name| expect(name, through) { width(name.downcase) } }
  %w[Dangling Self].each { |name| expect(name, Errno::ENOENT) { width(name) } }
  # Ruby follows links whatever the setting.
  expect("Ruby", [true, true, true, false, false]) do
    %w[tofile.png tofolder/real.png loop/loop/graphics dangling.png self.png].map { File.exist?(_1) }
  end
end

