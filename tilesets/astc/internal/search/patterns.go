package search

import (
	"math/bits"
	"slices"

	"kirin/tilesets/astc/internal/format"
)

// pattern is a division of the texels that the format can express.
type pattern struct {
	texels     [maxPartitions]uint16 // of each partition
	seed       uint16
	partitions uint8
}

var undivided = pattern{texels: [maxPartitions]uint16{allTexels}, partitions: 1}

// distinctPatterns leaves out the seeds that repeat a division or leave a
// partition empty.
func distinctPatterns(t *format.Tables, partitions int) (list []pattern) {
	seen := make(map[[maxPartitions]uint16]bool)
	for seed := range format.Seeds {
		p := pattern{seed: uint16(seed), partitions: uint8(partitions)}
		for texel := range format.Texels {
			p.texels[t.Pattern(partitions, seed).Partition(texel)] |= 1 << texel
		}
		sorted := p.texels
		slices.Sort(sorted[:partitions])
		if sorted[0] != 0 && !seen[sorted] {
			seen[sorted] = true
			list = append(list, p)
		}
	}
	return list
}

// patternSet has a bit for each entry of a list of patterns.
type patternSet [7]uint64

// patternIndex answers questions about all the patterns of one partition count
// at once.
type patternIndex struct {
	list []pattern
	all  patternSet
	// apart holds the patterns that put two texels in different partitions.
	apart [format.Texels][format.Texels]patternSet
}

func (x *patternIndex) fill(t *format.Tables, partitions int) {
	x.list = distinctPatterns(t, partitions)
	// Of patterns that are equally gentle, the even divisions gain most.
	slices.SortStableFunc(x.list, func(a, b pattern) int { return a.imbalance() - b.imbalance() })
	for i, p := range x.list {
		x.all[i/64] |= 1 << (i % 64)
		division := t.Pattern(partitions, int(p.seed))
		for a := range format.Texels {
			for b := range format.Texels {
				if division.Partition(a) != division.Partition(b) {
					x.apart[a][b][i/64] |= 1 << (i % 64)
				}
			}
		}
	}
}

func (p *pattern) imbalance() (squares int) {
	for _, texels := range p.texels {
		squares += bits.OnesCount16(texels) * bits.OnesCount16(texels)
	}
	return squares
}

// gentlest appends the numbers of the patterns that split the fewest of the groups
// of texels, until out is full.
func (x *patternIndex) gentlest(out, groups []uint16) []uint16 {
	// over[n] holds the patterns that split more than n groups.
	var over [4]patternSet
	for _, group := range groups {
		apart := &x.apart[lowestBit(group)]
		var split patternSet
		for left := group & (group - 1); left != 0; left &= left - 1 {
			other := &apart[lowestBit(left)]
			for w := range split {
				split[w] |= other[w]
			}
		}
		for w, word := range &split {
			over[3][w] |= over[2][w] & word
			over[2][w] |= over[1][w] & word
			over[1][w] |= over[0][w] & word
			over[0][w] |= word
		}
	}
	rest := &x.all
	for n := range over {
		for w := range rest {
			for word := rest[w] &^ over[n][w]; word != 0; word &= word - 1 {
				if out = append(out, uint16(w*64+bits.TrailingZeros64(word))); len(out) == cap(out) {
					return out
				}
			}
		}
		rest = &over[n]
	}
	return out
}
