# frozen_string_literal: true

# Prints, a line each, the hex of Marshal.dump for values of every kind, a tab,
# and the value as marshal_test.go describes it.

module Trait; end
class Text < String; end
class List < Array; end
class Lookup < Hash; end
Pair = Struct.new(:left, :right)

class Plain
  def initialize(fields) = fields.each { |name, value| instance_variable_set("@#{name}", value) }
end
Object.const_set("Caf\u00e9", Class.new(Plain))

class Packed
  attr_reader :bytes

  def initialize(bytes) = @bytes = bytes
  def _dump(_depth) = @bytes
end

class Wrapped
  attr_reader :marshal_dump

  def initialize(value) = @marshal_dump = value
end

def hex(text) = text.to_s.unpack1("H*")
def pairs(list) = "{#{list.map { |key, value| "#{describe(key)}=#{describe(value)}" }.join(",")}}"

def describe(value)
  case value
  when nil, true, false then value.inspect
  when -2**30...2**30 then value.is_a?(Integer) ? value.to_s : "Float"
  when Integer then "Integer"
  when Float then "Float"
  when Symbol then "Symbol:#{hex(value)}"
  when String then "String:#{hex(value)}"
  when Regexp then "Regexp:#{hex(value.source)}"
  when Module then "Class:#{hex(value.name)}"
  when Packed then "Packed:#{hex(value.bytes)}"
  when Array then "Array[#{value.map { |v| describe(v) }.join(",")}]"
  when Wrapped then "Wrapped[#{describe(value.marshal_dump)}]"
  when Hash then "Hash#{pairs(value)}"
  when Struct then "Pair#{pairs(value.to_h)}"
  else "#{value.class}#{pairs(value.instance_variables.map { |n| [n, value.instance_variable_get(n)] })}"
  end
end

RANDOM = Random.new(1)
INTEGERS = [0, 1, 122, 123, 255, 256, 65_535, 65_536, 2**24, 2**30 - 1, 2**30, 2**64].flat_map { |n| [n, -n, -n - 1] }

def text = +%W[tile \u8349\u539f].sample(random: RANDOM).encode(%w[UTF-8 Shift_JIS UTF-16LE].sample(random: RANDOM))

# Earlier values come back as links, which go wrong if any kind is numbered wrongly.
def generate(depth, earlier)
  inner = -> { generate(depth - 1, earlier) }
  some = -> { Array.new(RANDOM.rand(4)) { inner.call } }
  leaves = [
    -> { [nil, true, false, 1.5, 1e300, Plain, Trait, /a+/i, :name, :"caf\u00e9"].sample(random: RANDOM) },
    -> { INTEGERS.sample(random: RANDOM) }, -> { text }, -> { text.b }, -> { text.to_sym }, -> { Text.new(text) },
    -> { Packed.new(text) }, -> { earlier.sample(random: RANDOM) }, -> { earlier.sample(random: RANDOM) }
  ]
  branches = [
    some, -> { List.new(some.call) }, -> { some.call.extend(Trait) }, -> { Pair.new(inner.call, inner.call) },
    -> { Wrapped.new(some.call) }, -> { text.tap { |s| s.instance_variable_set(:@owner, inner.call) } },
    -> { Hash.new(inner.call).update(1 => inner.call) }, -> { Lookup[text, inner.call] },
    -> { { a: inner.call }.compare_by_identity }, -> { Plain.new(a: inner.call).extend(Trait) },
    -> { Object.const_get("Caf\u00e9").new(text.encode("UTF-8") => inner.call) },
    -> { Plain.new({}).tap { |o| o.instance_variable_set("@\u8349".encode("Shift_JIS"), inner.call) } }
  ]
  (depth.zero? ? leaves : leaves + branches).sample(random: RANDOM).call.tap { |value| earlier << value }
end

500.times do
  earlier = []
  value = Array.new(8) { generate(3, earlier) }
  puts "#{hex(Marshal.dump(value))}\t#{describe(value)}"
end
