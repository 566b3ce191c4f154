package format

// Grid describes a block's weights. It is what the block's first 11 bits, the
// block mode, stand for.
type Grid struct {
	Width, Height uint8 // 2 to 4
	Planes        uint8 // 1 or 2
	Range         Range
}

const (
	modeBits      = 11
	minWeightBits = 24
	maxWeightBits = 96
)

func (g Grid) count() int { return int(g.Width) * int(g.Height) * int(g.Planes) }

// Bits returns the space that the weights take.
func (g Grid) Bits() int { return g.Range.sequenceBits(g.count()) }

// Legal reports whether a block may have this grid.
func (g Grid) Legal() bool {
	size := g.Bits()
	return size >= minWeightBits && size <= maxWeightBits
}

// mode returns the block mode. Of the specification's ten layouts, only two can
// describe a grid that fits a 4x4 block, and each grid has one mode.
func (g Grid) mode() uint {
	precision, step := uint(g.Range)/6, uint(g.Range)%6+2
	mode := step>>1 | step&1<<4 | uint(g.Height-2)<<5 | precision<<9 | uint(g.Planes-1)<<10
	if g.Width < 4 {
		mode |= 0b1_0000_1100 | uint(g.Width-2)<<7
	}
	return mode
}

// legalGrids lists every grid that a 4x4 block may have.
func legalGrids(yield func(Grid) bool) {
	for planes := uint8(1); planes <= 2; planes++ {
		for size := range uint8(9) {
			for r := range MaxWeightRange + 1 {
				grid := Grid{Width: 2 + size%3, Height: 2 + size/3, Planes: planes, Range: r}
				if grid.Legal() && !yield(grid) {
					return
				}
			}
		}
	}
}

// tap says how a texel's weight is blended from the four around it in the grid.
type tap struct {
	index [4]uint8
	share [4]uint8 // sixteenths
}

func gridTaps(width, height int) (taps [Texels]tap) {
	// A texel's place in the grid, in sixteenths.
	place := func(texel, size int) int { return (342*texel*(size-1) + 32) >> 6 }
	for i := range taps {
		x, y := place(i%4, width), place(i/4, height)
		left, top, across, down := x>>4, y>>4, x&15, y&15
		right, bottom := min(left+1, width-1), min(top+1, height-1)
		both := (across*down + 8) >> 4
		taps[i] = tap{
			index: [4]uint8{uint8(top*width + left), uint8(top*width + right), uint8(bottom*width + left), uint8(bottom*width + right)},
			share: [4]uint8{uint8(16 - across - down + both), uint8(across - both), uint8(down - both), uint8(both)},
		}
	}
	return taps
}

// infill gives each texel its weight in one plane.
func (t *Tables) infill(out *[Texels]uint8, stored *sequence, grid Grid, plane uint8) {
	if grid.Width == 4 && grid.Height == 4 {
		for i := range out {
			out[i] = stored[(uint8(i)*grid.Planes+plane)&31]
		}
		return
	}
	taps := &t.taps[grid.Height-2][grid.Width-2]
	for i := range out {
		sum := uint(8)
		for corner, index := range taps[i].index {
			sum += uint(stored[(index*grid.Planes+plane)&31]) * uint(taps[i].share[corner])
		}
		out[i] = uint8(sum >> 4)
	}
}
