# How a script in the player reports to the program that started it.
module Probe
  WINDOWS = RUBY_PLATFORM.match?(/mingw|mswin/)
  PIPE = WINDOWS ? STDOUT.dup.binmode : IO.new(3, "wb")
  PIPE.sync = true
  if WINDOWS
    STDOUT.reopen(STDERR)
    # There is a display there, so their message boxes would wait for a click.
    [Kernel, Kernel.singleton_class].product(%i[print p]) { |owner, name| owner.define_method(name) { |*parts| STDERR.puts(parts) } }
  end

  # Ruby has no clock of CPU time on Windows, so those figures are elapsed time there.
  PROCESS_CLOCK, THREAD_CLOCK = WINDOWS ? [Process::CLOCK_MONOTONIC] * 2 : [Process::CLOCK_PROCESS_CPUTIME_ID, Process::CLOCK_THREAD_CPUTIME_ID]

  module_function

  #: (String, String, String) -> void
  def record(kind, name, body)
    PIPE.write("#{kind}\t#{body.bytesize}\t#{name}\n", body)
  end

  #: (String, untyped) -> void
  def note(name, text) = record("note", name, text.to_s)

  #: (String, Numeric) -> void
  def figure(name, value) = record("figure", name, value.to_f.to_s)

  #: (String, Bitmap) -> void
  def picture(name, bitmap) = record("shot #{bitmap.width} #{bitmap.height}", name, bitmap.raw_data)

  #: (String) -> void
  def screenshot(name)
    screen = Graphics.snap_to_bitmap
    picture(name, screen)
    screen.dispose
  end

  #: (?Integer) { () -> void } -> Float
  def milliseconds(clock = Process::CLOCK_MONOTONIC)
    start = Process.clock_gettime(clock, :float_millisecond)
    yield
    Process.clock_gettime(clock, :float_millisecond) - start
  end

  # Reports the time that some work takes, the CPU time of all threads, and that of the
  # game's thread in its last frame. If something counts GL calls, it reports those too.
  #: (String) { () -> void } -> void
  def measure(name, &work)
    before, elapsed = gl_calls, nil
    figure("#{name}, CPU ms", milliseconds(PROCESS_CLOCK) { elapsed = milliseconds(&work) })
    figure("#{name}, ms", elapsed)
    figure("#{name}, drawing ms", @drawing_ms) if @drawing_ms
    gl_calls.zip(before, %w[draws uploads]) { |now, earlier, kind| figure("#{name}, #{kind}", now - earlier) }
  end

  #: () -> Array[Integer]
  def gl_calls = ENV["KIRIN_GL_CALLS"] ? File.binread(ENV["KIRIN_GL_CALLS"]).unpack("q2") : []

  # Graphics.update, and a wait until the driver has drawn the frame.
  #: () -> void
  def draw_frame
    @drawing_ms = milliseconds(THREAD_CLOCK) { Graphics.update }
    @fence = Bitmap.new(1, 1) if @fence.nil? || @fence.disposed?
    @fence.clear
    @fence.get_pixel(0, 0)
  end

  #: () -> Float
  def resident_mib
    return File.read("/proc/self/status")[/VmRSS:\s*(\d+)/, 1].to_i / 1024.0 unless WINDOWS

    counters = "\0".b * 80 # PROCESS_MEMORY_COUNTERS
    process = MiniFFI.new("kernel32", "GetCurrentProcess", "", "l").call
    MiniFFI.new("kernel32", "K32GetProcessMemoryInfo", "lpi", "i").call(process, counters, counters.size)
    counters.unpack("L2J2").last / 1_048_576.0
  end

  # Empty in a stock player.
  #: () -> Hash[Symbol, Integer]
  def counters = System.const_defined?(:Kirin) ? System::Kirin.counters : {}

  # Runs the whole of a script, and ends the player without a message box.
  #: () { () -> void } -> void
  def run
    yield
    counters.each { |name, value| note(name.to_s, value) }
    note("fallback causes", System::Kirin.fallbacks.inspect) unless counters.empty?
    record("end", "", "")
  rescue Exception => e
    record("error", "", "#{e.class}: #{e.message}\n#{e.backtrace.first(12).join("\n")}")
  ensure
    # Older players, stock too, crash as they shut down. Kirin would wait for its cache then.
    sleep 1.5 if ENV["KIRIN_SKIP_SHUTDOWN"] && counters.fetch(:images_decoded, 0) > 0
    ENV["KIRIN_SKIP_SHUTDOWN"] ? exit!(0) : exit
  end
end
