package search

import "kirin/tilesets/astc/internal/format"

const (
	alphaChannel = 3
	allTexels    = 1<<format.Texels - 1
)

// palette is a block's distinct colours. The search works on these, not on
// texels, so a block of three colours costs a fifth of one with sixteen.
type palette struct {
	size    int
	colours [format.Texels]uint32
	texels  [format.Texels]uint16 // where each colour is
	// visibility is how much an error in each colour shows: its opacity squared.
	visibility [format.Texels]float64
	// opaque says that every alpha is 255, and flat that all are equal.
	opaque, flat bool
}

func (p *palette) read(pixels *format.Pixels) {
	p.size = 0
	some, all := uint32(0), ^uint32(0)
	for left := uint16(allTexels); left != 0; p.size++ {
		colour := pixels[lowestBit(left)]
		var same uint16
		for i, pixel := range pixels {
			var bit uint16
			if pixel == colour {
				bit = 1
			}
			same |= bit << i
		}
		p.colours[p.size], p.texels[p.size] = colour, same
		p.visibility[p.size] = float64(colour>>24*(colour>>24)) / (255 * 255)
		some, all = some|colour, all&colour
		left &^= same
	}
	p.opaque, p.flat = all>>24 == 255, some>>24 == all>>24
}
