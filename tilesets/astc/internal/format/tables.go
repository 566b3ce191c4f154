package format

import "sync"

// Tables holds what reading and writing blocks looks up.
type Tables struct {
	trits, quints digitGroup
	colours       [Ranges][256]uint8
	weights       [MaxWeightRange + 1][256]uint8
	grids         [1 << modeBits]Grid // zero where the mode is illegal
	taps          [3][3][Texels]tap
	patterns      [3][Seeds]Pattern
	blended       [maxSum + 1]uint8
	// colourRanges is the widest range in which some pairs of values fit into
	// some bits, or zero if none does.
	colourRanges [MaxValues/2 + 1][128]Range
}

// Get returns the tables. They are built on first use, so that a program that
// never meets ASTC does not pay for them.
func Get() *Tables { return tables() }

var tables = sync.OnceValue(func() *Tables {
	t := new(Tables)
	t.trits.fill(3, []uint8{2, 2, 1, 2, 1}, splitTrits)
	t.quints.fill(5, []uint8{3, 2, 2}, splitQuints)
	for r := range MaxWeightRange + 1 {
		for value := range r.Levels() {
			t.weights[r][value] = r.Weight(value)
		}
	}
	for r := MinColourRange; r < Ranges; r++ {
		for value := range r.Levels() {
			t.colours[r][value] = r.Colour(value)
		}
		for pairs := range t.colourRanges {
			for space := r.sequenceBits(2 * pairs); space < 128; space++ {
				t.colourRanges[pairs][space] = r
			}
		}
	}
	for grid := range legalGrids {
		t.grids[grid.mode()] = grid
	}
	for sum := range uint32(255*64 + 1) {
		t.blended[sum] = toByte((0x101*sum + 32) >> 6)
	}
	for size := range 9 {
		t.taps[size/3][size%3] = gridTaps(2+size%3, 2+size/3)
	}
	for i := range t.patterns {
		for seed := range Seeds {
			t.patterns[i][seed] = newPattern(i+2, seed)
		}
	}
	return t
})

// Pattern returns the pattern of a seed for one to four partitions.
func (t *Tables) Pattern(partitions, seed int) Pattern {
	if partitions == 1 {
		return 0
	}
	return t.patterns[partitions-2][seed]
}
