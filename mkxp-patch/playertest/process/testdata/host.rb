# Notes what a game can see of its process, and draws a tile.
Probe.run do
  tileset = Bitmap.new("Graphics/Tilesets/meadow")
  tile = Bitmap.new(32, 32)
  tile.blt(0, 0, tileset, Rect.new(32, 0, 32, 32))
  Probe.picture("tile", tile)

  Probe.note("Kirin", System.const_defined?(:Kirin) && System::Kirin.enabled?)
  if Probe::WINDOWS
    Probe.note("a child", `set`.lines.grep(/^GO/).sort)
    Probe.note("error mode", MiniFFI.new("kernel32", "GetErrorMode", "", "i").call)
    next
  end

  Probe.note("a child", `ulimit -n; env | grep '^GO' | sort`)
  Probe.note("open files", Process.getrlimit(:NOFILE))
  Probe.note("trap", [trap("USR1") {}, Signal.trap("USR1", "DEFAULT").class, method(:trap).owner])
  # Go catches SIGURG from the moment that it starts.
  Probe.note("Go", File.read("/proc/self/status")[/SigCgt:\s*(\h+)/, 1].hex[Signal.list["URG"] - 1] == 1)
end
