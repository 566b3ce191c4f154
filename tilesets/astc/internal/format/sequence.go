package format

// Integer sequences store values in groups: five values share 8 bits for their
// base-3 digits, or three share 7 bits for their base-5 digits. Those shared
// bits, the group's code, are dealt out between the values' low bits.

// digitGroup describes the groups of one base.
type digitGroup struct {
	size   int
	shares [5]uint8      // bits of the code that follow each value
	digits [256][5]uint8 // by code
	codes  [243]uint8    // by the digits read as a number, first digit lowest
}

func (g *digitGroup) fill(base int, shares []uint8, split func(code uint8) [5]uint8) {
	g.size = copy(g.shares[:], shares)
	width := 0
	for _, share := range shares {
		width += int(share)
	}
	// Where two codes mean the same, the lower wins: a short last group drops
	// the code's high bits, so they must be zero.
	for code := 1<<width - 1; code >= 0; code-- {
		g.digits[code] = split(uint8(code))
		number := 0
		for i := g.size - 1; i >= 0; i-- {
			number = number*base + int(g.digits[code][i])
		}
		g.codes[number] = uint8(code)
	}
}

func splitTrits(code uint8) (trits [5]uint8) {
	rest := code & 31
	switch {
	case code>>2&7 == 7:
		rest = code>>5<<2 | code&3
		trits[3], trits[4] = 2, 2
	case code>>5&3 == 3:
		trits[3], trits[4] = code>>7, 2
	default:
		trits[3], trits[4] = code>>5&3, code>>7
	}
	switch {
	case rest&3 == 3:
		trits[0], trits[1], trits[2] = min(rest>>2&3, 2), rest>>4, 2
	case rest>>2&3 == 3:
		trits[0], trits[1], trits[2] = rest&3, 2, 2
	default:
		trits[0], trits[1], trits[2] = rest&3, rest>>2&3, rest>>4
	}
	return trits
}

func splitQuints(code uint8) [5]uint8 {
	rest, last := code&31, code>>5
	if code&6 == 6 {
		if last == 0 && code&1 == 1 {
			return [5]uint8{4, 4, 4}
		}
		if last == 0 {
			return [5]uint8{4, 4, code >> 3}
		}
		rest, last = code&0b11001|(last^3)<<1, 4
	}
	if rest&7 == 5 {
		return [5]uint8{rest >> 3, 4, last}
	}
	return [5]uint8{rest & 7, rest >> 3, last}
}

// sequence has room for the longest run of values, 32 weights, rounded up to
// whole groups.
type sequence [35]uint8

func (t *Tables) group(base uint8) *digitGroup {
	if base == 3 {
		return &t.trits
	}
	return &t.quints
}

// readSequence reads count values that start at position, and passes each
// through meaning.
func (t *Tables) readSequence(out *sequence, stream Block, position uint, r Range, count int, meaning *[256]uint8) {
	shape := rangeShapes[r]
	low := uint(shape.bits) & 15
	mask := uint64(1)<<low - 1
	if shape.base == 1 {
		for i := 0; i < count; i += 4 {
			window, four := stream.from(position), out[i:i+4]
			for j := range four {
				four[j] = meaning[uint8(window&mask)]
				window >>= low
			}
			position += 4 * low
		}
		return
	}
	stream = stream.before(position + uint(r.sequenceBits(count)))
	group := t.group(shape.base)
	for i := 0; i < count; i += group.size {
		window, values := stream.from(position), out[i:i+group.size]
		var code, filled uint
		for j := range values {
			share := uint(group.shares[j]) & 7
			values[j] = uint8(window & mask)
			code |= uint(window>>low) & (1<<share - 1) << (filled & 7)
			window >>= low + share
			filled += share
		}
		digits := &group.digits[uint8(code)]
		for j := range values {
			values[j] = meaning[values[j]|digits[j]<<low]
		}
		position += filled + uint(group.size)*low
	}
}

// writeSequence adds values to stream at position.
func (t *Tables) writeSequence(stream *Block, position uint, r Range, values []uint8) {
	shape := rangeShapes[r]
	low := uint(shape.bits) & 15
	if shape.base == 1 {
		for _, value := range values {
			stream.put(position, uint64(value))
			position += low
		}
		return
	}
	group := t.group(shape.base)
	for len(values) > 0 {
		members := values[:min(group.size, len(values))]
		values = values[len(members):]
		number := 0
		for j := len(members) - 1; j >= 0; j-- {
			number = number*int(shape.base) + int(members[j]>>low)
		}
		code := uint64(group.codes[number])
		var window uint64
		var filled uint
		for j, value := range members {
			share := uint(group.shares[j]) & 7
			window |= (uint64(value)&(1<<low-1) | code&(1<<share-1)<<low) << (filled & 63)
			code >>= share
			filled += low + share
		}
		stream.put(position, window)
		position += filled
	}
}
