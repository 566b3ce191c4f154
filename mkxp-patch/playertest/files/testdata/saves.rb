# Writes, renames and deletes that must lose nothing. A stock player passes all but `backslashes`.

# The files under a folder, by path.
#: (?String) -> Hash[String, String]
def contents(folder = ".")
  Dir.children(folder).sort.each_with_object({}) do |name, all|
    path = File.join(folder, name).delete_prefix("./")
    File.directory?(path) ? all.merge!(contents(path)) : all[path] = File.binread(path)
  end
end

#: () -> void
def move_between_twin_folders
  File.rename("Saves/1", "saves/1")
  Dir.children("Saves").each { File.delete("Saves/#{_1}") }
  Dir.rmdir("Saves")
  expect("moved", { "saves/1" => "one" }) { contents }
  expect("the folder stays gone", [false, Errno::ENOENT]) { [Dir.exist?("Saves"), outcome { File.write("Saves/1", "") }] }
end

#: () -> void
def write_into_twin_folder
  expect("not there yet", false) { File.exist?("saves/1") }
  File.write("saves/1", "new")
  expect("a new file", { "Saves/1" => "one", "saves/1" => "new" }) { contents }
end

#: () -> void
def write_where_a_twin_was
  File.rename("Save", "old")
  expect("gone", [false, false, Errno::ENOENT]) { [File.exist?("Save"), System.file_exist?("Save"), outcome { load_data("Save", true) }] }
  File.write("Save", "new")
  expect("three files", { "Save" => "new", "old" => "upper", "save" => "lower" }) { contents }
end

#: () -> void
def write_where_another_program_took_a_twin
  system("mv", "Save", "old")
  File.write("Save", "new")
  expect("three files", { "Save" => "new", "old" => "upper", "save" => "lower" }) { contents }
end

#: () -> void
def rename_a_twin
  File.rename("save", "SAVE")
  expect("both kept", { "SAVE" => "lower", "Save" => "upper" }) { contents }
end

#: () -> void
def names_that_windows_keeps_apart
  [%w[Maßstrasse Massstraße], %w[神 U+FA19].map { _1.sub("U+FA19", "\ufa19") }, ["K", "\u212a"], ["\xC4\xA3", "\xC4\xA2"],
   %w[模 蘑].map { "a#{_1}".encode("GBK").b }, %w[脡 茅].map { _1.encode("GBK").b }, ["\x83\x41", "\x83\x61"]].each do |first, second|
    File.write(first, "first")
    expect("#{second.inspect} is absent", false) { File.exist?(second) }
    File.write(second, "second")
    expect("#{first.inspect} is kept", %w[first second]) { [File.read(first), File.read(second)] }
  end
end

#: () -> void
def backslashes
  expect("read", %w[notes notes]) { ["Data\\notes.txt", ".\\data\\NOTES.txt"].map { File.read(_1) } }
  expect("absolute", %w[notes notes]) { ["#{ROOT}\\Data\\notes.txt", "#{ROOT}/Data/notes.txt".tr("/", "\\")].map { File.read(_1) } }
  expect("probes", [true, true, false]) { [File.file?("Data\\notes.txt"), Dir.exist?("Data\\"), File.exist?("Data\\none")] }
  save_data(1, "Data\\slot.rxdata")
  expect("saved in the folder", [1, 1]) { ["Data\\slot.rxdata", "Data/slot.rxdata"].map { load_data(_1) } }
  File.rename("Data\\slot.rxdata", "data\\SLOT.rxdata")

  expect("an old stray save", [7, "\4\bi\f"]) { [load_data("Data\\old.rxdata"), File.read("Data\\old.rxdata")] }
  save_data(2, "Data\\old.rxdata")
  expect("is the one that is saved to", [2, 9]) { ["Data\\old.rxdata", "Data/old.rxdata"].map { load_data(_1) } }
  save_data(3, "None\\slot.rxdata")
  expect("no folder, and still saved", 3) { load_data("None\\slot.rxdata") }
  expect("on disk", ["Data/SLOT.rxdata", "Data/notes.txt", "Data/old.rxdata", "Data\\old.rxdata", "None\\slot.rxdata"]) { contents.keys }

  save_data(4, "#{System.data_directory}\\slot.rxdata")
  expect("outside the game", [4, 4]) { %w[\\ /].map { load_data("#{System.data_directory}#{_1}slot.rxdata") } }
end
