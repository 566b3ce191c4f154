package format

// Header is everything in a block but its endpoint values and weights.
//
//	bits 0-10   the grid
//	bits 11-12  partitions, less one
//	one partition:  13-16 the endpoint mode; values from 17
//	several:        13-22 the seed, 23-28 the endpoint modes; values from 29
//
// Weights grow down from bit 127. Under them lie the bits of mixed endpoint
// modes that did not fit above, and under those the second plane's channel.
type Header struct {
	Grid       Grid
	Partitions int // 1 to 4
	Seed       int
	Modes      [4]EndpointMode // their value counts may differ by two at most
	Channel    int             // the channel that takes the second plane's weights
}

// spill returns how many bits of the endpoint modes lie under the weights when
// the modes are stored one by one.
func spill(partitions int) uint { return uint(3*partitions - 4) }

func (h *Header) mixed() bool {
	for _, mode := range h.Modes[1:h.Partitions] {
		if mode != h.Modes[0] {
			return true
		}
	}
	return false
}

func valuesStart(partitions int) uint {
	if partitions == 1 {
		return 17
	}
	return 29
}

func (h *Header) values() (count int) {
	for _, mode := range h.Modes[:h.Partitions] {
		count += mode.Values()
	}
	return count
}

// ColourRange returns the range of a block's endpoint values, which take the
// bits that everything else leaves. It is zero if they do not fit.
func (t *Tables) ColourRange(grid Grid, partitions, values int, mixedModes bool) Range {
	space := 128 - int(valuesStart(partitions)) - grid.Bits() - 2*int(grid.Planes-1)
	if mixedModes {
		space -= int(spill(partitions))
	}
	if values > MaxValues || space < 0 {
		return 0
	}
	return t.colourRanges[values/2][space]
}

// ReadHeader fills h from a block that is not constant. It returns the range of
// the endpoint values, and whether the block is legal.
func (t *Tables) ReadHeader(h *Header, b Block) (Range, bool) {
	h.Grid = t.grids[b.Low&(1<<modeBits-1)]
	h.Partitions = int(b.Low>>11&3) + 1
	if h.Grid.Planes == 0 || h.Grid.Planes == 2 && h.Partitions == 4 {
		return 0, false
	}
	end := uint(128 - h.Grid.Bits())
	mixed := false
	if h.Partitions == 1 {
		h.Modes[0] = EndpointMode(b.Low >> 13 & 15)
	} else {
		h.Seed = int(b.Low >> 13 & (Seeds - 1))
		class, modes := b.field(23, 2), b.field(25, 4)
		if mixed = class != 0; mixed {
			end -= spill(h.Partitions)
			modes |= b.field(end, spill(h.Partitions)) << 4
		}
		for i := range h.Partitions {
			h.Modes[i] = EndpointMode(modes)
			if mixed {
				h.Modes[i] = EndpointMode((class-1+modes>>i&1)<<2 | modes>>(h.Partitions+2*i)&3)
			}
		}
	}
	if h.Grid.Planes == 2 {
		h.Channel = int(b.field(end-2, 2))
	}
	r := t.ColourRange(h.Grid, h.Partitions, h.values(), mixed)
	return r, r != 0
}

func (h *Header) write() Block {
	b := Block{Low: uint64(h.Grid.mode()) | uint64(h.Partitions-1)<<11}
	end := uint(128 - h.Grid.Bits())
	switch {
	case h.Partitions == 1:
		b.put(13, uint64(h.Modes[0]))
	case !h.mixed():
		b.put(13, uint64(h.Seed)|uint64(h.Modes[0])<<12)
	default:
		lowest := EndpointMode(2)
		for _, mode := range h.Modes[:h.Partitions] {
			lowest = min(lowest, mode>>2)
		}
		var modes uint64
		for i, mode := range h.Modes[:h.Partitions] {
			modes |= uint64(mode>>2-lowest)<<i | uint64(mode&3)<<(h.Partitions+2*i)
		}
		end -= spill(h.Partitions)
		b.put(13, uint64(h.Seed)|uint64(lowest+1)<<10|modes&15<<12)
		b.put(end, modes>>4)
	}
	if h.Grid.Planes == 2 {
		b.put(end-2, uint64(h.Channel))
	}
	return b
}
