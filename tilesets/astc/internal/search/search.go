// Package search finds a good encoding for one block.
package search

import "kirin/tilesets/astc/internal/format"

// T holds the thresholds of the search.
var T = [40]float64{0: 1.5, 1: 4, 2: 1, 3: 0.6, 4: 1, 5: 0.0005, 6: 3, 7: 1.2, 8: 2, 9: 0.008, 22: 1, 23: 20, 24: 8, 25: 0.6, 26: 48, 27: 8, 28: 0.6, 10: 3, 11: 2, 12: 0.03, 13: 0, 14: 6, 15: 1, 16: 4, 17: 8, 18: 30, 19: 3}

// Searcher holds the working memory for encoding blocks, one at a time.
type Searcher struct {
	*tables
	palette palette
	moments moments
	layouts [24]layout
	used    int
	list    shortlist
	best    solution
}

// New returns a Searcher.
func New() *Searcher { return &Searcher{tables: sharedTables()} }

func (s *Searcher) consider(p *pattern, channel int) {
	l := &s.layouts[s.used]
	s.used++
	l.divide(&s.palette, p, channel)
	s.list.consider(s.tables, l)
}

func (s *Searcher) begin() {
	s.list.size, s.list.room, s.list.limit = 0, int(T[6]), mul(s.best.err, T[7])
}

func (s *Searcher) try(p *plan) {
	next := solution{plan: *p}
	for i := range p.layout.partitions {
		solver := s.solver(p, i)
		solver.start(&next.fits[i])
		if next.err += next.fits[i].err; next.err >= mul(s.best.err, T[20]+1) {
			return
		}
	}
	if T[20] > 0 {
		next.err = 0
		for i := range p.layout.partitions {
			solver := s.solver(p, i)
			solver.iterate(&next.fits[i], 1)
			next.err += next.fits[i].err
		}
	}
	if next.err < s.best.err {
		s.best = next
	}
}

func (s *Searcher) finish() {
	for i := range s.list.plans[:s.list.size] {
		if p := &s.list.plans[i]; p.estimate < mul(s.best.err, T[7]) {
			s.try(p)
		}
	}
}

// Encode returns the block for pixels of two colours or more, whose colour is
// zero wherever alpha is.
func (s *Searcher) Encode(pixels *format.Pixels) format.Block {
	s.palette.read(pixels)
	if s.palette.size == 2 {
		return s.packTwoColours(&s.palette)
	}
	s.used, s.best.err = 0, infinite/4
	s.begin()
	s.consider(&undivided, noChannel)
	s.finish()
	if s.best.err >= infinite/4 {
		s.try(&plan{layout: &s.layouts[0], modes: [3]format.EndpointMode{format.RGBA}, weights: 4, colours: 20})
	}
	if s.best.err > T[16] {
		s.begin()
		if s.palette.flat || T[21] > 0 {
			for c := range 3 {
				s.consider(&undivided, c)
			}
		}
		if !s.palette.flat {
			s.consider(&undivided, alphaChannel)
		}
		s.finish()
	}
	if s.best.err > T[17] {
		s.moments.read(&s.palette)
		s.partition(2, T[9], int(T[10]))
	}
	if s.best.err > T[18] {
		s.partition(3, T[12], int(T[11]))
	}
	for i := range s.best.layout.partitions {
		solver, f := s.solver(&s.best.plan, i), &s.best.fits[i]
		if f.err > 0 {
			solver.iterate(f, int(T[13]))
			if T[14] > 0 {
				solver.respan(f, int(T[14]))
			}
			if T[15] > 0 {
				solver.nudge(f)
			}
		}
	}
	return s.pack(&s.best)
}

func (s *Searcher) partition(partitions int, coarseness float64, keep int) {
	type ranked struct {
		p    *pattern
		cost float64
	}
	var top [9]ranked
	for i := range top {
		top[i].cost = s.best.err
	}
	var groups [16]uint16
	var storage [500]*pattern
	o := 3 * (partitions - 2)
	for _, p := range s.patterns[partitions-2].gentlest(storage[:0:int(T[23+o])], s.layouts[0].parts[0].segments[0].group(groups[:0], int(T[24+o]), T[25+o])) {
		var cost float64
		for _, texels := range p.texels[:partitions] {
			cost += s.moments.cost(texels, coarseness)
		}
		j := keep
		for ; j > 0 && top[j-1].cost > cost; j-- {
			top[j] = top[j-1]
		}
		top[j] = ranked{p, cost}
	}
	s.begin()
	for _, r := range top[:keep] {
		if r.p != nil {
			s.consider(r.p, noChannel)
			if T[22] > 0 && !s.palette.flat && partitions == 2 {
				s.consider(r.p, alphaChannel)
			}
		}
	}
	s.finish()
}
