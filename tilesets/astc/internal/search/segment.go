package search

import (
	"math/bits"

	"kirin/tilesets/astc/internal/format"
)

func firstTexel(texels uint16) int { return bits.TrailingZeros16(texels) & 15 }

// sample is one colour of a segment.
type sample struct {
	colour rgb
	alpha  float64
	count  float64 // texels of this colour: how much its alpha matters
	mass   float64 // count times opacity squared: how much its colour matters
	place  float64 // along the segment's line, from 0 to 1
	pull   float64 // the error from moving it by the line's whole length
	levels [4]int32
	texels uint16
	fixed  bool // it must keep its place, an end, or its alpha would change
}

// weights holds a weight, 0 to 64, for each sample of a segment.
type weights [format.Texels]uint8

// segment is what one line in colour space must cover: the texels of a partition,
// in the channels of a plane. Other channels are zero in its samples.
type segment struct {
	size     int
	samples  [format.Texels]sample
	channels uint32 // a pixel mask

	mean          rgb
	meanAlpha     float64
	mass, count   float64
	alphaVaries   bool // along the line
	pinned        [2]bool
	pins          [2]float64 // the alpha that each pinned end must have
	slope         rgb
	slopeAlpha    float64
	spread        float64 // mass times the variance of places
	residual      float64 // the error left with perfect ends and weights
	endMass       float64 // how much error in the ends shows
	rounding      [weightRanges]float64
	roundingKnown uint16
}

// gather collects the samples of some texels in some channels.
func (s *segment) gather(p *palette, texels uint16, channels uint32) {
	s.channels, s.roundingKnown = channels, 0
	var sum rgb
	var mass, count, sumAlpha float64
	size := 0
	for i, pixel := range p.colours[:p.size] {
		own := p.texels[i] & texels
		if own == 0 {
			continue
		}
		opacity := float64(pixel >> 24)
		pixel &= channels
		r, g, b, a := int32(pixel&255), int32(pixel>>8&255), int32(pixel>>16&255), int32(pixel>>24)
		x := &s.samples[size&15]
		size++
		x.levels[0], x.levels[1], x.levels[2], x.levels[3] = r, g, b, a
		x.colour, x.alpha = rgb{float64(r), float64(g), float64(b)}, float64(a)
		x.texels, x.fixed = own, false
		x.count = float64(bits.OnesCount16(own))
		x.mass = mul(x.count, opacity*opacity*(1.0/(255*255)))
		sum, sumAlpha = sum.plus(x.colour.times(x.mass)), sumAlpha+mul(x.alpha, x.count)
		mass, count = mass+x.mass, count+x.count
	}
	s.size, s.mass, s.count = size, mass, count
	s.mean, s.meanAlpha = sum.times(1/(mass+tiny)), sumAlpha/count
	s.alphaVaries, s.pinned = false, [2]bool{}
	if channels>>24 != 0 {
		s.pinAlpha(p)
	}
}

// pinAlpha decides how alpha 0 and 255 are kept. Either both ends have that
// alpha, or one has it and its texels sit on that end.
func (s *segment) pinAlpha(p *palette) {
	if p.opaque {
		s.pinned, s.pins = [2]bool{true, true}, [2]float64{255, 255}
		return
	}
	low, high := int32(255), int32(0)
	var raising, opaqueCount, opaqueSquares float64
	var opaqueSum rgb
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		low, high = min(low, x.levels[alphaChannel]), max(high, x.levels[alphaChannel])
		raising += mul(x.count, (255-x.alpha)*(255-x.alpha))
		if x.alpha == 255 {
			opaqueCount, opaqueSum = opaqueCount+x.count, opaqueSum.plus(x.colour.times(x.count))
			opaqueSquares += mul(x.count, x.colour.dot(x.colour))
		}
	}
	// Opaque texels on one end all get one colour. When the others are nearly
	// opaque, it is cheaper to raise their alpha.
	if low > 0 && high == 255 && raising < opaqueSquares-opaqueSum.dot(opaqueSum)/opaqueCount {
		low = 255
	}
	s.alphaVaries = low != high
	s.pinned, s.pins = [2]bool{low == 0 || low == 255, high == 0 || high == 255}, [2]float64{float64(low), float64(high)}
	if s.alphaVaries {
		for i := range s.samples[:s.size] {
			x := &s.samples[i]
			x.fixed = x.alpha == 0 || x.alpha == 255
		}
	}
}

func (s *segment) covariance() (c covariance) {
	var squares, crosses rgb
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		d := x.colour.minus(s.mean)
		m := d.times(x.mass)
		squares = squares.plus(rgb{mul(m.r, d.r), mul(m.g, d.g), mul(m.b, d.b)})
		crosses = crosses.plus(rgb{mul(m.g, d.b), mul(m.r, d.b), mul(m.r, d.g)})
	}
	return covariance{squares, crosses}
}

// fitLine places the samples along their best line, and measures what is left.
func (s *segment) fitLine() {
	samples := s.samples[:s.size]
	c := s.covariance()
	scatter := c.squares.sum()
	var alphaScatter float64
	if !s.pinned[0] || s.pins != [2]float64{255, 255} || s.meanAlpha != 255 {
		for i := range samples {
			d := samples[i].alpha - s.meanAlpha
			alphaScatter += mul(samples[i].count, d*d)
		}
	}
	axis, axisAlpha := c.axis(), 0.0
	if s.alphaVaries && (s.pinned[0] || s.pinned[1] || alphaScatter > scatter) {
		axis, axisAlpha = rgb{}, 1
	}
	low, high := infinite*infinite, -infinite*infinite
	for i := range samples {
		x := &samples[i]
		x.place = x.colour.dot(axis) + mul(x.alpha, axisAlpha)
		if x.mass > 0 || axisAlpha > 0 {
			low, high = min(low, x.place), max(high, x.place)
		}
	}
	scale, start := 0.0, 0.4 // one colour is best placed between two ends
	if high > low && (scatter > 1e-6 || axisAlpha > 0) {
		scale, start = 1/(high-low), 0
	} else {
		low = 0
	}
	var places [format.Texels]float64
	for i := range samples {
		x := &samples[i]
		x.place = min(max(start+mul(x.place-low, scale), 0), 1)
		places[i] = x.place
	}
	fit := s.regress(&places)
	s.slope, s.slopeAlpha, s.spread = fit.slope, fit.slopeAlpha, fit.colour.spread
	s.endMass = fit.colour.form.first + fit.colour.form.second
	length, lengthAlpha := fit.slope.dot(fit.slope), mul(fit.slopeAlpha, fit.slopeAlpha)
	s.residual = scatter + alphaScatter - mul(length, fit.colour.spread) - mul(lengthAlpha, fit.alpha.spread)
	for i := range samples {
		x := &samples[i]
		x.pull = mul(x.mass, length) + mul(x.count, lengthAlpha)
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

// regression is the least-squares line through samples at given places.
type regression struct {
	colour, alpha placement
	slope         rgb
	slopeAlpha    float64
}

func (s *segment) regress(places *[format.Texels]float64) (fit regression) {
	var sum, squares float64
	var moment rgb
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		m := mul(x.mass, places[i])
		sum, squares, moment = sum+m, squares+mul(m, places[i]), moment.plus(x.colour.times(m))
	}
	fit.colour = newPlacement(s.mass, sum, squares)
	if fit.colour.spread > 1e-6 {
		fit.slope = moment.minus(s.mean.times(sum)).times(1 / fit.colour.spread)
	}
	if !s.alphaVaries {
		fit.alpha = fit.colour
		return fit
	}
	var momentAlpha float64
	sum, squares = 0, 0
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		m := mul(x.count, places[i])
		sum, squares, momentAlpha = sum+m, squares+mul(m, places[i]), momentAlpha+mul(m, x.alpha-s.meanAlpha)
	}
	fit.alpha = newPlacement(s.count, sum, squares)
	if fit.alpha.spread > 1e-6 {
		fit.slopeAlpha = momentAlpha / fit.alpha.spread
	}
	return fit
}
