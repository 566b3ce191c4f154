package search

import "kirin/tilesets/astc/internal/format"

// fit is the stored form of a partition.
type fit struct {
	values  values
	swapped bool       // the values decode to the far end first
	weights [2]weights // by plane
	err     float64
}

// solution is a plan carried out.
type solution struct {
	plan
	fits [maxPartitions]fit
	err  float64
}

// solver fits one partition of a plan.
type solver struct {
	part    *partition
	mode    format.EndpointMode
	weights *weightScale
	colours *colourScale
	format  *format.Tables
}

func (t *tables) solver(l *layout, p *plan, i int) solver {
	return solver{&l.parts[i], p.modes[i], &t.weights[p.weights], &t.colours[p.colours], t.format}
}

// start fits the partition from its lines.
func (s *solver) start(f *fit) {
	for plane := range s.part.planes {
		segment := &s.part.segments[plane]
		for i := range segment.samples[:segment.size] {
			f.weights[plane][i] = s.weights.at(segment.samples[i].place)
		}
	}
	s.step(f)
}

// step picks the best endpoints for f's weights, then the best weights for those.
func (s *solver) step(f *fit) {
	var g goals
	for plane := range s.part.planes {
		s.part.segments[plane].aim(&g, &f.weights[plane])
	}
	f.swapped = s.colours.quantize(&f.values, &g, s.mode)
	s.measure(f)
}

// measure sets the weights and the error that go with f's values. Values that
// would let alpha 0 or 255 change have infinite error.
func (s *solver) measure(f *fit) {
	var ends [2]format.Colour
	s.mode.Endpoints(&ends, (*[8]uint8)(&f.values))
	from, to := &ends[0], &ends[1]
	if f.swapped {
		from, to = to, from
	}
	pins := &s.part.alpha.pins
	if pins[0] != unpinned && pins[0] != from[alphaChannel] || pins[1] != unpinned && pins[1] != to[alphaChannel] {
		f.err = infinite
		return
	}
	f.err = 0
	for plane := range s.part.planes {
		f.err += s.part.segments[plane].assign(&f.weights[plane], s.format, s.weights, from, to)
	}
}

// spanShifts move the two ends of the span inwards, in steps between weights.
var spanShifts = [...][2]float64{{1, 0}, {2, 0}, {0.4, 0.4}}

// respan looks for a stretch of the weights on which the samples fall nearer to
// whole steps.
func (s *solver) respan(f *fit) {
	next, changed := *f, false
	for plane := range s.part.planes {
		segment := &s.part.segments[plane]
		if f.err == 0 || segment.size <= 2 || segment.alphaVaries && segment.pinned() {
			continue
		}
		var w weights
		best := segment.round(&w, s.weights, wholeSpan)
		for _, shift := range spanShifts {
			start := mul(shift[0], s.weights.step)
			if err := segment.round(&w, s.weights, span{start, 1 - start - mul(shift[1], s.weights.step)}); err < best-0.01 {
				best, next.weights[plane], changed = err, w, true
			}
		}
	}
	if changed {
		if s.step(&next); next.err < f.err {
			*f = next
		}
	}
}

// nudge tries the neighbouring levels of each value in turn.
func (s *solver) nudge(f *fit) {
	for i := range s.mode.Values() {
		value := f.values[i]
		for _, other := range [2]uint8{s.colours.below[max(value, 1)-1], s.colours.above[min(value, 254)+1]} {
			if other == value || f.err == 0 {
				continue
			}
			next := *f
			next.values[i] = other
			if s.measure(&next); next.err < f.err {
				*f = next
				break
			}
		}
	}
}
