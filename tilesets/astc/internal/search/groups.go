package search

import "kirin/tilesets/astc/internal/format"

const (
	maxGroups = 7
	// alongLine is how much of the distance along the block's line is ignored,
	// since weights can cover it.
	alongLine = 0.5
)

// group joins the colours of a whole block into groups of near ones, and returns
// each group's texels. A good pattern splits few of them.
func (s *segment) group(out *[maxGroups]uint16) []uint16 {
	samples := s.samples[:s.size]
	if len(samples) <= maxGroups {
		for i := range samples {
			out[i] = samples[i].texels
		}
		return out[:len(samples)]
	}
	var points [format.Texels]rgb
	var alphas, distances [format.Texels]float64
	var nearest [format.Texels]uint8
	for i := range samples {
		x := &samples[i]
		along := mul(x.place, alongLine)
		points[i] = x.colour.times(mul(x.alpha, 1.0/255)).minus(s.slope.times(along))
		alphas[i] = x.alpha
		distances[i] = infinite
	}
	// Each group grows around the colour that is farthest from the groups so far.
	centre := 0
	for g := range maxGroups {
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
	clear(out[:])
	for i := range samples {
		out[nearest[i]] |= samples[i].texels
	}
	return out[:]
}
