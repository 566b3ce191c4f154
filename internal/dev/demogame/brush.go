package demogame

import (
	"image"
	"image/color"
	"math/rand/v2"
)

// A ramp is the shades of one material, from outline to highlight.
type ramp [4]color.NRGBA

const (
	outline = iota
	dark
	base
	light
)

// newRamp derives the shades from a colour. Shadows lean blue and lights yellow.
func newRamp(r, g, b int) ramp {
	shade := func(percent, warmth int) color.NRGBA {
		channel := func(v, shift int) uint8 { return uint8(min(max(v*percent/100+shift, 0), 255)) }
		return color.NRGBA{channel(r, warmth), channel(g, warmth/2), channel(b, -warmth), 255}
	}
	return ramp{shade(42, -10), shade(76, -8), shade(100, 0), shade(116, 12)}
}

var shadow = color.NRGBA{16, 24, 48, 72}

// A brush paints one piece of a sheet, in dots of 2x2 pixels.
type brush struct {
	canvas *image.NRGBA // the piece, and so the limit of any stroke
	random *rand.Rand
}

func (b brush) dot(x, y int, c color.NRGBA) {
	corner := b.canvas.Rect.Min
	for i := range 4 {
		b.canvas.SetNRGBA(corner.X+2*x+i%2, corner.Y+2*y+i/2, c)
	}
}

func (b brush) fill(x, y, width, height int, c color.NRGBA) {
	for i := range width * height {
		b.dot(x+i%width, y+i/width, c)
	}
}

// box paints an outlined rectangle that is lit from above.
func (b brush) box(x, y, width, height int, material ramp) {
	b.fill(x, y, width, height, material[outline])
	b.fill(x+1, y+1, width-2, height-2, material[base])
	b.fill(x+1, y+1, width-2, 1, material[light])
	b.fill(x+1, y+height-2, width-2, 1, material[dark])
}

// ellipse visits the dots within radii rx and ry of the corner between dots at cx, cy.
func ellipse(cx, cy, rx, ry int, visit func(x, y int)) {
	for y := -ry; y < ry; y++ {
		for x := -rx; x < rx; x++ {
			if dx, dy := (2*x+1)*ry, (2*y+1)*rx; dx*dx+dy*dy <= 4*rx*rx*ry*ry {
				visit(cx+x, cy+y)
			}
		}
	}
}

func (b brush) oval(cx, cy, rx, ry int, c color.NRGBA) {
	ellipse(cx, cy, rx, ry, func(x, y int) { b.dot(x, y, c) })
}

// ball paints an outlined, roughly shaded lump that is lit from the upper left.
func (b brush) ball(cx, cy, rx, ry int, material ramp) {
	b.oval(cx, cy, rx, ry, material[outline])
	ellipse(cx, cy, rx-1, ry-1, func(x, y int) {
		shade := base
		if depth := 4*(x-cx)/rx + 8*(y-cy)/ry + b.random.IntN(3); depth < -2 {
			shade = light
		} else if depth > 3 {
			shade = dark
		}
		b.dot(x, y, material[shade])
	})
}

// sprinkle calls mark at random places in a rectangle.
func (b brush) sprinkle(x, y, width, height, count int, mark func(x, y int)) {
	for range count {
		mark(x+b.random.IntN(width), y+b.random.IntN(height))
	}
}
