package format

// EndpointMode says how stored values become a partition's two colours.
type EndpointMode uint8

// The LDR endpoint modes. The six others are HDR.
const (
	Grey            EndpointMode = 0
	GreyOffset      EndpointMode = 1
	GreyAlpha       EndpointMode = 4
	GreyAlphaOffset EndpointMode = 5
	RGBScale        EndpointMode = 6
	RGB             EndpointMode = 8
	RGBOffset       EndpointMode = 9
	RGBScaleAlpha   EndpointMode = 10
	RGBA            EndpointMode = 12
	RGBAOffset      EndpointMode = 13
)

// MaxValues is the most endpoint values that a block may store.
const MaxValues = 18

// Values returns how many values the mode stores.
func (m EndpointMode) Values() int { return 2 + int(m>>2)*2 }

// Colour is red, green, blue and alpha.
type Colour [4]int32

var magenta = Colour{255, 0, 255, 255}

// SplitOffset returns the base and the signed offset that two values of an
// offset mode hold. The second value lends the base its top bit.
func SplitOffset(first, second uint8) (base, offset int32) {
	return int32(first>>1 | second&0x80), int32(int8(second<<1) >> 2)
}

// Endpoints sets the colours at weights 0 and 64 from unquantized values. An
// HDR mode gives the error colour.
func (m EndpointMode) Endpoints(ends *[2]Colour, v *[8]uint8) {
	from, to := &ends[0], &ends[1]
	switch m {
	case Grey:
		*from, *to = grey(int32(v[0]), 255), grey(int32(v[1]), 255)
	case GreyOffset:
		base := int32(v[0]>>2 | v[1]&0xC0)
		*from, *to = grey(base, 255), grey(min(base+int32(v[1]&63), 255), 255)
	case GreyAlpha:
		*from, *to = grey(int32(v[0]), int32(v[2])), grey(int32(v[1]), int32(v[3]))
	case GreyAlphaOffset:
		base, offset := SplitOffset(v[0], v[1])
		alpha, alphaOffset := SplitOffset(v[2], v[3])
		*from, *to = grey(base, alpha), grey(clamp(base+offset), clamp(alpha+alphaOffset))
	case RGBScale, RGBScaleAlpha:
		for c := range 3 {
			from[c], to[c] = int32(v[c])*int32(v[3])>>8, int32(v[c])
		}
		from[3], to[3] = 255, 255
		if m == RGBScaleAlpha {
			from[3], to[3] = int32(v[4]), int32(v[5])
		}
	case RGB, RGBA:
		for c := range 4 {
			from[c], to[c] = int32(v[2*c]), int32(v[2*c+1])
		}
		m.finish(from, to)
	case RGBOffset, RGBAOffset:
		for c := range 4 {
			base, offset := SplitOffset(v[2*c], v[2*c+1])
			from[c], to[c] = base, base+offset
		}
		m.finish(from, to)
		for c := range 4 {
			from[c], to[c] = clamp(from[c]), clamp(to[c])
		}
	default:
		*from, *to = magenta, magenta
	}
}

// finish completes the modes that store each channel of both ends. Ends stored
// brightest first are swapped, and have red and green pulled halfway to blue.
func (m EndpointMode) finish(from, to *Colour) {
	if m < RGBA {
		from[3], to[3] = 255, 255
	}
	if to[0]+to[1]+to[2] >= from[0]+from[1]+from[2] {
		return
	}
	for c := range 4 {
		from[c], to[c] = to[c], from[c]
	}
	for c := range 2 {
		from[c], to[c] = (from[c]+from[2])>>1, (to[c]+to[2])>>1
	}
}

func grey(level, alpha int32) Colour { return Colour{level, level, level, alpha} }

func clamp(value int32) int32 { return min(max(value, 0), 255) }
