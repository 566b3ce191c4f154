package search

import "kirin/tilesets/astc/internal/format"

// layout is one way to divide a block into segments.
type layout struct {
	partitions, planes int
	seed               int
	channel            int // of the second plane
	parts              [maxPartitions]partition
	residual           float64
}

// partition is the segments, one a plane, that share a pair of endpoints.
type partition struct {
	segments [2]segment
	planes   int
	alpha    *segment // the one that holds alpha
}

const noChannel = -1

// divide makes the layout of a pattern, with a second plane for channel unless
// that is noChannel.
func (l *layout) divide(p *palette, pat *pattern, channel int) {
	l.partitions, l.planes, l.seed, l.channel, l.residual = int(pat.partitions), 1, int(pat.seed), channel, 0
	channels := [2]uint32{0xFFFFFFFF}
	if channel != noChannel {
		l.planes = 2
		channels[1] = 255 << (8 * channel)
		channels[0] = ^channels[1]
	}
	for i := range l.partitions {
		part := &l.parts[i]
		part.planes, part.alpha = l.planes, &part.segments[0]
		if channel == alphaChannel {
			part.alpha = &part.segments[1]
		}
		for plane := range l.planes {
			s := &part.segments[plane]
			s.gather(p, pat.texels[i], channels[plane])
			s.fitLine()
			l.residual += s.residual
		}
	}
}

// option is an endpoint mode that might serve a partition.
type option struct {
	mode      format.EndpointMode
	precision precision
	// loss is the error from lines that the mode cannot express.
	loss float64
}

// options appends, for each number of values, the mode that suits the partition,
// if its loss is below limit.
func (p *partition) options(list []option, limit float64) []option {
	s := &p.segments[0]
	mean, slope, alpha := s.mean, s.slope, p.alpha
	greyLoss, scaleLoss := infinite, infinite
	if p.planes == 1 || p.alpha != s {
		white := rgb{1, 1, 1}
		greyLoss = mul(s.mass, mean.offAxis(white)) + mul(s.spread, slope.offAxis(white))
		scaleLoss = mul(s.spread, slope.offAxis(mean))
	} else {
		mean, slope = mean.plus(p.segments[1].mean), slope.plus(p.segments[1].slope)
	}
	modes := [4]format.EndpointMode{format.GreyAlpha, format.RGBScaleAlpha, format.RGBA, format.RGBAOffset}
	offset := offsetFits(slope)
	if alpha.pinned[0] && alpha.pins[0] == 255 {
		modes = [4]format.EndpointMode{format.Grey, format.RGBScale, format.RGB, format.RGBOffset}
	} else if alpha.pinned[0] || alpha.pinned[1] || !offsetFits(rgb{r: alpha.slopeAlpha}) {
		offset = false
	}
	if greyLoss < limit {
		list = append(list, option{modes[0], plain, greyLoss})
	}
	if scaleLoss < limit {
		list = append(list, option{modes[1], plain, scaleLoss})
	}
	if offset {
		list = append(list, option{modes[3], halved, 0})
		return list
	}
	if half := slope.times(0.5); contractible(mean.minus(half), mean.plus(half)) {
		return append(list, option{modes[2], contracted, 0})
	}
	return append(list, option{modes[2], plain, 0})
}
