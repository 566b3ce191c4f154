package search

import (
	"math"
	"math/bits"
)

// mul is a product that is rounded before it is used. Go may fuse x*y+z into one
// instruction on some processors, which rounds differently and would change the
// output; the conversion forbids that. Every product that is added to something
// must go through here.
func mul(x, y float64) float64 { return float64(x * y) }

const (
	// tiny keeps a divisor above zero.
	tiny = 1e-9
	// infinite is more than any block's error.
	infinite = 1e18
)

// rgb is a colour or a direction. Unlike an array, it stays in registers.
type rgb struct{ r, g, b float64 }

func (x rgb) plus(y rgb) rgb      { return rgb{x.r + y.r, x.g + y.g, x.b + y.b} }
func (x rgb) minus(y rgb) rgb     { return rgb{x.r - y.r, x.g - y.g, x.b - y.b} }
func (x rgb) times(k float64) rgb { return rgb{mul(x.r, k), mul(x.g, k), mul(x.b, k)} }
func (x rgb) sum() float64        { return x.r + x.g + x.b }
func (x rgb) dot(y rgb) float64   { return mul(x.r, y.r) + mul(x.g, y.g) + mul(x.b, y.b) }

func (x rgb) squaresWith(y rgb) rgb { return rgb{mul(x.r, y.r), mul(x.g, y.g), mul(x.b, y.b)} }
func (x rgb) crossesWith(y rgb) rgb { return rgb{mul(x.g, y.b), mul(x.r, y.b), mul(x.r, y.g)} }

// offAxis returns the squared distance of x from the line through zero along axis.
func (x rgb) offAxis(axis rgb) float64 {
	along := x.dot(axis)
	return x.dot(x) - along*along/(axis.dot(axis)+tiny)
}

// covariance is a symmetric 3x3 matrix.
type covariance struct {
	squares rgb // rr, gg, bb
	crosses rgb // gb, rb, rg
}

func (c *covariance) apply(x rgb) rgb {
	return rgb{
		rgb{c.squares.r, c.crosses.b, c.crosses.g}.dot(x),
		rgb{c.crosses.b, c.squares.g, c.crosses.r}.dot(x),
		rgb{c.crosses.g, c.crosses.r, c.squares.b}.dot(x),
	}
}

// axis returns the direction of greatest spread, at no particular length,
// pointing from dark to bright.
func (c *covariance) axis() rgb {
	axis := rgb{c.squares.r, c.crosses.b, c.crosses.g}
	if c.squares.g > c.squares.r && c.squares.g >= c.squares.b {
		axis = rgb{c.crosses.b, c.squares.g, c.crosses.r}
	} else if c.squares.b > c.squares.r {
		axis = rgb{c.crosses.g, c.crosses.r, c.squares.b}
	}
	axis = c.apply(c.apply(axis))
	if axis.sum() < 0 {
		return axis.times(-1)
	}
	return axis
}

func lowestBit(set uint16) int { return bits.TrailingZeros16(set) & 15 }

// loosestChannel returns the channel whose removal leaves the other two nearest
// to a line, and about how far they are from it.
func (c *covariance) loosestChannel() (channel int, residual float64) {
	offLine := func(xx, yy, xy float64) float64 { return (mul(xx, yy) - mul(xy, xy)) / (math.Abs(xx+yy) + tiny) }
	s, x := c.squares, c.crosses
	residual = infinite
	for i, left := range [3]float64{offLine(s.g, s.b, x.r), offLine(s.r, s.b, x.g), offLine(s.r, s.g, x.b)} {
		if left < residual {
			channel, residual = i, left
		}
	}
	return channel, residual
}

// clampRound rounds x, which must fit 32 bits, into 0..limit.
func clampRound(x float64, limit int32) int32 { return min(max(int32(x+0.5), 0), limit) }
