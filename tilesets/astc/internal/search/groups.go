package search

import "kirin/tilesets/astc/internal/format"

// group joins the colours of a whole block into at most count groups of near
// ones, and appends each group's texels. Distance along the block's line counts
// for less, since weights can cover it.
func (s *segment) group(out []uint16, count int, shrink float64) []uint16 {
	samples := s.samples[:s.size]
	if len(samples) <= count {
		for i := range samples {
			out = append(out, samples[i].texels)
		}
		return out
	}
	var points [format.Texels]rgb
	var alphas, distances [format.Texels]float64
	var nearest [format.Texels]uint8
	for i := range samples {
		x := &samples[i]
		along := mul(x.place, shrink)
		points[i] = x.colour.times(mul(x.alpha, 1.0/255)).minus(s.slope.times(along))
		alphas[i] = x.alpha
		distances[i] = infinite
	}
	// Each group grows around the colour that is farthest from the groups so far.
	centre := 0
	for g := range count {
		point, alpha := points[centre&15], alphas[centre&15]
		farthest := -1.0
		for i := range samples {
			d, da := points[i].minus(point), alphas[i]-alpha
			if distance := d.dot(d) + mul(da, da); distance < distances[i] {
				distances[i], nearest[i] = distance, uint8(g)
			}
			if distances[i] > farthest {
				farthest, centre = distances[i], i
			}
		}
	}
	out = out[:count]
	clear(out)
	for i := range samples {
		out[nearest[i]] |= samples[i].texels
	}
	return out
}
