def wait_for_kirin
  frames = 0
  frames += 1 while System::Kirin.optimizing? && Graphics.update.nil?
  frames
end

Probe.run do
  kirin = System::Kirin
  unless ENV["AUTOMATIC"]
    Probe.note("state before", kirin.state)
    show_tiles("before", Bitmap.new(TILESET))
    Probe.note("opened before", kirin.counters[:tilesets_opened])
    Probe.note("elsewhere", Dir.chdir("Data") { kirin.optimize rescue $!.message })
    kirin.optimize(:astc)
    kirin.cancel
    wait_for_kirin
    Probe.note("cancelled", (kirin.report rescue $!.class))
    kirin.optimize
  end
  Probe.note("frames meanwhile", wait_for_kirin)
  Probe.note("progress", kirin.progress)
  Probe.note("report", kirin.report)
  Probe.note("state after", kirin.state)
  show_tiles("after", Bitmap.new(TILESET))
  kirin.clean
  Probe.note("state cleaned", kirin.state)
  show_tiles("cleaned", Bitmap.new(TILESET))
end
