package astc

import (
	"encoding/binary"
	"math"
)

// Quality adds up how far decoded pixels are from their originals. It measures
// alpha, and colour scaled by the original's alpha, so that colour which cannot
// be seen does not count. The zero value is ready to use.
type Quality struct {
	pixels  int64
	squares float64 // in 255ths of a level, squared
	worst   int64   // in 255ths of a level
}

// Add compares two runs of RGBA pixels, which must have the same length.
func (q *Quality) Add(original, decoded []byte) {
	q.pixels += int64(len(original) / 4)
	for i := 0; i+4 <= len(original); i += 4 {
		want, got := original[i:i+4], decoded[i:i+4]
		if binary.LittleEndian.Uint32(want) == binary.LittleEndian.Uint32(got) {
			continue
		}
		var squares int64
		alpha := int64(want[3])
		for c, scale := range [4]int64{alpha, alpha, alpha, 255} {
			difference := (int64(want[c]) - int64(got[c])) * scale
			squares += difference * difference
			q.worst = max(q.worst, difference, -difference)
		}
		q.squares += float64(squares)
	}
}

// Merge adds the pixels that other has seen.
func (q *Quality) Merge(other Quality) {
	q.pixels += other.pixels
	q.squares += other.squares
	q.worst = max(q.worst, other.worst)
}

// PSNR returns the peak signal-to-noise ratio in decibels over all four
// channels. It is +Inf when nothing visible differs.
func (q Quality) PSNR() float64 {
	if q.squares == 0 {
		return math.Inf(1)
	}
	const peak = 255 * 255
	return 10 * math.Log10(peak*peak*4*float64(q.pixels)/q.squares)
}

// WorstError returns the largest error in any channel, from 0 to 255, rounded up.
func (q Quality) WorstError() int { return int((q.worst + 254) / 255) }
