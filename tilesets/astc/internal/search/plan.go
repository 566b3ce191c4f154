package search

import "kirin/tilesets/astc/internal/format"

// plan is a layout with its bits shared out between weights and endpoints.
type plan struct {
	layout           *layout
	modes            [maxPartitions]format.EndpointMode
	weights, colours format.Range
	estimate         float64
}

// shortlist keeps the plans with the lowest estimates, best first.
type shortlist struct {
	plans      [16]plan
	size, room int
	// limit is the estimate that a plan must beat.
	limit float64
}

func (s *shortlist) add(p plan) {
	s.size = min(s.size+1, s.room)
	i := s.size - 1
	for ; i > 0 && s.plans[i-1].estimate > p.estimate; i-- {
		s.plans[i] = s.plans[i-1]
	}
	s.plans[i] = p
	if s.size == s.room {
		s.limit = min(s.limit, s.plans[s.size-1].estimate)
	}
	s.limit = min(s.limit, mul(p.estimate, T[0])+T[1])
}

// consider estimates every mix of endpoint modes and weight range for a layout.
func (s *shortlist) consider(t *tables, l *layout) {
	if l.residual >= s.limit {
		return
	}
	var storage [maxPartitions][3]option
	var options [maxPartitions][]option
	for i := range l.partitions {
		options[i] = l.parts[i].options(storage[i][:0], s.limit-l.residual)
	}
	var picks [maxPartitions]int
	for {
		var mix [maxPartitions]option
		for i := range l.partitions {
			mix[i] = options[i][picks[i]]
		}
		s.considerMix(t, l, mix[:l.partitions])
		// Count up, with a digit for each partition.
		for i := 0; ; i++ {
			if i == l.partitions {
				return
			}
			if picks[i]++; picks[i] < len(options[i]) {
				break
			}
			picks[i] = 0
		}
	}
}

func (s *shortlist) considerMix(t *tables, l *layout, mix []option) {
	p := plan{layout: l}
	floor := l.residual
	count, fewest, most, mixed := 0, 8, 0, 0
	var endMass [precisions]float64
	for i, o := range mix {
		p.modes[i] = o.mode
		values := o.mode.Values()
		count, fewest, most = count+values, min(fewest, values), max(most, values)
		if o.mode != mix[0].mode {
			mixed = 1
		}
		floor += o.loss
		endMass[o.precision] += l.parts[i].segments[0].endMass
	}
	if most-fewest > 2 || count > format.MaxValues || floor >= s.limit {
		return
	}
	budgets := &t.budgets[l.partitions-1][l.planes-1][mixed][count/2]
	for r, colours := range budgets {
		// Skip a range if a much finer one costs the endpoints nothing.
		if colours == 0 || r+1 < weightRanges && budgets[r+1] == colours && (T[2] == 0 || l.parts[0].segments[0].size > 4) {
			continue
		}
		noise := &t.colours[colours].noise
		p.estimate = floor + mul(T[3], mul(endMass[plain], noise[plain])+mul(endMass[contracted], noise[contracted])+mul(endMass[halved], noise[halved]))
		if p.estimate >= s.limit {
			return // finer weights leave less still
		}
		p.weights, p.colours = format.Range(r), colours
		for i := range mix {
			for plane := range l.planes {
				p.estimate += mul(T[4], l.parts[i].segments[plane].roundingError(t, p.weights))
			}
		}
		if p.estimate < s.limit {
			s.add(p)
		}
	}
}
