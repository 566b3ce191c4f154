package search

import (
	"slices"

	"kirin/tilesets/astc/internal/format"
)

// sortedLevels returns what a range's stored values stand for, in rising order,
// and fills in the way back.
func sortedLevels(r format.Range, meaning func(value int) uint8, stored []uint8) []uint8 {
	levels := make([]uint8, r.Levels())
	for value := range levels {
		levels[value] = meaning(value)
		stored[levels[value]] = uint8(value)
	}
	slices.Sort(levels)
	return levels
}

// weightSteps is how finely a place on a line is rounded before its nearest
// weight is looked up.
const weightSteps = 255

// weightScale finds the weights of one range.
type weightScale struct {
	nearest [weightSteps + 1]uint8 // weight, 0 to 64, by place
	stored  [65]uint8              // by weight
	step    float64                // between levels, as a part of the line
}

func (w *weightScale) fill(r format.Range) {
	levels := sortedLevels(r, r.Weight, w.stored[:])
	w.step = 1 / float64(len(levels)-1)
	for place := range w.nearest {
		for len(levels) > 1 && (int(levels[0])+int(levels[1]))*weightSteps < place*128 {
			levels = levels[1:]
		}
		w.nearest[place] = levels[0]
	}
}

// at returns the weight nearest to a place, where the line runs from 0 to 1.
func (w *weightScale) at(place float64) uint8 {
	return w.nearest[uint8(clampRound(mul(place, weightSteps), weightSteps))]
}

// precision is how much finer than its range an endpoint mode places a colour.
type precision uint8

const (
	plain      precision = iota
	contracted           // red and green at half steps
	halved               // every channel at half steps
	precisions
)

// colourScale finds the endpoint values of one range. Values are handled in
// their unquantized form until a block is packed.
type colourScale struct {
	below, above [256]uint8 // the levels around a byte; equal if it is one
	nearest      [511]uint8 // by half steps
	stored       [256]uint8 // by level
	// offsets holds the value nearest to each offset from -32 up, for a base
	// below 128 and for one from 128.
	offsets [2][64]uint8
	// noise is the squared error to expect in a colour, over three channels.
	noise [precisions]float64
}

func (c *colourScale) fill(r format.Range) {
	levels := sortedLevels(r, r.Colour, c.stored[:])
	for i, high := range levels[1:] {
		low := levels[i]
		for half := 2 * int(low); half <= 2*int(high); half++ {
			c.below[half/2], c.above[(half+1)/2], c.nearest[half] = low, high, high
			if half < int(low)+int(high) {
				c.nearest[half] = low
			}
		}
	}
	var misses [2][64]int32
	for _, level := range levels {
		c.below[level], c.above[level] = level, level
		_, offset := format.SplitOffset(0, level)
		for i := range int32(64) {
			miss := 1 + (i-32-offset)*(i-32-offset)
			if best := &misses[level>>7][i]; *best == 0 || miss < *best {
				*best, c.offsets[level>>7][i] = miss, level
			}
		}
	}
	step := 255 / float64(len(levels)-1)
	whole, half := mul(step, step)/12, max(step*step/4, 1)/12
	c.noise = [precisions]float64{mul(3, whole), whole + half + half, mul(3, half)}
}

func (c *colourScale) round(value float64) uint8 {
	return c.nearest[min(max(int32(value+value), 0), 510)]
}
