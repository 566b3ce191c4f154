package search

import "kirin/tilesets/astc/internal/format"

// line describes a segment's best line, before anything is rounded.
type line struct {
	slope      rgb // from place 0 to place 1
	slopeAlpha float64
	spread     float64   // mass times the variance of places
	endMass    float64   // how much an error in the ends shows
	pull       float64   // of all samples
	pulled     placement // of the samples, by their pull
	residual   float64   // the error that is left even so

	rounding      [weightRanges]float64
	roundingKnown uint16 // a bit for each range
}

// negligible is the scatter below which samples count as one colour.
const negligible = 1e-6

// fitLine places the samples along their best line.
func (s *segment) fitLine() {
	scatter := s.scatter.squares.sum()
	switch {
	case s.alphaVaries && (s.pinned() || s.alphaScatter > scatter || scatter < negligible):
		s.place(rgb{}, 1)
	case scatter < negligible:
		// One colour is best placed between the ends, where two coarse values
		// blend to a fine one.
		for i := range s.samples[:s.size] {
			s.samples[i].place = 0.4
		}
	default:
		s.place(s.scatter.axis(), 0)
	}
	var fit regression
	s.regress(&fit, nil)
	length, lengthAlpha := fit.slope.dot(fit.slope), mul(fit.slopeAlpha, fit.slopeAlpha)
	pull, sum, squares := tiny, 0.0, 0.0
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		x.pull = mul(x.mass, length) + mul(x.count, lengthAlpha)
		moment := mul(x.pull, x.place)
		pull, sum, squares = pull+x.pull, sum+moment, squares+mul(moment, x.place)
	}
	s.pull, s.pulled = pull, newPlacement(pull, sum, squares)
	s.slope, s.slopeAlpha, s.spread = fit.slope, fit.slopeAlpha, fit.colour.spread
	s.endMass = fit.colour.form.first + fit.colour.form.second
	s.residual = scatter + s.alphaScatter - mul(length, fit.colour.spread) - mul(lengthAlpha, fit.alpha.spread)
	s.roundingKnown = 0
}

// place spreads the samples from 0 to 1 along a direction.
func (s *segment) place(axis rgb, axisAlpha float64) {
	samples := s.samples[:s.size]
	low, negatedHigh := infinite*infinite, infinite*infinite
	for i := range samples {
		x := &samples[i]
		x.place = x.colour.dot(axis) + mul(x.alpha, axisAlpha)
		if x.mass > 0 || axisAlpha > 0 {
			low, negatedHigh = min(low, x.place), min(negatedHigh, -x.place)
		}
	}
	var scale float64
	if length := -negatedHigh - low; length > 0 {
		scale = 1 / length
	}
	for i := range samples {
		x := &samples[i]
		x.place = mul(x.place-low, scale)
		if x.mass == 0 {
			x.place = 0
		}
	}
}

// form gives the error from moving a line's ends in one channel by d0 and d1:
// first*d0*d0 + 2*cross*d0*d1 + second*d1*d1.
type form struct{ first, cross, second float64 }

func (f form) cost(d0, d1 float64) float64 {
	return mul(d0, mul(f.first, d0)+mul(f.cross, d1+d1)) + mul(f.second, d1*d1)
}

// placement sums up where samples lie along a line.
type placement struct {
	form         form
	mean, spread float64
}

func newPlacement(total, sum, squares float64) placement {
	mean := sum / (total + tiny)
	return placement{form{total - sum - sum + squares, sum - squares, squares}, mean, squares - mul(sum, mean)}
}

// regression is the least-squares line through placed samples.
type regression struct {
	colour, alpha placement
	slope         rgb
	slopeAlpha    float64
}

// regress fills a zero fit, for samples at these weights, or at their own places
// if that is nil.
func (s *segment) regress(fit *regression, w *weights) {
	samples := s.samples[:s.size]
	placeOf := func(i int) float64 {
		if w == nil {
			return samples[i].place
		}
		return mul(float64(w[i%format.Texels]), 1.0/64)
	}
	var sum, squares float64
	var moment rgb
	for i := range samples {
		x, place := &samples[i], placeOf(i)
		m := mul(x.mass, place)
		sum, squares, moment = sum+m, squares+mul(m, place), moment.plus(x.colour.times(m))
	}
	fit.colour = newPlacement(s.mass, sum, squares)
	if fit.colour.spread > negligible {
		fit.slope = moment.minus(s.mean.times(sum)).times(1 / fit.colour.spread)
	}
	if !s.alphaVaries {
		fit.alpha = fit.colour
		return
	}
	var momentAlpha float64
	sum, squares = 0, 0
	for i := range samples {
		x, place := &samples[i], placeOf(i)
		m := mul(x.count, place)
		sum, squares, momentAlpha = sum+m, squares+mul(m, place), momentAlpha+mul(m, x.alpha-s.meanAlpha)
	}
	fit.alpha = newPlacement(s.count, sum, squares)
	if fit.alpha.spread > negligible {
		fit.slopeAlpha = momentAlpha / fit.alpha.spread
	}
}
