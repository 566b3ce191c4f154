package search

import (
	"math/bits"

	"kirin/tilesets/astc/internal/format"
)

// sample is one colour of a segment.
type sample struct {
	colour rgb
	alpha  float64
	count  float64 // texels of this colour: how much its alpha matters
	mass   float64 // count times opacity squared: how much its colour matters
	place  float64 // along the segment's line, from 0 to 1
	pull   float64 // the error from moving it by the line's whole length
	levels format.Colour
	texels uint16
	fixed  bool // it must keep its place, an end, or its alpha would change
}

// segment is what one line in colour space must cover: the texels of a partition,
// in the channels of a plane. Other channels are zero in its samples.
type segment struct {
	size     int
	samples  [format.Texels]sample
	channels uint32 // a pixel mask

	mass, count float64
	mean        rgb
	meanAlpha   float64
	scatter     covariance

	alphaScatter float64
	alphaVaries  bool     // along the line
	pins         [2]int32 // the alpha that each end must have, or unpinned

	line
}

const unpinned = -1

func (s *segment) pinned() bool { return s.pins[0] != unpinned || s.pins[1] != unpinned }

// gather collects the samples of some texels in some channels.
func (s *segment) gather(p *palette, texels uint16, channels uint32) {
	// Listing the members first keeps an unpredictable branch out of both loops.
	var members uint16
	for i, own := range p.texels[:p.size] {
		members |= uint16((uint32(own&texels)+allTexels)>>format.Texels) << (i & 15)
	}
	var sum, squares, crosses rgb
	var mass float64
	size := 0
	for ; members != 0; members &= members - 1 {
		i, x := lowestBit(members), &s.samples[size&15]
		size++
		pixel := p.colours[i] & channels
		r, g, b, a := int32(pixel&255), int32(pixel>>8&255), int32(pixel>>16&255), int32(pixel>>24)
		x.levels[0], x.levels[1], x.levels[2], x.levels[3] = r, g, b, a
		c := rgb{float64(r), float64(g), float64(b)}
		x.colour, x.alpha, x.texels, x.fixed = c, float64(a), p.texels[i]&texels, false
		x.count = float64(bits.OnesCount16(x.texels))
		x.mass = mul(x.count, p.visibility[i])
		m := c.times(x.mass)
		mass, sum = mass+x.mass, sum.plus(m)
		squares, crosses = squares.plus(m.squaresWith(c)), crosses.plus(m.crossesWith(c))
	}
	s.size, s.channels, s.mass, s.count = size, channels, mass, float64(bits.OnesCount16(texels))
	s.mean = sum.times(1 / max(mass, tiny))
	s.scatter = covariance{squares.minus(sum.squaresWith(s.mean)), crosses.minus(sum.crossesWith(s.mean))}

	s.meanAlpha, s.alphaScatter, s.alphaVaries = s.samples[0].alpha, 0, false
	switch {
	case channels>>24 == 0:
		s.pins = [2]int32{unpinned, unpinned}
	case p.opaque:
		s.pins = [2]int32{255, 255}
	default:
		s.studyAlpha()
	}
}

// studyAlpha measures alpha, and decides how 0 and 255 are kept: either both ends
// have that alpha, or one has it and its texels sit on that end.
func (s *segment) studyAlpha() {
	samples := s.samples[:s.size]
	low, high := int32(255), int32(0)
	var sum, squares, opaqueCount, opaqueSquares float64
	var opaqueSum rgb
	for i := range samples {
		x := &samples[i]
		low, high = min(low, x.levels[alphaChannel]), max(high, x.levels[alphaChannel])
		sum, squares = sum+mul(x.count, x.alpha), squares+mul(x.count, x.alpha*x.alpha)
		if x.alpha == 255 {
			opaqueCount, opaqueSum = opaqueCount+x.count, opaqueSum.plus(x.colour.times(x.count))
			opaqueSquares += mul(x.count, x.colour.dot(x.colour))
		}
	}
	s.meanAlpha = sum / s.count
	s.alphaScatter = squares - mul(sum, s.meanAlpha)
	// Opaque texels on one end all get one colour. When the others are nearly
	// opaque, it costs less to raise their alpha.
	raising := s.alphaScatter + mul(s.count, (255-s.meanAlpha)*(255-s.meanAlpha))
	if low > 0 && high == 255 && raising < opaqueSquares-opaqueSum.dot(opaqueSum)/opaqueCount {
		low, s.alphaScatter = 255, raising
	}
	s.alphaVaries = low != high
	for end, alpha := range [2]int32{low, high} {
		s.pins[end] = unpinned
		if alpha == 0 || alpha == 255 {
			s.pins[end] = alpha
		}
	}
	for i := range samples {
		x := &samples[i]
		x.fixed = s.alphaVaries && (x.alpha == 0 || x.alpha == 255)
	}
}
