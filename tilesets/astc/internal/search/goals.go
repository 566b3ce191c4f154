package search

// goal is where a line's two ends should be in one channel.
type goal struct {
	from, to float64
	form     form
}

// goals holds the goal of each channel of a partition.
type goals [4]goal

// aim sets the goals of the segment's channels, for samples with these weights.
func (s *segment) aim(g *goals, w *weights) {
	var fit regression
	s.regress(&fit, w)
	from := s.mean.minus(fit.slope.times(fit.colour.mean))
	to := from.plus(fit.slope)
	if s.channels&0xFF != 0 {
		g[0] = goal{from.r, to.r, fit.colour.form}
	}
	if s.channels&0xFF00 != 0 {
		g[1] = goal{from.g, to.g, fit.colour.form}
	}
	if s.channels&0xFF0000 != 0 {
		g[2] = goal{from.b, to.b, fit.colour.form}
	}
	if s.channels>>24 == 0 {
		return
	}
	start := s.meanAlpha - mul(fit.slopeAlpha, fit.alpha.mean)
	alpha := &g[alphaChannel]
	*alpha = goal{start, start + fit.slopeAlpha, fit.alpha.form}
	if s.pins[0] != unpinned {
		alpha.from, alpha.form.cross = float64(s.pins[0]), 0
	}
	if s.pins[1] != unpinned {
		alpha.to, alpha.form.cross = float64(s.pins[1]), 0
	}
}

func (g *goals) swap() {
	for c := range g {
		x := &g[c]
		x.from, x.to, x.form.first, x.form.second = x.to, x.from, x.form.second, x.form.first
	}
}

func (g *goals) ends() (from, to rgb) {
	return rgb{g[0].from, g[1].from, g[2].from}, rgb{g[0].to, g[1].to, g[2].to}
}

// contract moves a channel's goal to what must be stored for blue contraction,
// which averages it with blue and rounds down, to reach it.
func (g goal) contract(blueFrom, blueTo float64) goal {
	return goal{g.from + g.from - blueFrom + 0.5, g.to + g.to - blueTo + 0.5, g.form}
}
