package format

// Seeds is the number of patterns for each count of partitions.
const Seeds = 1024

// Pattern assigns texels to partitions, two bits a texel.
type Pattern uint32

// Partition returns the partition of a texel.
func (p Pattern) Partition(texel int) int { return int(p >> (2 * uint(texel) & 31) & 3) }

func scramble(x uint32) uint32 {
	x ^= x >> 15
	x *= 0xEEDE0891 // (1 - 2^17)(1 + 2^7)(1 + 2^4)
	x ^= x >> 5
	x *= 1 + 1<<16
	x ^= x >> 7
	x ^= x >> 3
	x ^= x << 6
	return x ^ x>>17
}

// newPattern works out a seed's pattern. Each partition has a sawtooth ramp
// across the block, and a texel goes to the first whose ramp is highest there.
func newPattern(partitions, seed int) (pattern Pattern) {
	random := scramble(uint32(seed + (partitions-1)*Seeds))
	shiftX, shiftY := 5, 5-seed>>1&1
	if partitions == 3 {
		shiftX = 6
	}
	if seed&1 == 1 {
		shiftX, shiftY = shiftY, shiftX
	}
	var highest [Texels]uint32
	for partition := range partitions {
		slopeX, slopeY := random>>(8*partition)&15, random>>(8*partition+4)&15
		// Blocks as small as ours double their coordinates.
		slopeX, slopeY = slopeX*slopeX>>shiftX*2, slopeY*slopeY>>shiftY*2
		start := random >> (14 - 4*partition)
		for i := range uint32(Texels) {
			if ramp := (start + slopeX*(i%4) + slopeY*(i/4)) & 63; ramp > highest[i] {
				highest[i] = ramp
				pattern = pattern&^(3<<(2*i)) | Pattern(partition)<<(2*i)
			}
		}
	}
	return pattern
}
