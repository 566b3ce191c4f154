package search

import "kirin/tilesets/astc/internal/format"

// layout is one way to divide a block into segments.
type layout struct {
	index              uint8
	partitions, planes int
	seed               int
	channel            int // of the second plane
	parts              [maxPartitions]partition
	residual           float64 // summed over the segments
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

// options holds at most one mode for each number of values.
type options struct {
	list [3]option
	size int
}

func (o *options) add(mode format.EndpointMode, p precision, loss float64) {
	o.list[o.size] = option{mode, p, loss}
	o.size++
}

// listOptions adds the modes that suit the partition with a loss below limit.
func (p *partition) listOptions(o *options, limit float64) {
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
	if alpha.pins[0] == 255 {
		modes = [4]format.EndpointMode{format.Grey, format.RGBScale, format.RGB, format.RGBOffset}
	} else if alpha.pinned() || !offsetFits(rgb{r: alpha.slopeAlpha}) {
		offset = false
	}
	switch half := slope.times(0.5); {
	case offset:
		o.add(modes[3], halved, 0)
	case contractible(mean.minus(half), mean.plus(half)):
		o.add(modes[2], contracted, 0)
	default:
		o.add(modes[2], plain, 0)
	}
	if scaleLoss < limit {
		o.add(modes[1], plain, scaleLoss)
	}
	if greyLoss < limit {
		o.add(modes[0], plain, greyLoss)
	}
}
