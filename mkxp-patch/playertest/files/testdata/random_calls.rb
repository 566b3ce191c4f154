# A seeded run of Ruby's file calls, which notes what each gave.
#
# No two names here differ only in case. With `scramble`, each path is given in a
# random case, and what is noted is in lower case: a player that ignores case must
# then note what a stock player does without scrambling.
class RandomCalls
  NAMES = ["Data", "Maps", "Notes.txt", "Hero.png", "Été 1.txt", "村.dat", ".Hidden", "Link", "a[1]"].freeze
  PATTERNS = ["*", "**/*", "*.txt", "*/*.png", "**/Hero.png", "{Maps,Data}/*", "*.{txt,png}", "[D-M]*", "[^H]*", "N?tes.*",
              "**/", "*/", ".*", "Notes.txt", "*/{Maps,Data}", "**/*.{png,txt}", "a\\[1\\]", "[Data", "{Data,", "*/../*",
              "*/Link/*", "{*.png,H*}", "[-D]ata", "{Data,{Maps,}}/N*"].freeze
  ODD = [nil, -1, :Data, "", "a\0b", "None".encode("UTF-16LE"), "\xff\xfe".b, "\xff", "x" * 300, "Data/" * 1200, [], {}].freeze
  ONE_PATH = {
    File => %i[exist? file? directory? size size? zero? empty? readable? writable? executable? symlink? ftype
               readlink realpath realdirpath read binread readlines delete],
    FileTest => %i[exist? file? directory? size],
    Dir => %i[exist? empty? mkdir mkdir mkdir rmdir]
  }.flat_map { |owner, names| names.product([owner]) }.freeze

  #: (Integer, lower: bool, scramble: bool) -> void
  def initialize(seed, lower:, scramble:)
    @random = Random.new(seed)
    @case_random = Random.new(seed)
    @lower = lower
    @scramble = scramble
  end

  #: (Integer) -> void
  def run(count)
    count.times do |step|
      @asked = []
      result = chance(8) ? attempt { Dir.chdir(path) { [Dir.pwd, attempt { any_call }] } } : attempt { any_call }
      text = "#{@asked.inspect} => #{result}".gsub(/#{Regexp.escape(ROOT)}/io, "ROOT")
      Probe.note(format("step %05d", step), @lower ? text.downcase : text)
    end
    tree = Dir.glob("**/*", File::FNM_DOTMATCH).map { [_1, File.ftype(_1), File.size?(_1)] }
    Probe.note("step last", @lower ? tree.map { _1.inspect.downcase }.sort : tree)
  end

  private

  #: (Integer) -> bool
  def chance(one_in) = @random.rand(one_in).zero?

  #: [T] (Array[T]) -> T
  def pick(choices) = choices.sample(random: @random)

  # The ends of a range in a pattern change together.
  #: (String) -> String
  def spell(text) = @scramble ? text.gsub(/\w-\w|./) { @case_random.rand(2).zero? ? _1.swapcase : _1 } : text

  # It never climbs above the game's folder, since the calls delete what they find.
  #: () -> String
  def text
    names = Array.new(pick([1, 1, 1, 2, 2, 3])) { |i| pick(i.zero? && chance(2) ? NAMES.first(2) : NAMES) }
    names.insert(@random.rand(names.size + 1), ".") if chance(10)
    names.unshift("Fixed", "..") if chance(10)
    relative = spell(names.join(chance(20) ? "//" : "/")) + (chance(12) ? "/" : "")
    chance(8) ? "#{ROOT}/#{relative}" : relative
  end

  #: () -> untyped
  def path
    given = chance(40) ? pick(ODD) : text
    @asked << given
    return given unless given.is_a?(String) && given.valid_encoding?

    chance(10) ? PathLike.new(given) : given
  end

  #: () -> String
  def pattern
    folder = chance(2) ? "" : "#{text.sub(/a\[1\]/i) { spell("a\\[1\\]") }}/"
    (@asked << folder + spell(pick(PATTERNS))).last
  end

  #: () { () -> untyped } -> String
  def attempt
    describe(yield)
  rescue StandardError => e
    "#{e.class}: #{e.message.dup.force_encoding('UTF-8').scrub.gsub(/fd:\d+/, '')} #{e.message.encoding}"
  end

  #: (untyped) -> String
  def describe(value)
    case value
    when String then "#{value.dup.force_encoding('UTF-8').inspect} #{value.encoding}"
    when Array then value.map { describe(_1) }.then { @lower ? _1.map(&:downcase).sort : _1 }.join(",")
    else value.inspect
    end
  end

  #: () -> untyped
  def any_call
    kind = @random.rand(40)
    @asked << kind
    case kind
    when 0, 1 then File.write(path, "text #{@random.rand(1000)}\n", mode: pick(%w[w a wx r+]))
    when 2 then File.open(path, pick(%w[r rb w a+ r:ISO-8859-1])) { [_1.path, _1.external_encoding, _1.size] }
    when 3 then open(path, mode: "r", encoding: "Shift_JIS", &:read)
    when 4, 5 then File.rename(path, path)
    when 6 then File.symlink(pick(%w[. Fixed Nowhere]), path)
    when 7 then Dir.entries(path, encoding: pick(%w[UTF-8 UTF-8 BINARY]).then { @lower ? "UTF-8" : _1 })
    when 8 then [].tap { |all| Dir.each_child(path) { all << _1 } }
    when 9 then Dir.foreach(path).to_a
    when 10, 11, 12 then Dir.glob(pattern)
    when 13 then Dir.glob(pattern, pick([File::FNM_DOTMATCH, File::FNM_NOESCAPE]))
    when 14 then Dir.glob([pattern, path], base: path, sort: true)
    when 15 then Dir[pattern, path]
    when 16 then IO.foreach(path, chomp: true).first
    when 17 then File.stat(path).ftype
    when 18 then File.utime(Time.at(9), Time.at(9), path, path)
    when 19 then IO.copy_stream(path, path)
    when 20 then save_data(kind, path)
    when 21 then File.identical?(path, path)
    when 22 then pick([File, Dir]).public_send(pick(%i[exist? delete open]), *Array.new(pick([0, 4])) { path })
    when 23 then File.truncate(path, 2)
    else
      name, owner = pick(ONE_PATH)
      @asked << name
      owner.public_send(name, path)
    end
  end
end

