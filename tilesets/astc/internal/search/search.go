// Package search finds a good encoding for one block.
//
// It narrows the choice in steps, each dearer and applied to fewer candidates:
// patterns are picked by bit operations and ranked by their moments; the best
// become layouts, with a fitted line for each segment; every way to spend a
// layout's bits gets an estimate; a few such plans are carried out and measured;
// and the winner is polished.
//
// Error is the sum of squares over alpha, and over colour scaled by alpha.
package search

import "kirin/tilesets/astc/internal/format"

const (
	// An error this far above its estimate calls for a second, careful search.
	surpriseFactor, surpriseSlack = 2, 24
	// maxLayouts allows for the undivided block in one plane and two, and for
	// every kept pattern likewise.
	maxLayouts = 3 + 3*maxKeptPatterns
)

// Searcher holds the working memory for encoding blocks, one at a time. Nothing
// that one block leaves in it affects the next.
type Searcher struct {
	*tables
	effort    *effort
	palette   palette
	moments   moments
	layouts   [maxLayouts]layout
	used      uint8 // layouts
	shortlist shortlist
	best      solution
	// careful has each layout measured at once. Otherwise one estimate that is far
	// too low, as for a line that leaves the range of a byte, shuts out the rest.
	careful bool
}

// New returns a Searcher.
func New() *Searcher { return &Searcher{tables: sharedTables()} }

// Encode returns the block for pixels of two colours or more. Their colour must
// be zero wherever their alpha is.
func (s *Searcher) Encode(pixels *format.Pixels) format.Block {
	s.palette.read(pixels)
	if s.palette.size == 2 {
		return s.packTwoColours(&s.palette)
	}
	s.effort, s.moments.known = &manyColoursEffort, false
	if s.palette.size <= fewColours {
		s.effort = &fewColoursEffort
	}
	s.makePlans(false)
	expected := s.shortlist.best()
	s.carryOutPlans()
	block, err := s.finish()
	if err > mul(expected, surpriseFactor)+surpriseSlack {
		s.makePlans(true)
		if other, otherErr := s.finish(); otherErr < err {
			return other
		}
	}
	return block
}

// finish polishes and packs the best solution.
func (s *Searcher) finish() (block format.Block, err float64) {
	l := &s.layouts[s.best.layout]
	for i := range l.partitions {
		solver, f := s.solver(l, &s.best.plan, i), &s.best.fits[i]
		solver.respan(f)
		if s.effort.seekLuck {
			solver.nudge(f)
		}
		err += f.err
	}
	return s.pack(l, &s.best), err
}

// makePlans starts afresh, and considers each kind of layout that might pay.
func (s *Searcher) makePlans(careful bool) {
	s.used, s.careful, s.best.err = 0, careful, infinite
	s.shortlist.restart(infinite, s.effort)
	s.consider(&undivided, noChannel)
	whole := &s.layouts[0].parts[0].segments[0]
	if !s.palette.flat {
		s.consider(&undivided, alphaChannel)
	}
	s.considerPatterns(whole, 2)
	if s.shortlist.best() > s.effort.twoPlanesThreshold && !whole.alphaVaries {
		if channel, residual := whole.scatter.loosestChannel(); residual < s.shortlist.limit {
			s.consider(&undivided, channel)
		}
	}
	s.considerPatterns(whole, 3)
}

func (s *Searcher) consider(p *pattern, channel int) {
	l := &s.layouts[s.used]
	l.index = s.used
	s.used++
	l.divide(&s.palette, p, channel)
	s.shortlist.consider(s.tables, l)
	if s.careful {
		s.carryOutPlans()
		s.shortlist.restart(s.best.err, s.effort)
	}
}

func (s *Searcher) carryOutPlans() {
	for i := range s.shortlist.size {
		if p := &s.shortlist.plans[i]; p.estimate < s.best.err*s.effort.trialMargin {
			s.carryOut(p)
		}
	}
}

// carryOut solves a plan, and keeps it if it is the best so far.
func (s *Searcher) carryOut(p *plan) {
	next := solution{plan: *p}
	l := &s.layouts[p.layout]
	for i := range l.partitions {
		solver := s.solver(l, p, i)
		solver.start(&next.fits[i])
		if next.err += next.fits[i].err; next.err >= s.best.err {
			return
		}
	}
	s.best = next
}
