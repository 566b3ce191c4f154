package format

import "math/bits"

const errorPixel = 0xFFFF00FF

// ConstantPixel returns the colour of a void-extent block, and whether the
// block is one.
func (b Block) ConstantPixel() (uint32, bool) {
	if b.Low&0x1FF != constantMode {
		return 0, false
	}
	if b.Low != constantHeader && !b.legalExtent() {
		return errorPixel, true
	}
	var pixel uint32
	for c := range 4 {
		pixel |= uint32(toByte(uint32(b.High>>(16*c)&0xFFFF))) << (8 * c)
	}
	return pixel, true
}

// legalExtent checks the LDR flag, the reserved bits and the extent's order.
func (b Block) legalExtent() bool {
	return b.field(9, 3) == 0b110 && b.field(12, 13) < b.field(25, 13) && b.field(38, 13) < b.field(51, 13)
}

// Decode gives a block's texels in the decode_float16 mode, rounded to bytes.
func (t *Tables) Decode(out *Pixels, b Block) {
	if pixel, ok := b.ConstantPixel(); ok {
		out.fill(pixel)
		return
	}
	var h Header
	colourRange, ok := t.ReadHeader(&h, b)
	if !ok {
		out.fill(errorPixel)
		return
	}

	// The four channels are blended at once, in 16-bit lanes. A lane of step may
	// borrow from the next; the sum, which is never negative, pays it back.
	var stored sequence
	var start, step [4]uint64
	t.readSequence(&stored, b, valuesStart(h.Partitions), colourRange, h.values(), &t.colours[colourRange])
	values := stored[:]
	for i, mode := range h.Modes[:h.Partitions] {
		var ends [2]Colour
		mode.Endpoints(&ends, (*[8]uint8)(values))
		start[i], step[i] = lanes(&ends[0])*64, lanes(&ends[1])-lanes(&ends[0])
		values = values[mode.Values():]
	}

	t.readSequence(&stored, b.reversed(), 0, h.Grid.Range, h.Grid.count(), &t.weights[h.Grid.Range])
	pattern := t.Pattern(h.Partitions, h.Seed)
	var weights [Texels]uint8
	var keep uint32 // the channels that the first plane has settled
	for plane := range h.Grid.Planes {
		t.infill(&weights, &stored, h.Grid, plane)
		for i, weight := range &weights {
			partition := pattern.Partition(i)
			out[i] = out[i]&keep | t.blend(start[partition]+step[partition]*uint64(weight))&^keep
		}
		keep = ^(255 << (8 * h.Channel))
	}
}

func (p *Pixels) fill(pixel uint32) {
	for i := range p {
		p[i] = pixel
	}
}

func lanes(c *Colour) uint64 {
	return uint64(c[0]) | uint64(c[1])<<16 | uint64(c[2])<<32 | uint64(c[3])<<48
}

// maxSum bounds a blend of two bytes whose shares add up to 64.
const maxSum = 1<<14 - 1

// blend turns four lanes of such sums into a pixel.
func (t *Tables) blend(sums uint64) uint32 {
	return uint32(t.blended[sums&maxSum]) | uint32(t.blended[sums>>16&maxSum])<<8 |
		uint32(t.blended[sums>>32&maxSum])<<16 | uint32(t.blended[sums>>48&maxSum])<<24
}

// Blend returns the channel that a weight gives between two ends.
func (t *Tables) Blend(from, step, weight int32) int32 {
	return int32(t.blended[(64*from+step*weight)&maxSum])
}

// toByte takes a 16-bit channel the way a GPU does: down to the 11 significant
// bits of a half float, and from there to the nearest byte.
func toByte(channel uint32) uint8 {
	dropped := max(bits.Len32(channel)-11, 0)
	return uint8((channel>>dropped<<dropped*255 + 1<<15) >> 16)
}
