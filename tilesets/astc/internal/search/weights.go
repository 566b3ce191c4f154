package search

import "kirin/tilesets/astc/internal/format"

// span maps a segment's places onto the weights: place 0 to start, and place 1
// to start+length.
type span struct{ start, length float64 }

var wholeSpan = span{0, 1}

// round sets the weights nearest to the samples' places. It returns the error
// that this adds once the line is fitted again.
func (s *segment) round(out *weights, scale *weightScale, within span) float64 {
	var total, sumW, sumE, sumWW, sumWE, sumEE float64
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		out[i] = scale.at(within.start + mul(x.place, within.length))
		w := float64(out[i])
		pulledW, pulledE := mul(x.pull, w), mul(x.pull, x.place)
		total, sumW, sumE = total+x.pull, sumW+pulledW, sumE+pulledE
		sumWW, sumWE, sumEE = sumWW+mul(pulledW, w), sumWE+mul(pulledW, x.place), sumEE+mul(pulledE, x.place)
	}
	inverse := 1 / (total + tiny)
	shared := sumWE - mul(sumW*sumE, inverse)
	return sumEE - mul(sumE*sumE, inverse) - shared*shared/(sumWW-mul(sumW*sumW, inverse)+1e-3)
}

// roundingError is round's error over the whole span, remembered.
func (s *segment) roundingError(t *tables, r format.Range) float64 {
	if s.size <= 2 {
		return 0
	}
	if s.roundingKnown>>r&1 == 0 {
		var unused weights
		s.roundingKnown |= 1 << r
		s.rounding[r] = s.round(&unused, &t.weights[r], wholeSpan)
	}
	return s.rounding[r]
}

// assign gives each sample its best weight between two ends, and returns the
// error of the result.
func (s *segment) assign(out *weights, scale *weightScale, from, to *format.Colour) float64 {
	keep := func(c int) int32 { return int32(s.channels >> (8 * c) & 255) }
	r0, g0, b0, a0 := from[0]&keep(0), from[1]&keep(1), from[2]&keep(2), from[3]&keep(3)
	dr, dg, db, da := to[0]&keep(0)-r0, to[1]&keep(1)-g0, to[2]&keep(2)-b0, to[3]&keep(3)-a0
	length := float64(dr*dr + dg*dg + db*db)
	inverse := 1 / (length + tiny)
	var total float64
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		r, g, b, a := x.levels[0]-r0, x.levels[1]-g0, x.levels[2]-b0, x.levels[3]-a0
		along := float64(r*dr + g*dg + b*db)
		place := along * inverse
		if x.fixed {
			place = x.place
		} else if da != 0 {
			place = (mul(along, x.mass) + mul(float64(a*da), x.count)) / (mul(length, x.mass) + mul(float64(da*da), x.count))
		}
		out[i] = scale.at(place)
		// A half float drops low bits, so decoding rounds a little downwards.
		const rounding = 30
		w := int32(out[i])
		r, g, b, a = r-(dr*w+rounding)>>6, g-(dg*w+rounding)>>6, b-(db*w+rounding)>>6, a-(da*w+rounding)>>6
		total += mul(x.mass, float64(r*r+g*g+b*b)) + mul(x.count, float64(a*a))
	}
	return total
}
