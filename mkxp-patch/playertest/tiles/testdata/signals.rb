# Signals, children, threads and fibers, while Go works in the background and in calls.
Probe.run do
  kirin = System::Kirin
  tileset = Bitmap.new(TILESET)
  closed, pipe = IO.pipe
  closed.close
  raise "no EPIPE" unless (pipe.write("x") rescue $!).is_a?(Errno::EPIPE)

  caught = 0
  unless Probe::WINDOWS # which has neither these signals nor fork
    Signal.trap("CHLD") { caught += 1 }
    trap("USR1") { caught += 1 }
    storm = spawn("sh", "-c", "n=0; while [ $n -lt 60000 ] && kill -CHLD $PPID && kill -USR1 $PPID; do n=$((n+1)); done")
  end
  probe = lambda do |n|
    raise "no image" unless File.exist?("graphics/tilesets/MEADOW.png")

    Bitmap.new(TILESET).tap { |bitmap| bitmap.get_pixel(n % 256, n * 37 % 20_000) }.dispose
  end
  threads = Array.new(2) { Thread.new { 2000.times { load_data("Data/Tilesets.rxdata") && Thread.pass } } }
  12.times do |round|
    kirin.optimize(round.even? ? :astc : :exact)
    raise "system failed" unless system("exit 0") && `echo #{round}` == "#{round}\n"

    Fiber.new { 30.times(&probe) }.resume
    child = fork { exit!(File.exist?("Game.ini") && load_data("Data/Map001.rxdata") ? 0 : 1) } if storm
    raise "the child failed" if child && !Process.wait2(child).last.success?

    Graphics.update while kirin.optimizing? && round == 11
  end
  threads.each(&:join)
  Process.kill("TERM", storm) && Process.wait(storm) if storm
  show_tiles("after the storm", tileset)
  Probe.note("caught", caught)
  kirin.optimize(:astc) # and quit in the middle of it
end
