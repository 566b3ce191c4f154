package search

import (
	"sync"

	"kirin/tilesets/astc/internal/format"
)

const (
	weightRanges  = int(format.MaxWeightRange) + 1
	maxPartitions = 3
)

// tables holds what the search looks up. It never changes once built.
type tables struct {
	format  *format.Tables
	weights [weightRanges]weightScale
	colours [format.Ranges]colourScale
	// budgets gives the colour range that each weight range leaves, or zero if
	// the two do not fit: by partitions, planes and whether endpoint modes are
	// mixed, then by pairs of values.
	budgets [maxPartitions][2][2][format.MaxValues/2 + 1][weightRanges]format.Range
	// patterns lists the distinct patterns of two and of three partitions.
	patterns [maxPartitions - 1]patternIndex
}

var sharedTables = sync.OnceValue(func() *tables {
	t := &tables{format: format.Get()}
	for r := range t.weights {
		t.weights[r].fill(format.Range(r))
	}
	for r := format.MinColourRange; r < format.Ranges; r++ {
		t.colours[r].fill(r)
	}
	for partitions := 1; partitions <= maxPartitions; partitions++ {
		t.fillBudgets(partitions)
		if partitions > 1 {
			t.patterns[partitions-2].fill(t.format, partitions)
		}
	}
	return t
})

func fullGrid(planes int, weights format.Range) format.Grid {
	return format.Grid{Width: 4, Height: 4, Planes: uint8(planes), Range: weights}
}

func (t *tables) fillBudgets(partitions int) {
	for planes := 1; planes <= 2; planes++ {
		for mixed := range 2 {
			for pairs := 1; pairs <= format.MaxValues/2; pairs++ {
				for r := range format.MaxWeightRange + 1 {
					if grid := fullGrid(planes, r); grid.Legal() {
						t.budgets[partitions-1][planes-1][mixed][pairs][r] = t.format.ColourRange(grid, partitions, 2*pairs, mixed == 1)
					}
				}
			}
		}
	}
}
