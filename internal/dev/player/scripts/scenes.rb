# Plays an Essentials game's battles and menus, with keys that are pressed by the frame.
module Scenes
  SHOT_EVERY = 6
  STRETCH = 30 # frames that are timed together; a whole scene seldom escapes a busy spell of the machine
  LONGEST = 20_000

  # Stands in for the keyboard while a scene is played.
  module Keys
    #: (untyped) -> bool
    def trigger?(key) = Scenes.key ? Scenes.key == key : super
    #: (untyped) -> bool
    def repeat?(key) = Scenes.key ? Scenes.key == key : super
  end

  # Advances the clock, and takes the screenshots.
  module Frames
    #: () -> void
    def update
      super
      Scenes.after_frame
    end
  end

  # Lets the game's own AI choose for the player.
  module AutoBattle
    #: () -> untyped
    def pbStartBattle
      @controlPlayer = true
      super
    end
  end

  class << self
    attr_reader :key #: untyped

    #: (String) -> void
    def battle(name)
      fill_party(1) # a second would have to be chosen by hand
      setBattleRule("canLose")
      setBattleRule("noExp") if defined?(WildBattle)
      foe = some_pokemon(60)
      play(name, "battle", ->(frame) { Input::USE if frame % 10 == 0 }) do
        defined?(WildBattle) ? WildBattle.start(foe) : pbWildBattleCore(foe)
      end
    end

    #: (String) -> void
    def menus(name)
      fill_party(3)
      GameData::Species.each { |data| %i[set_seen set_owned].each { |set| trainer.pokedex.send(set, data.species, false) } }
      $PokemonGlobal.pokedexDex = -1
      keys = ->(frame) { frame < 60 ? [Input::DOWN, Input::RIGHT][frame / 10 % 2] : Input::BACK if frame % 10 == 0 }
      {
        "party" => -> { PokemonPartyScreen.new(PokemonParty_Scene.new, trainer.party).pbPokemonScreen },
        "summary" => -> { PokemonSummaryScreen.new(PokemonSummary_Scene.new).pbStartScreen(trainer.party, 0) },
        "bag" => -> { PokemonBagScreen.new(PokemonBag_Scene.new, $bag || $PokemonBag).pbStartScreen },
        "pokedex" => -> { PokemonPokedexScreen.new(PokemonPokedex_Scene.new).pbStartScreen },
        "storage" => -> { PokemonStorageScreen.new(PokemonStorageScene.new, $PokemonStorage).pbStartScreen(0) },
      }.each { |menu, scene| play("#{name} #{menu}", "menus", keys, &scene) }
    end

    #: () -> void
    def after_frame
      return unless @name

      Stage.frames += 1
      @frame += 1
      raise "#{@name} does not end" if @frame > LONGEST

      @key = @keys.call(@frame) || :none
      return unless @frame % SHOT_EVERY == 0

      @start_ms += Probe.milliseconds(Probe::PROCESS_CLOCK) { Probe.screenshot("#{@name} frame #{@frame}") }
      end_stretch if @frame % STRETCH == 0
    end

    private

    #: () -> untyped
    def trainer = $player || $Trainer

    #: (Integer) -> untyped
    def some_pokemon(level)
      species, moves = [], []
      GameData::Species.each { |data| species << data.id if data.form == 0 }
      GameData::Move.each { |data| moves << data.id }
      Pokemon.new(species.first(386).sample, level).tap { |pokemon| 4.times { pokemon.learn_move(moves.first(450).sample) } }
    end

    #: (Integer) -> void
    def fill_party(count)
      trainer.party.replace(Array.new(count) { some_pokemon(60) })
      return if @hooked

      @hooked = true
      Stage.stub(Graphics.singleton_class, :delta_s, 1 / 60.0) # v20 takes delta for microseconds
      Input.singleton_class.prepend(Keys)
      Graphics.singleton_class.prepend(Frames)
      Object.send(:define_method, :pbPrintException) { |error| raise error } # the game would carry on
      (defined?(PokeBattle_Battle) ? PokeBattle_Battle : Battle).prepend(AutoBattle)
    end

    #: () -> Float
    def cpu_ms = Process.clock_gettime(Probe::PROCESS_CLOCK, :float_millisecond)

    #: () -> void
    def end_stretch
      Probe.figure("#{@kind}, CPU ms for #{STRETCH} frames", cpu_ms - @start_ms)
      @start_ms = cpu_ms
    end

    #: (String, String, ^(Integer) -> untyped) { () -> void } -> void
    def play(name, kind, keys, &scene)
      @name, @kind, @keys, @frame, @start_ms = name, kind, keys, 0, cpu_ms
      scene.call
      end_stretch
      @name = @key = nil
    end
  end
end
