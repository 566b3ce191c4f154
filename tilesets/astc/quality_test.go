package astc_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"kirin/tilesets/astc"
)

func TestQuality(t *testing.T) {
	var q astc.Quality
	q.Add([]byte{9, 9, 9, 0, 1, 2, 3, 255}, []byte{200, 0, 0, 0, 1, 2, 3, 255})
	assert.True(t, math.IsInf(q.PSNR(), 1), "hidden colour does not count")
	assert.Zero(t, q.WorstError())

	// At a fifth of full opacity an error of 50 counts as 10. Alpha counts in full.
	var other astc.Quality
	other.Add([]byte{100, 0, 0, 51, 0, 0, 0, 255}, []byte{150, 0, 0, 55, 0, 3, 0, 255})
	q.Merge(other)
	assert.Equal(t, 10, q.WorstError())
	assert.InDelta(t, 10*math.Log10(255*255*16/(100.0+16+9)), q.PSNR(), 1e-9)
}
