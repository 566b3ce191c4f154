# The player's own ways to a file. A stock player passes all of this too.

#: (String) -> void
def music(name)
  Audio.bgm_play(name)
  deadline = Time.now + 10
  sleep(0.01) until Audio.bgm_pos.positive? || Time.now > deadline
  expect("#{name} plays", true) { Audio.bgm_pos.positive? }
  Audio.bgm_stop
end

#: (Array[String]) -> void
def sounds(names)
  names.each do |name|
    music(name)
    %i[se_play me_play bgs_play].each { |play| expect("#{play} #{name}", nil) { Audio.send(play, name) } }
  end
  expect("a missing sound", Errno::ENOENT) { Audio.se_play("Audio/None") }
  expect("missing music", Errno::ENOENT) { Audio.bgm_play("Audio/None") }
end

#: () -> void
def movie
  expect("a movie", nil) { Graphics.play_movie("movies/INTRO") }
  expect("a missing movie", Errno::ENOENT) { Graphics.play_movie("Movies/None") }
end

#: () -> void
def font
  expect("the font is known", true) { Font.exist?("Go") }
  bitmap = Bitmap.new(200, 32)
  bitmap.font.name = "Go"
  bitmap.draw_text(bitmap.rect, "Sphinx of quartz")
  Probe.note("seen", bitmap.raw_data.unpack1("H*"))
end

#: () -> void
def odd_names
  names = ["Graphics/Hero.png", "Graphics\\Hero.png", "./Graphics//Hero.png", "Graphics/../Graphics/Hero.png", "Graphics",
           "Graphics/", "/", "../Graphics/Hero.png",
           "Graphics/Hero.png ", "Graphics/Her", "Graphics/Hero.", "Graphics/Text", "", ".", "x" * 5000, "\xff"]
  seen = names.map do |name|
    [name[0, 30], outcome { width(name) }, complaint { width(name) }&.slice(0, 60), System.file_exist?(name),
     File.directory?(name) || outcome { load_data(name, true).size }].inspect
  end
  Probe.note("seen", seen.join("\n"))
end

#: () -> void
def mount_order
  expect("each from the highest", [1, 2, 3, 4, 5]) { %w[a b c d e].map { width("graphics/#{_1}") } }
  expect("data in the archive", [2, false]) { [load_data("Data/N.rxdata"), File.exist?("Data/N.rxdata")] }
end

#: (String) -> void
def mounting(source)
  seen = ->(point) { [outcome { width("#{point}graphics/extra") }, System.file_exist?("#{point}Graphics/Extra.png")] }
  absent = [Errno::ENOENT, false]
  expect("before", absent) { seen.call("") }
  expect("mount", source) { System.mount(source) }
  expect("mounted", [2, true]) { seen.call("") }
  expect("below the game", 1) { width("Graphics/Hero") }
  expect("its data", 9) { load_data("Data/Extra.rxdata") }
  System.unmount(source)
  expect("unmounted", absent) { seen.call("") }

  System.mount(source, "Packs/One")
  expect("at a point", [[2, true], absent, 3]) { [seen.call("Packs/One/"), seen.call(""), width("packs/one/graphics/hero")] }
  expect("the point is a folder", true) { System.file_exist?("Packs") }
  System.unmount(".")
  System.mount(".")
  expect("after the game is mounted again", [[2, true], 1]) { [seen.call("Packs/One/"), width("Graphics/Hero")] }
  System.unmount(source)
  expect("unmounted again", absent) { seen.call("Packs/One/") }
  expect("not mounted", PHYSFSError) { System.unmount(source) }
  Probe.note("seen", outcome { System.mount("None.zip") }) # some forks raise nothing
  expect("nothing mounted", absent) { seen.call("Packs/One/") }
end

#: (String) -> void
def mounting_in_the_wrong_case(source)
  expect("mount", source.swapcase) { System.mount(source.swapcase) }
  expect("data", 9) { load_data("data/extra.RXDATA") }
  expect("unmount", false) { System.unmount(source.swapcase) && System.file_exist?("Data/Extra.rxdata") }
end

#: () -> void
def launcher
  seen = -> { [width("graphics/hero"), System.file_exist?("Only.txt"), File.exist?("Only.txt"), load_data("N.rxdata")] }
  Dir.chdir("Games/Two")
  System.reload_cache
  expect("the other game", [2, true, true, 2]) { seen.call }
  Dir.chdir(ROOT)
  System.reload_cache
  expect("the launcher again", [1, false, false, 1]) { seen.call }
end

#: () -> void
def start
  expect("a picture", 1) { width("graphics/hero") }
end

