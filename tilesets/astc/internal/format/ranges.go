package format

// Range is one of the 21 sizes that a stored integer may have, from 2 levels to
// 256. Weights use the first twelve, and colours those from six levels up.
type Range uint8

// The ends of the ranges, and how many there are.
const (
	MinColourRange Range = 4
	MaxWeightRange Range = 11
	Ranges               = 21
)

// rangeShape says how a value is stored: low bits, under a digit of base 1, 3
// or 5.
type rangeShape struct{ base, bits uint8 }

var rangeShapes = [Ranges]rangeShape{
	{1, 1}, {3, 0}, {1, 2}, {5, 0}, {3, 1}, {1, 3}, {5, 1},
	{3, 2}, {1, 4}, {5, 2}, {3, 3}, {1, 5}, {5, 3}, {3, 4},
	{1, 6}, {5, 4}, {3, 5}, {1, 7}, {5, 5}, {3, 6}, {1, 8},
}

// Levels returns how many values the range holds.
func (r Range) Levels() int {
	return int(rangeShapes[r].base) << rangeShapes[r].bits
}

// sequenceBits returns the space that count values take.
func (r Range) sequenceBits(count int) int {
	shape := rangeShapes[r]
	size := count * int(shape.bits)
	switch shape.base {
	case 3:
		size += (8*count + 4) / 5
	case 5:
		size += (7*count + 2) / 3
	}
	return size
}

// spread says how a value with a digit is unquantized: the digit is multiplied
// by step, and each low bit but the lowest adds its pattern.
type spread struct {
	step     int
	patterns [5]int
}

var colourSpreads = [Ranges]spread{
	4:  {step: 204},
	6:  {step: 113},
	7:  {93, [5]int{0b100010110}},
	9:  {54, [5]int{0b100001100}},
	10: {44, [5]int{0b010000101, 0b100001010}},
	12: {26, [5]int{0b010000010, 0b100000101}},
	13: {22, [5]int{0b001000001, 0b010000010, 0b100000100}},
	15: {13, [5]int{0b001000000, 0b010000001, 0b100000010}},
	16: {11, [5]int{0b000100000, 0b001000000, 0b010000001, 0b100000010}},
	18: {6, [5]int{0b000100000, 0b001000000, 0b010000000, 0b100000001}},
	19: {5, [5]int{0b000010000, 0b000100000, 0b001000000, 0b010000000, 0b100000001}},
}

var weightSpreads = [Ranges]spread{
	4:  {step: 50},
	6:  {step: 28},
	7:  {23, [5]int{0b1000101}},
	9:  {13, [5]int{0b1000010}},
	10: {11, [5]int{0b0100001, 0b1000010}},
}

// widen unquantizes a stored value to width bits.
func (r Range) widen(value, width int, spreads *[Ranges]spread) int {
	low := int(rangeShapes[r].bits)
	if rangeShapes[r].base == 1 {
		repeated, filled := 0, 0
		for ; filled < width; filled += low {
			repeated = repeated<<low | value
		}
		return repeated >> (filled - width)
	}
	wide := (value >> low) * spreads[r].step
	for bit := 1; bit < low; bit++ {
		wide += (value >> bit & 1) * spreads[r].patterns[bit-1]
	}
	// The lowest bit mirrors the result into the upper half.
	return wide>>2 ^ (value&1)*(1<<width-1)
}

// Colour returns the byte that a stored endpoint value stands for.
func (r Range) Colour(value int) uint8 {
	return uint8(r.widen(value, 8, &colourSpreads))
}

// Weight returns the weight, 0 to 64, that a stored value stands for.
func (r Range) Weight(value int) uint8 {
	if rangeShapes[r].bits == 0 {
		return uint8(64 * value / (r.Levels() - 1))
	}
	weight := r.widen(value, 6, &weightSpreads)
	if weight > 32 {
		weight++
	}
	return uint8(weight)
}
