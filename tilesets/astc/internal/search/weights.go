package search

import "kirin/tilesets/astc/internal/format"

// weights holds a weight, 0 to 64, for each sample of a segment.
type weights [format.Texels]uint8

// span maps a segment's places onto the weights: place 0 to start, and place 1
// to start+length.
type span struct{ start, length float64 }

var wholeSpan = span{0, 1}

// round sets the weights nearest to the samples' places. It returns the error
// that this adds once the line is fitted again.
func (s *segment) round(out *weights, scale *weightScale, within span) float64 {
	var sum, squares, withPlace float64
	start, length := mul(within.start, weightSteps), mul(within.length, weightSteps)
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		out[i] = scale.nearest[uint8(clampRound(start+mul(x.place, length), weightSteps))]
		weight := float64(out[i])
		pulled := mul(x.pull, weight)
		sum, squares, withPlace = sum+pulled, squares+mul(pulled, weight), withPlace+mul(pulled, x.place)
	}
	shared := withPlace - mul(sum, s.pulled.mean)
	return s.pulled.spread - shared*shared/(squares-sum*sum/s.pull+1e-3)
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
func (s *segment) assign(out *weights, t *format.Tables, scale *weightScale, from, to *format.Colour) float64 {
	var start, step format.Colour
	for c := range start {
		keep := int32(s.channels >> (8 * c) & 255)
		start[c], step[c] = from[c]&keep, to[c]&keep-from[c]&keep
	}
	origin := rgb{float64(start[0]), float64(start[1]), float64(start[2])}
	slope, slopeAlpha := rgb{float64(step[0]), float64(step[1]), float64(step[2])}, float64(step[alphaChannel])
	length := slope.dot(slope)
	inverse := 1 / (length + tiny)
	var total float64
	for i := range s.samples[:s.size] {
		x := &s.samples[i]
		along := x.colour.minus(origin).dot(slope)
		place := along * inverse
		if x.fixed {
			place = x.place
		} else if step[alphaChannel] != 0 {
			alongAlpha := mul(x.alpha-float64(start[alphaChannel]), slopeAlpha)
			place = (mul(along, x.mass) + mul(alongAlpha, x.count)) / (mul(length, x.mass) + mul(slopeAlpha*slopeAlpha, x.count))
		}
		weight := scale.at(place)
		out[i] = weight
		miss := func(c int) int32 {
			d := x.levels[c] - t.Blend(start[c], step[c], int32(weight))
			return d * d
		}
		total += mul(x.mass, float64(miss(0)+miss(1)+miss(2)))
		if x.levels[alphaChannel] != start[alphaChannel] || step[alphaChannel] != 0 {
			total += mul(x.count, float64(miss(alphaChannel)))
		}
	}
	return total
}
