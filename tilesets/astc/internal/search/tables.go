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
	// budgets lists the ways to share out a block's bits: by partitions, planes,
	// whether endpoint modes are mixed, and pairs of endpoint values.
	budgets [maxPartitions][2][2][format.MaxValues/2 + 1][]budget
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

// budget is a range for weights, with the range that it leaves for endpoints.
type budget struct{ weights, colours format.Range }

func (t *tables) fillBudgets(partitions int) {
	for plane := range t.budgets[partitions-1] {
		for mixed := range 2 {
			for pairs := 1; pairs <= format.MaxValues/2; pairs++ {
				list := &t.budgets[partitions-1][plane][mixed][pairs]
				for r := range format.MaxWeightRange + 1 {
					grid := fullGrid(plane+1, r)
					if colours := t.format.ColourRange(grid, partitions, 2*pairs, mixed == 1); grid.Legal() && colours != 0 {
						*list = append(*list, budget{r, colours})
					}
				}
			}
		}
	}
}
