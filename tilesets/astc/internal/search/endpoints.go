package search

import "kirin/tilesets/astc/internal/format"

// contractible reports whether red and green stay within a byte when contracted.
func contractible(from, to rgb) bool {
	fits := func(value, blue float64) bool {
		stored := value + value - blue
		return stored > -2 && stored < 257
	}
	return fits(from.r, from.b) && fits(from.g, from.b) && fits(to.r, to.b) && fits(to.g, to.b)
}

// offsetFits reports whether an offset can reach along slope.
func offsetFits(slope rgb) bool {
	const reach = 31.5 * 31.5
	return slope.r*slope.r < reach && slope.g*slope.g < reach && slope.b*slope.b < reach
}

// values holds a partition's endpoint values, unquantized.
type values [8]uint8

// direct picks the two values of a channel. It tries the level on each side of
// the first end, and lets the second end make up for the miss.
func (c *colourScale) direct(g *goal) (first, second uint8) {
	below := c.below[min(max(int32(g.from), 0), 255)]
	above := c.above[min(max(int32(g.from+0.999), 0), 255)]
	share := g.form.cross / (g.form.second + tiny)
	missBelow, missAbove := float64(below)-g.from, float64(above)-g.from
	withBelow, withAbove := c.round(g.to-mul(share, missBelow)), c.round(g.to-mul(share, missAbove))
	first, second = below, withBelow
	if g.form.cost(missAbove, float64(withAbove)-g.to) < g.form.cost(missBelow, float64(withBelow)-g.to) {
		first, second = above, withAbove
	}
	return first, second
}

// offset picks the two values of a channel in an offset mode.
func (c *colourScale) offset(g *goal) (first, second uint8) {
	top := clampRound(g.from, 255) >> 7
	low := g.from - float64(top<<7)
	first = c.round(low + low + 0.5)
	base := float64(int32(first>>1) | top<<7)
	to := g.to - (base-g.from)*g.form.cross/(g.form.second+tiny)
	return first, c.offsets[top&1][clampRound(to-base+32, 63)]
}

// channel stores one goal, and returns the ends that the values stand for.
func (c *colourScale) channel(v []uint8, g *goal, offset bool) (from, to int32) {
	if !offset {
		v[0], v[1] = c.direct(g)
		return int32(v[0]), int32(v[1])
	}
	v[0], v[1] = c.offset(g)
	base, step := format.SplitOffset(v[0], v[1])
	return base, base + step
}

// quantize picks the values that come nearest to the goals in a mode. It reports
// whether they decode with the two ends swapped. It changes the goals.
func (c *colourScale) quantize(v *values, g *goals, mode format.EndpointMode) (swapped bool) {
	from, to := g.ends()
	if swapped = to.sum() < from.sum(); swapped {
		g.swap()
		from, to = to, from
	}
	switch mode {
	case format.Grey, format.GreyAlpha:
		v[0], v[1] = c.direct(&goal{from.sum() / 3, to.sum() / 3, g[1].form})
		v[2], v[3] = c.direct(&g[alphaChannel])
	case format.RGBScale, format.RGBScaleAlpha:
		c.scaled(v, g)
		if mode == format.RGBScaleAlpha {
			v[4], v[5] = c.direct(&g[alphaChannel])
		}
	default:
		return swapped != c.perChannel(v, g, mode)
	}
	return swapped
}

// scaled stores the bright end, and the dark end as a fraction of it.
func (c *colourScale) scaled(v *values, g *goals) {
	from, to := g.ends()
	from = from.plus(rgb{0.5, 0.5, 0.5}) // the decoder rounds the dark end down
	middle := from.plus(to)
	v[3] = c.round(min(max(256*from.dot(middle)/(max(to.dot(middle), 1)), 0), 255))
	fraction, f := mul(float64(v[3]), 1.0/256), g[1].form
	darkShare, brightShare := mul(f.first, fraction)+f.cross, mul(f.cross, fraction)+f.second
	bright := from.times(darkShare).plus(to.times(brightShare)).times(1 / (mul(darkShare, fraction) + brightShare + tiny))
	v[0], v[1], v[2] = c.round(bright.r), c.round(bright.g), c.round(bright.b)
}

// perChannel serves the modes that store each channel of both ends. The order of
// the stored ends selects blue contraction, which halves the error in red and
// green, so that is tried first.
func (c *colourScale) perChannel(v *values, g *goals, mode format.EndpointMode) (swapped bool) {
	if swapped, ok := c.contracted(v, g, mode); ok {
		return swapped
	}
	for {
		var rise int32
		for i := range mode.Values() / 2 {
			first, second := c.channel(v[2*i:], &g[i], isOffset(mode))
			if i != alphaChannel {
				rise += second - first
			}
		}
		if rise >= 0 {
			return false
		}
		if !isOffset(mode) {
			v.swap()
			return true
		}
		// Rounding made the offsets fall, which would read as contraction.
		for i := range alphaChannel {
			g[i].to += 0.5
		}
	}
}

// contracted stores the goals with blue contraction, if they allow it.
func (c *colourScale) contracted(v *values, original *goals, mode format.EndpointMode) (swapped, ok bool) {
	offset := isOffset(mode)
	from, to := original.ends()
	slope := to.minus(from)
	stretched := rgb{slope.r + slope.r - slope.b, slope.g + slope.g - slope.b, slope.b}
	if !contractible(from, to) || offset && !offsetFits(stretched) {
		return false, false
	}
	// Contracted ends are stored brightest first, and the decoder swaps them.
	g := *original
	if swapped = stretched.sum() <= 0; !swapped {
		g.swap()
	}
	blueFrom, blueTo := c.channel(v[4:], &g[2], offset)
	red, green := g[0].contract(float64(blueFrom), float64(blueTo)), g[1].contract(float64(blueFrom), float64(blueTo))
	redFrom, redTo := c.channel(v[0:], &red, offset)
	greenFrom, greenTo := c.channel(v[2:], &green, offset)
	if mode >= format.RGBA {
		c.channel(v[6:], &g[alphaChannel], offset)
	}
	rise := redTo + greenTo + blueTo - redFrom - greenFrom - blueFrom
	if rise > 0 && !offset {
		v.swap()
		return !swapped, true
	}
	return swapped, rise < 0
}

func isOffset(mode format.EndpointMode) bool {
	return mode == format.RGBOffset || mode == format.RGBAOffset
}

func (v *values) swap() {
	for i := 0; i < len(v); i += 2 {
		v[i], v[i+1] = v[i+1], v[i]
	}
}
