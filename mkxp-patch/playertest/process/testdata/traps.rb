# Traps signals over and over in a storm of them, while Go works on its own threads
# and on one of Ruby's. Then overflows the stack, which Ruby must still catch.
Probe.run do
  kirin = System::Kirin
  caught = 0
  trap("USR1") { caught += 1 }
  # Linux hands a signal that is sent to a thread's id to that thread, unless it is blocked there.
  storm = spawn("sh", "-c", <<~SHELL, err: File::NULL)
    while cd /proc/$PPID/task; do kill -CHLD * * * *; kill -USR1 * * * *; done
  SHELL
  asking = true
  asker = Thread.new { kirin.state while asking }
  30.times do |round|
    kirin.optimize(round.even? ? :astc : :exact)
    100.times { |n| trap(n.even? ? "CHLD" : "USR1") { caught += 1 } } while kirin.optimizing?
    kirin.report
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
