# Seeded writes, renames and deletes among names that differ by case and form.
#
# Each call is made in the game, and in two copies outside it, where Ruby's calls are a
# stock player's. One copy gets the paths as given. The other is the model of Windows.
class RandomSaves
  # The names of one row are one file on Windows, or one text composed and decomposed.
  FOLDERS = [%w[Saves saves SAVES], %w[Old]].freeze
  FILES = [%w[Save save SAVE], ["\u00c9t\u00e9", "E\u0301te\u0301", "\u00e9T\u00c9"], %w[Maßstrasse MAßSTRASSE], %w[Massstraße],
           ["神"], ["\ufa19"], ["Slot\xC4\xA3", "slot\xC4\xA3"], ["Slot\xC4\xA2"]].freeze
  ROW = (FOLDERS + FILES).flat_map { |row| row.product([row]) }.to_h.freeze

  #: (Integer, twins: bool) -> void
  def initialize(seed, twins:)
    @random = Random.new(seed)
    @twins = twins
    @written = 0
  end

  #: (Integer, Integer) -> void
  def run(rounds, steps)
    rounds.times do |round|
      @game = "#{ROOT}/#{round}"
      @stock, @windows = %w[stock windows].map { "#{ENV.fetch('OUTSIDE')}/#{_1}#{round}" }
      fill(@stock)
      copy(@stock, @windows)
      copy(@stock, "#{@stock}.game")
      File.rename("#{@stock}.game", @game)
      @side_by_side = []
      steps.times { step("#{round}.#{_1}") }
    end
  end

  private

  #: [T] (Array[T]) -> T
  def pick(choices) = choices.sample(random: @random)

  #: () -> String
  def bytes = "bytes #{@written += 1}"

  #: (Array[Array[String]]) -> Array[String]
  def some(rows) = rows.flat_map { _1.sample(@random.rand(@twins ? 3 : 2), random: @random) }

  #: (String) -> void
  def fill(root)
    Dir.mkdir(root)
    [".", *some(FOLDERS).each { Dir.mkdir("#{root}/#{_1}") }].each do |folder|
      some(FILES).each { File.write("#{root}/#{folder}/#{_1}", bytes) }
    end
  end

  # Each path and its bytes, which are nil for a folder.
  #: (String, ?String) -> Hash[String, String?]
  def tree(root, inside = "")
    Dir.children("#{root}/#{inside}", encoding: "UTF-8").each_with_object({}) do |name, all|
      path = inside + name
      all[path] = File.directory?("#{root}/#{path}") ? nil : File.read("#{root}/#{path}")
      all.merge!(tree(root, "#{path}/")) unless all[path]
    end
  end

  #: (String, String) -> void
  def copy(from, to)
    File.exist?(to) ? tree(to).reverse_each { |path, text| text ? File.delete("#{to}/#{path}") : Dir.rmdir("#{to}/#{path}") } : Dir.mkdir(to)
    tree(from).each { |path, text| text ? File.write("#{to}/#{path}", text) : Dir.mkdir("#{to}/#{path}") }
  end

  #: () -> String
  def file = [*(pick(pick(FOLDERS)) if @random.rand(3).positive?), pick(pick(FILES))].join("/")

  #: () -> [Symbol, Array[String]]
  def any_call
    case @random.rand(12)
    when 0..3 then [:write, [file]]
    when 4..6 then [:rename, [file, file]]
    when 7 then file.then { [:rename, [_1, File.join(File.dirname(_1), pick(ROW[File.basename(_1)])).delete_prefix("./")]] }
    when 8, 9 then [:delete, [file]]
    when 10 then [pick(%i[mkdir rmdir]), [pick(pick(FOLDERS))]]
    else [:rename, Array.new(2) { pick(pick(FOLDERS)) }]
    end
  end

  #: (String, Symbol, Array[String], String) -> untyped
  def make(root, call, paths, text)
    owner = call.end_with?("dir") ? Dir : File
    outcome { owner.public_send(call, *paths.map { "#{root}/#{_1}".delete_prefix("#{ROOT}/") }, *(text if call == :write)) }
  end

  #: (Array[String], String) -> Array[String]
  def alike(names, path) = names.select { File.dirname(_1) == File.dirname(path) && ROW[File.basename(_1)] == ROW[File.basename(path)] }

  #: (Array[String], String) -> String
  def as_windows_finds(names, path)
    path.split("/").inject(nil) do |folder, name|
      asked = [*folder, name].join("/")
      names.include?(asked) ? asked : alike(names, asked).first || asked
    end
  end

  # Whether each name in the path is there as spelled, has stood beside a twin, or is like none.
  #: (Array[String], String) -> bool
  def as_on_disk?(names, path)
    [path.split("/").first, path].all? { names.include?(_1) || @side_by_side.include?(_1) || alike(names, _1).empty? }
  end

  # With twins, which Windows cannot hold, the three start each call from one state.
  # Without them they go their own ways for the whole run.
  #: (String) -> void
  def step(label)
    call, paths = any_call
    text = bytes
    label = "#{label} #{call} #{paths.inspect}"
    names = tree(@game).keys
    @side_by_side |= names.select { alike(names, _1).size > 1 }
    [@stock, @windows].each { copy(@game, _1) } if @twins

    found = tree(@windows).keys.then { |known| paths.map { as_windows_finds(known, _1) } }
    found[1] = File.join(File.dirname(found[1]), File.basename(paths[1])) if found[1] == found[0]
    on_windows = make(@windows, call, found, text)
    in_stock = make(@stock, call, paths, text)
    in_game = make(@game, call, paths, text)

    game = tree(@game)
    expect("#{label} loses nothing", []) { (tree(@stock).values & tree(@windows).values).compact - game.values }
    expect("#{label} as on Windows", [on_windows, tree(@windows)]) { [in_game, game] } unless @twins
    return unless @twins && paths.all? { as_on_disk?(names, _1) }

    expect("#{label} as in stock", [in_stock, tree(@stock)]) { [in_game, game] }
  end
end
