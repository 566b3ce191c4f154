package search

// coarseness is the share of a line's scatter that its weights will miss, by the
// number of partitions.
var coarseness = [...]float64{2: 0.008, 3: 0.025}

type rankedPattern struct {
	pattern *pattern
	cost    float64
	// colours tells apart the ways to deal the colours out to the partitions.
	colours uint64
}

// ranking holds the cheapest patterns, best first, and no two that deal out the
// colours alike: those would lead to much the same encoding.
type ranking []rankedPattern

func (r ranking) offer(p rankedPattern) {
	i := len(r) - 1
	if p.cost >= r[i].cost {
		return
	}
	for j := range r {
		if r[j].colours == p.colours {
			if r[j].cost <= p.cost {
				return
			}
			i = j
		}
	}
	for ; i > 0 && r[i-1].cost > p.cost; i-- {
		r[i] = r[i-1]
	}
	r[i] = p
}

// considerPatterns makes layouts of the patterns that suit the whole block.
func (s *Searcher) considerPatterns(whole *segment, partitions int) {
	effort, index := &s.effort.patterns[partitions-2], &s.patterns[partitions-2]
	estimate := s.shortlist.best()
	if estimate <= effort.threshold {
		return
	}
	s.moments.read(&s.palette)
	best := make(ranking, maxKeptPatterns)[:effort.kept]
	for i := range best {
		best[i].cost = estimate * s.effort.costMargin
	}
	var groups [maxGroups]uint16
	var candidates [maxRankedPatterns]uint16
	count := min(effort.fewest+int(estimate/effort.errorPerPattern), effort.most)
	for _, i := range index.gentlest(candidates[:0:count], whole.group(&groups)) {
		p := rankedPattern{pattern: &index.list[i]}
		for _, texels := range p.pattern.texels[:partitions] {
			cost, colours := s.moments.cost(texels, coarseness[partitions])
			if p.cost += cost; p.cost >= best[len(best)-1].cost {
				break
			}
			p.colours += uint64(colours) * uint64(colours) * uint64(colours)
		}
		best.offer(p)
	}
	for _, p := range best {
		if p.pattern == nil || !s.effort.seekLuck && p.cost > s.shortlist.best()*s.effort.costMargin {
			break
		}
		s.consider(p.pattern, noChannel)
		if !s.palette.flat && partitions == 2 {
			s.consider(p.pattern, alphaChannel)
		}
	}
}
