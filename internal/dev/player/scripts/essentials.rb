# Plays a Pokémon Essentials game, v19 to v21, with its own scripts. The clock
# advances by frames, and there is no sound, network, event or encounter.
module Stage
  @frames = 0

  class << self
    attr_accessor :frames #: Integer

    #: (Module, Symbol, ?untyped) -> void
    def stub(owner, name, result = nil)
      owner.send(:define_method, name) { |*, **| result }
    end
  end
end

Audio.singleton_methods.each { |name| Stage.stub(Audio.singleton_class, name, 0) }
HTTPLite.singleton_methods.each { |name| HTTPLite.define_singleton_method(name) { |*| raise "the network is off" } }
$LOADED_FEATURES.push("socket.rb", "socket.so")
# Older players wait for a window that is not there.
%i[center scale= fullscreen=].each { |name| Stage.stub(Graphics.singleton_class, name) }
Stage.stub(Time.singleton_class, :now, Time.local(2024, 6, 15, 12))
System.define_singleton_method(:uptime) { Stage.frames / 60.0 }
[System, Graphics].each { |owner| Stage.stub(owner.singleton_class, :delta, 1 / 60.0) }
Object.prepend(Module.new { Stage.stub(self, :pbChooseLanguage, 0) })
require "zlib" unless defined?(Zlib)
srand(1)

# Moves the player about.
class EssentialsWalker
  #: () -> void
  def initialize
    Stage.stub(Interpreter, :update)
    Stage.stub(Interpreter, :running?, false)
    Stage.stub(PokemonEncounters, :encounter_possible_here?, false)
    Stage.stub(PokemonMapFactory, :isPassableFromEdge?, true)
    time_wrapping(defined?(TileWrap) ? TileWrap : TilemapRenderer::TilesetWrapper)
    Game.start_new
    pbChangePlayer(0) if $Trainer&.character_ID == -1 # the intro does this in v19
    $game_player.through = true
    $scene.createSpritesets
    Graphics.transition(0)
    frame
  end

  #: () -> Integer
  def map_id = $game_map.map_id

  #: () -> void
  def leave; end

  #: (Integer, Integer?, Integer?) -> void
  def enter(id, x, y)
    $game_temp.player_new_map_id = id
    $game_temp.player_new_x = x || 0
    $game_temp.player_new_y = y || 0
    $game_temp.player_new_direction = 2
    $scene.transfer_player
    $game_player.moveto($game_map.width / 2, $game_map.height / 2) unless x
    frame
  end

  #: () -> void
  def frame
    Stage.frames += 1
    $scene.update
    Probe.draw_frame
  end

  # Indoors too.
  #: () -> void
  def night
    Object.send(:define_method, :pbDayNightTint) { |object| object.tone.set(-70, -90, 15, 55) }
    frame
  end

  #: (Integer, Integer, Integer) -> void
  def step(direction, _right, _down)
    $game_player.through = true
    $game_player.move_generic(direction)
    120.times { $game_player.moving? ? Probe.measure("frame scrolling") { frame } : break }
    frame # in which a connected map becomes the current one
  end

  #: () { (String) -> void } -> void
  def tour
    id = map_id
    spread($game_map.height, 12).product(spread($game_map.width, 16)) do |y, x|
      $game_player.moveto(x, y)
      $scene.update
      yield "#{x},#{y}" if map_id == id
    end
  end

  #: (Integer) -> void
  def place_tile(id)
    $game_map.data[$game_player.x + 1, $game_player.y, 2] = id
    redraw
  end

  #: (Integer) -> void
  def swap_tileset(id)
    $game_map.instance_variable_get(:@map).tileset_id = id
    $game_map.updateTileset
    redraw
  end

  #: () -> Bitmap
  def minimap = createMinimap(map_id)

  #: () -> void
  def reload
    $game_system.magic_number = $data_system.magic_number # or loading would read the map's file
    save = Marshal.dump(SaveData.compile_save_hash)
    $scene.respond_to?(:dispose) ? $scene.dispose : $scene.disposeSpritesets
    $scene.map_renderer&.dispose if $scene.respond_to?(:map_renderer) # v20 leaves it on screen until it is collected
    RPG::Cache.clear
    SaveData.mark_values_as_unloaded if SaveData.respond_to?(:mark_values_as_unloaded)
    Game.load(Marshal.load(save))
    $scene.createSpritesets
    frame
  end

  private

  # The middles of the screens, each this many tiles long, that cover a map's side.
  #: (Integer, Integer) -> Array[Integer]
  def spread(side, screen) = 0.step(side - 1, screen).map { |start| [start + (screen / 2), side - 1].min }

  #: () -> void
  def redraw
    $scene.disposeSpritesets
    $scene.createSpritesets
    frame
  end

  #: (Module) -> void
  def time_wrapping(wrapper)
    wrap = wrapper.method(:wrapTileset)
    wrapper.define_singleton_method(:wrapTileset) { |bitmap| Route.tileset_work { wrap.call(bitmap) } }
  end
end

# A game freezes the screen once it is set up, just before its title.
freeze = Graphics.method(:freeze)
Graphics.define_singleton_method(:freeze) do
  freeze.call
  next if Stage.frames > 0

  Stage.frames = 1
  Probe.run { Route.walk(EssentialsWalker.new) }
end
