package search

import (
	"math/bits"

	"kirin/tilesets/astc/internal/format"
)

// sums holds what a covariance needs of some texels, packed so that a few
// additions join two sets. Colour is premultiplied, which makes a fading edge a
// straight line.
type sums struct {
	linear           uint64 // r, g, b, a in 12 bits each, then the count
	squares, crosses uint64 // as in covariance, 21 bits each
	withAlpha        uint64 // ra, ga, ba
	alphaSquared     uint32
	colours          uint32 // a bit for each palette entry
}

// moments judges any set of a block's texels in constant time, from the sums of
// every subset of each row.
type moments struct {
	rows  [4][16]sums
	flat  bool
	known bool // the rows are those of the current block
}

func (m *moments) read(p *palette) {
	if m.known {
		return
	}
	m.flat, m.known = p.flat, true
	for i, pixel := range p.colours[:p.size] {
		a := uint64(pixel >> 24)
		premultiply := func(c uint32) uint64 { return (uint64(c&255)*a*257 + 1<<15) >> 16 }
		r, g, b := premultiply(pixel), premultiply(pixel>>8), premultiply(pixel>>16)
		one := sums{
			linear:       r | g<<12 | b<<24 | a<<36 | 1<<48,
			squares:      r*r | g*g<<21 | b*b<<42,
			crosses:      g*b | r*b<<21 | r*g<<42,
			withAlpha:    (r | g<<21 | b<<42) * a,
			alphaSquared: uint32(a * a),
			colours:      1 << i,
		}
		for left := p.texels[i]; left != 0; left &= left - 1 {
			texel := lowestBit(left)
			m.rows[texel/4][1<<(texel%4)] = one
		}
	}
	for y := range m.rows {
		row := &m.rows[y]
		for _, set := range [...]uint8{3, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15} {
			x, rest, out := &row[set&-set&15], &row[set&(set-1)&15], &row[set&15]
			out.linear, out.squares, out.crosses = x.linear+rest.linear, x.squares+rest.squares, x.crosses+rest.crosses
			out.withAlpha, out.alphaSquared, out.colours = x.withAlpha+rest.withAlpha, x.alphaSquared+rest.alphaSquared, x.colours|rest.colours
		}
	}
}

// innerShare is the share of a line's colours that do not sit on its ends.
var innerShare = [format.Texels + 1]float64{0, 0, 0, 0.3, 0.5, 0.6, 0.7, 0.75, 0.8, 0.8, 0.85, 0.85, 0.85, 0.9, 0.9, 0.9, 0.9}

// endpointShare favours short lines, whose ends can be stored more finely.
const endpointShare = 0.0003

// cost estimates the error of covering some texels with one line: their scatter
// around it, and coarseness times their scatter along it. It also returns the
// set of their colours.
func (m *moments) cost(texels uint16, coarseness float64) (cost float64, colours uint32) {
	w, x, y, z := &m.rows[0][texels&15], &m.rows[1][texels>>4&15], &m.rows[2][texels>>8&15], &m.rows[3][texels>>12]
	colours = w.colours | x.colours | y.colours | z.colours
	if colours&(colours-1) == 0 {
		return 0, colours
	}
	const field = 1<<21 - 1
	linear := int64(w.linear + x.linear + y.linear + z.linear)
	squares, crosses := int64(w.squares+x.squares+y.squares+z.squares), int64(w.crosses+x.crosses+y.crosses+z.crosses)
	n, r, g, b := linear>>48, linear&4095, linear>>12&4095, linear>>24&4095
	rr, gg, bb := n*(squares&field)-r*r, n*(squares>>21&field)-g*g, n*(squares>>42)-b*b
	gb, rb, rg := n*(crosses&field)-g*b, n*(crosses>>21&field)-r*b, n*(crosses>>42)-r*g
	// The trace is the sum of the scatters along the principal axes, and the 2x2
	// minors add up to the sum of their products in pairs.
	trace := rr + gg + bb
	minors := rr*gg + (rr+gg)*bb - gb*gb - rb*rb - rg*rg
	if !m.flat {
		a, withAlpha := linear>>36&4095, int64(w.withAlpha+x.withAlpha+y.withAlpha+z.withAlpha)
		aa := n*int64(w.alphaSquared+x.alphaSquared+y.alphaSquared+z.alphaSquared) - a*a
		ra, ga, ba := n*(withAlpha&field)-r*a, n*(withAlpha>>21&field)-g*a, n*(withAlpha>>42)-b*a
		minors += trace*aa - ra*ra - ga*ga - ba*ba
		trace += aa
	}
	along := mul(float64(trace*trace), mul(coarseness, innerShare[bits.OnesCount32(colours)])+endpointShare)
	return (float64(minors) + along) / float64(n*trace+1), colours
}
