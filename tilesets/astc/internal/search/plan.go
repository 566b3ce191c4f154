package search

import (
	"slices"

	"kirin/tilesets/astc/internal/format"
)

// plan is a layout with its bits shared out between weights and endpoints.
type plan struct {
	estimate         float64 // of its error
	layout           uint8   // an index into the Searcher's layouts
	modes            [maxPartitions]format.EndpointMode
	weights, colours format.Range
}

const (
	shortlistSize = 5
	// endpointLuck scales the expected error of rounding endpoints: the two ends
	// are rounded so that their errors partly cancel.
	endpointLuck = 0.6
)

// shortlist keeps the plans with the lowest estimates, best first.
type shortlist struct {
	plans  [shortlistSize]plan
	size   int
	effort *effort
	limit  float64 // the estimate that a plan must beat
}

func (s *shortlist) best() float64 { return s.plans[0].estimate }

// restart empties the list. Until a plan is added, the best estimate is err.
func (s *shortlist) restart(err float64, e *effort) {
	s.size, s.plans[0].estimate, s.limit, s.effort = 0, err, err, e
}

func (s *shortlist) add(p *plan) {
	s.size = min(s.size+1, shortlistSize)
	i := s.size - 1
	for ; i > 0 && s.plans[i-1].estimate > p.estimate; i-- {
		s.plans[i] = s.plans[i-1]
	}
	s.plans[i] = *p
	s.limit = min(s.limit, mul(s.best(), s.effort.shortlistMargin)+1)
	if s.size == shortlistSize {
		s.limit = min(s.limit, s.plans[shortlistSize-1].estimate)
	}
}

// consider estimates every mix of endpoint modes for a layout.
func (s *shortlist) consider(t *tables, l *layout) {
	if l.residual >= s.limit {
		return
	}
	var options [maxPartitions]options
	for i := range l.partitions {
		l.parts[i].listOptions(&options[i], s.limit-l.residual)
	}
	var picks [maxPartitions]int
	for {
		var mix [maxPartitions]*option
		for i := range l.partitions {
			mix[i] = &options[i].list[picks[i]]
		}
		s.considerMix(t, l, mix[:l.partitions])
		// Count up, with a digit for each partition.
		for i := 0; ; i++ {
			if i == l.partitions {
				return
			}
			if picks[i]++; picks[i] < options[i].size {
				break
			}
			picks[i] = 0
		}
	}
}

// considerMix finds the weight ranges that suit a mix of endpoint modes.
func (s *shortlist) considerMix(t *tables, l *layout, mix []*option) {
	p := plan{layout: l.index}
	floor := l.residual
	count, fewest, most, mixed := 0, format.MaxValues, 0, 0
	var endMass [precisions]float64
	for i, o := range mix {
		p.modes[i] = o.mode
		values := o.mode.Values()
		count, fewest, most = count+values, min(fewest, values), max(most, values)
		if o.mode != mix[0].mode {
			mixed = 1
		}
		floor += o.loss
		endMass[o.precision] += mul(endpointLuck, l.parts[i].segments[0].endMass)
	}
	if most-fewest > 2 || count > format.MaxValues || floor >= s.limit {
		return
	}
	// Going from fine weights to coarse, the endpoints' error falls, and the
	// weights' error rises, though few colours may fall right on coarse weights.
	for _, b := range slices.Backward(t.budgets[l.partitions-1][l.planes-1][mixed][count/2]) {
		noise := &t.colours[b.colours].noise
		p.estimate = floor + mul(endMass[plain], noise[plain]) + mul(endMass[contracted], noise[contracted]) + mul(endMass[halved], noise[halved])
		if p.estimate >= s.limit {
			continue
		}
		var rounding float64
		for part := range mix {
			for plane := range l.planes {
				rounding += l.parts[part].segments[plane].roundingError(t, b.weights)
			}
		}
		if !s.effort.seekLuck && floor+rounding >= s.limit {
			return
		}
		if p.estimate += rounding; p.estimate < s.limit {
			p.weights, p.colours = b.weights, b.colours
			s.add(&p)
		}
	}
}
