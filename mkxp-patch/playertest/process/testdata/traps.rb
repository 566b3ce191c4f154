# Traps signals over and over in a storm of them, while Go works on its own threads
# and on one of Ruby's. Then overflows the stack, which Ruby must still catch.
Probe.run do
  kirin = System::Kirin
  caught = 0
  trap("USR1") { caught += 1 }
  storm = spawn("sh", "-c", "while kill -CHLD $PPID && kill -USR1 $PPID; do :; done")
  asking = true
  asker = Thread.new { kirin.state while asking }
  6.times do
    kirin.optimize(:astc, true)
    50_000.times { |n| trap(n.even? ? "CHLD" : "USR1") { caught += 1 } }
    kirin.cancel
    Array.new(20) { Thread.new { File.exist?("game.ini") } }.each(&:join)
  end
  asking = false
  asker.join
  Process.kill("KILL", storm)
  Process.wait(storm)
  Probe.note("caught", caught)

  nested = 1_000_000.times.inject([]) { |inner, _| [inner] }
  Marshal.dump(nested)
rescue SystemStackError => e
  Probe.note("overflow", e.class)
end
