# What scripts do to a process, under a storm of SIGCHLD, while ruby.c keeps
# libkirin busy. It raises if anything is amiss.

def check(what, holds)
  raise "#{what} failed" unless holds
end

def look_up
  check "a hit", Kirin.found?("graphics/pictures/title")
  check "a miss", !Kirin.found?("graphics/pictures/absent")
end

def trap_and_adopt(signal, handler)
  Signal.trap(signal, handler)
  Kirin.adopt_signal_handlers
end

def recurse = recurse + 1

def run_children
  check "system", system("true")
  check "backticks", `echo hello` == "hello\n"
  child = fork { exit!(Kirin.forked? && File.exist?("game/Game.ini")) }
  check "fork", Process.wait2(child).last.success?
end

def use_threads_and_fibers
  threads = Array.new(3) { Thread.new { Kirin.refresh; look_up } }
  fiber = Fiber.new { loop { Fiber.yield(look_up) } }
  20.times { fiber.resume; look_up }
  threads.each(&:join)
end

# Ruby's SIGSEGV handler must still get a stack overflow, and SIGPIPE stay harmless.
def survive_faults
  begin
    recurse
  rescue SystemStackError
    look_up
  end
  IO.pipe do |reader, writer|
    reader.close
    check "EPIPE", (writer.write("x") rescue $!).is_a?(Errno::EPIPE)
  end
end

# The shell's loop ends by itself when this process has gone.
storm = spawn("while kill -CHLD #{Process.pid} 2>/dev/null; do :; done")
begin
  trapped = 0
  turns = 0
  while turns < 20 || Kirin.rounds < 20 || trapped.zero?
    trap_and_adopt("CHLD", turns.even? ? proc { trapped += 1 } : "DEFAULT")
    run_children
    use_threads_and_fibers
    survive_faults
    turns += 1
  end
ensure
  Process.kill("KILL", storm)
  Process.wait(storm)
end
