package format

const (
	constantMode = 0x1FC
	// constantHeader marks an LDR block of one colour that makes no claim about
	// its neighbours, so that it may be moved anywhere.
	constantHeader = 0xFFFF_FFFF_FFFF_FDFC
)

// Constant returns the void-extent block of one colour.
func Constant(pixel uint32) Block {
	wide := uint64(pixel&0xFFFF) | uint64(pixel>>16)<<32
	wide = (wide | wide<<8) & 0x00FF_00FF_00FF_00FF
	return Block{constantHeader, wide * 0x101}
}

// Pack builds a block from a legal header, and from endpoint values and weights
// in their stored form. The weights of two planes alternate.
func (t *Tables) Pack(h *Header, values, weights []uint8) Block {
	b := h.write()
	colourRange := t.ColourRange(h.Grid, h.Partitions, len(values), h.mixed())
	t.writeSequence(&b, valuesStart(h.Partitions), colourRange, values)
	var top Block
	t.writeSequence(&top, 0, h.Grid.Range, weights)
	top = top.reversed()
	return Block{b.Low | top.Low, b.High | top.High}
}
