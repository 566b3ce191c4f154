# Walks the route in KIRIN_ROUTE. A walker, defined after this, does each step.
module Route
  DIRECTIONS = { "down" => [2, 0, 1], "left" => [4, -1, 0], "right" => [6, 1, 0], "up" => [8, 0, -1] }.freeze

  @tileset_ms = 0.0

  # Times the loading of tilesets.
  module TimedBitmap
    #: (*untyped) -> void
    def initialize(*args)
      return super unless args.first.is_a?(String) && args.first.match?(/tilesets/i)

      Route.tileset_work { super(*args) }
    end
  end
  Bitmap.prepend(TimedBitmap)

  module_function

  #: [T] () { () -> T } -> T
  def tileset_work
    result = nil
    @tileset_ms += Probe.milliseconds { result = yield }
    result
  end

  # Kirin loads tiles when they are first drawn, and counts that time itself.
  #: () -> Float
  def tileset_ms = @tileset_ms + (Probe.counters.fetch(:tile_load_us, 0) / 1000.0)

  #: (String) { () -> void } -> void
  def transfer(name, &block)
    before = tileset_ms
    Probe.measure("#{name}: transfer", &block)
    Probe.figure("#{name}: tileset work, ms", tileset_ms - before)
    Probe.figure("#{name}: resident memory, MiB", Probe.resident_mib)
  end

  #: (untyped) -> void
  def walk(walker)
    ENV.fetch("KIRIN_ROUTE").split.each_with_index do |step, number|
      srand(number)
      case step
      when /\A(\d+)(?::(\d+),(\d+))?\z/ then visit(walker, step, $1.to_i, $2&.to_i, $3&.to_i)
      when /\A(up|down|left|right):(\d+)\z/ then $2.to_i.times { walker.step(*DIRECTIONS[$1]) }
      when /\Astand:(\d+)\z/ then $1.to_i.times { Probe.measure("frame standing") { walker.frame } }
      when /\Atile:(\d+)\z/ then walker.place_tile($1.to_i)
      when /\Atileset:(\d+)\z/ then walker.swap_tileset($1.to_i)
      when "busiest" then visit(walker, step, *busiest)
      when "night" then walker.night
      when "battle", "menus" then Scenes.public_send(step, "step #{number} #{step}")
      when "minimap" then Probe.picture("step #{number} minimap of #{walker.map_id}", walker.minimap)
      when "thread" then Thread.new { Graphics.update }.join
      when "reload" then walker.reload
      when "tour" then walker.tour { |place| Probe.screenshot("step #{number} map #{walker.map_id} at #{place}") }
      else raise ArgumentError, "unknown step #{step}"
      end
      Probe.screenshot("step #{number} map #{walker.map_id} #{step}")
    end
  end

  # The map, and the middle of the screen on it, that shows the most tiles of its tileset.
  #: () -> [Integer, Integer, Integer]
  def busiest
    Dir.glob("Data/Map[0-9][0-9][0-9].rxdata").sort.flat_map do |path|
      map = Marshal.load(File.binread(path)) or next []
      cells = map.data._dump(0).unpack("s*", offset: 20).each_slice(map.width).map { |row| row.map { |id| id >= 384 ? 1 : 0 } }
      0.step(map.height - 12, 4).to_a.product(0.step(map.width - 24, 4).to_a).map do |y, x|
        tiles = 3.times.sum { |z| cells[(z * map.height) + y, 12].sum { |row| row[x, 24].sum } }
        [tiles, path[/\d+/].to_i, x + 8, y + 6]
      end
    end.max.drop(1)
  end

  #: (untyped, String, Integer, Integer?, Integer?) -> void
  def visit(walker, step, id, x, y)
    walker.leave
    transfer(step == "busiest" ? step : "map #{walker.map_id} to #{step}") { walker.enter(id, x, y) }
  end
end
