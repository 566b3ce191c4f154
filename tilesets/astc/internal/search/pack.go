package search

import "kirin/tilesets/astc/internal/format"

func (t *tables) pack(l *layout, s *solution) format.Block {
	header := format.Header{Grid: fullGrid(l.planes, s.weights), Partitions: l.partitions, Seed: l.seed, Channel: l.channel}
	var storedWeights [2 * format.Texels]uint8
	storedValues := make([]uint8, 0, format.MaxValues)
	for i := range l.partitions {
		f := &s.fits[i]
		header.Modes[i] = s.modes[i]
		for _, value := range f.values[:s.modes[i].Values()] {
			storedValues = append(storedValues, t.colours[s.colours].stored[value])
		}
		for plane := range l.planes {
			segment := &l.parts[i].segments[plane]
			for j, weight := range f.weights[plane][:segment.size] {
				if f.swapped {
					weight = 64 - weight
				}
				for left := segment.samples[j].texels; left != 0; left &= left - 1 {
					storedWeights[lowestBit(left)*l.planes+plane] = t.weights[s.weights].stored[weight]
				}
			}
		}
	}
	return t.format.Pack(&header, storedValues, storedWeights[:l.planes*format.Texels])
}

// packTwoColours stores a block of two colours exactly: four weight levels leave
// room for whole bytes.
func (t *tables) packTwoColours(p *palette) format.Block {
	const fourLevels, lastLevel = 2, 3
	brightness := func(pixel uint32) uint32 { return pixel&255 + pixel>>8&255 + pixel>>16&255 }
	dark, bright, brightTexels := p.colours[0], p.colours[1], p.texels[1]
	if brightness(bright) < brightness(dark) {
		dark, bright, brightTexels = bright, dark, p.texels[0]
	}
	var storedValues values
	for c := range 4 {
		storedValues[2*c], storedValues[2*c+1] = uint8(dark>>(8*c)), uint8(bright>>(8*c))
	}
	var storedWeights weights
	for i := range storedWeights {
		storedWeights[i] = uint8(brightTexels>>i&1) * lastLevel
	}
	header := format.Header{Grid: fullGrid(1, fourLevels), Partitions: 1, Modes: [4]format.EndpointMode{format.RGBA}}
	return t.format.Pack(&header, storedValues[:], storedWeights[:])
}
