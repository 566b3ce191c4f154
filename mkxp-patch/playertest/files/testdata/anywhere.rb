# Paths that work on Windows.

OUTSIDE = ENV.fetch("OUTSIDE")

#: () -> void
def absolute_inside
  ["#{ROOT}/graphics/HERO", "#{ROOT}\\Graphics\\Hero.png", "#{ROOT}/Data/../Graphics/Hero", "#{ROOT}/Graphics/Hero".tr("/", "\\")].each do |path|
    expect(path, 1) { width(path) }
  end
  expect("from the archive", 5) { width("#{ROOT}/Graphics/Packed") }
  expect("load_data", [7, true]) { [load_data("#{ROOT}/data/n.rxdata"), System.file_exist?("#{ROOT}/data/n.rxdata")] }
  expect("from another folder", [1, 7]) { Dir.chdir("Data") { [width("#{ROOT}/graphics/hero"), load_data("../data/n.rxdata")] } }
  expect("a sound", nil) { Audio.se_play("#{ROOT}/audio/door") }
  expect("missing", [Errno::ENOENT] * 2) { [outcome { width("#{ROOT}/None") }, outcome { load_data("#{ROOT}/None") }] }
end

#: () -> void
def outside
  shot = "#{System.data_directory}/Shot.png"
  save_picture(shot, 6)
  expect("a screenshot in the save folder", [6, 6]) { [shot, shot.delete_suffix(".png")].map { width(_1) } }
  [OUTSIDE, "../#{File.basename(OUTSIDE)}", "Data/../../#{File.basename(OUTSIDE)}"].each do |folder|
    expect("#{folder}: pictures", [2, 2, 2]) { %w[/Far.png /far \\Far].map { width(folder + _1) } }
    expect("#{folder}: past one that does not decode", 3) { width("#{folder}/Broken") }
    expect("#{folder}: data", [8, true]) { [load_data("#{folder}/N.rxdata"), System.file_exist?("#{folder}/N.rxdata")] }
    expect("#{folder}: sounds", [nil, nil]) { %i[se_play bgm_play].map { Audio.send(_1, "#{folder}/Door") } }
    expect("#{folder}: missing", [Errno::ENOENT] * 3) do
      [outcome { width("#{folder}/None") }, outcome { load_data("#{folder}/N") }, outcome { load_data(folder) }]
    end
  end
  Audio.bgm_stop
  before = Dir.children("/proc/self/fd").size unless Probe::WINDOWS
  20.times { [width("#{OUTSIDE}/Broken"), load_data("#{OUTSIDE}/N.rxdata")] }
  expect("no file stays open", true) do
    next Dir.children("/proc/self/fd").size <= before unless Probe::WINDOWS

    File.delete(*%w[Broken.png Broken.xcf N.rxdata].map { "#{OUTSIDE}/#{_1}" }) == 3 # which an open file forbids
  end
end

# A stock player passes this.
#: () -> void
def legacy_names
  expect("Windows-1252", [1, 1]) { ["h\xE9ros", "H\xE9ROS"].map { width("Graphics/#{_1}") } }
  expect("Shift JIS that ends in a backslash", [2, 2]) { ["\x95\\", "\x95\\.png"].map { width("Graphics/#{_1}") } }
  expect("an empty name", 3) { width("Graphics/Empty/") }
end

#: () -> void
def loose_shift_jis
  expect("not in an archive", [4, 4]) { ["\x94\\", "\x94\\.png"].map { width("Graphics/#{_1}") } }
end
