// Package astctest makes inputs for tests of the ASTC codec, and checks results.
// What it makes depends only on the seed.
package astctest

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// Art returns RGBA pixels whose 4x4 blocks are of every kind that tile art has:
// few colours or many, close or far apart, doubled or not, grey or coloured, and
// opaque, cut out or translucent.
func Art(seed uint64, width, height int) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	rgba := make([]byte, 4*width*height)
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			palette := randomPalette(random)
			var picks [16]int
			for i := range picks {
				picks[i] = random.IntN(len(palette))
			}
			scale := 1 + random.IntN(2)
			for y := range min(4, height-top) {
				for x := range min(4, width-left) {
					copy(rgba[4*((top+y)*width+left+x):], palette[picks[y/scale*4+x/scale]][:])
				}
			}
		}
	}
	return rgba
}

func randomPalette(random *rand.Rand) [][4]byte {
	pick := func(choices ...int) int { return choices[random.IntN(len(choices))] }
	palette := make([][4]byte, pick(1, 2, 3, 3, 4, 5, 8, 32))
	base := [3]int{random.IntN(256), random.IntN(256), random.IntN(256)}
	shading, noise, grey := pick(1, 16, 128), pick(1, 4, 16, 256), random.IntN(8) == 0
	alphaKind, level := random.IntN(8), random.IntN(256)
	for i := range palette {
		shade := random.IntN(shading) - shading/2
		for c := range base {
			palette[i][c] = byte(min(max(base[c]+shade+random.IntN(noise)-noise/2, 0), 255))
		}
		if grey {
			palette[i][1], palette[i][2] = palette[i][0], palette[i][0]
		}
		some := random.IntN(256)
		alphas := [...]int{255, 255, pick(0, 255, 255), pick(0, 255, some), pick(0, some), pick(255, some), pick(0, 1, 254, 255, 255), level}
		palette[i][3] = byte(alphas[alphaKind])
	}
	return palette
}

// RandomBlocks returns count blocks of random bits. Nearly all such blocks are
// illegal, so most are steered to small weight grids and some to void extents.
func RandomBlocks(seed uint64, count int) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	blocks := make([]byte, 0, 16*count)
	for range count {
		low := random.Uint64()
		switch kind := random.IntN(16); {
		case kind == 0:
			low = low&^0x1FF | 0x1FC
		case kind < 8:
			low &^= 0x18C // four weights across
		case kind < 14:
			low |= 0x10C // two or three across
		}
		blocks = binary.LittleEndian.AppendUint64(blocks, low)
		blocks = binary.LittleEndian.AppendUint64(blocks, random.Uint64())
	}
	return blocks
}

// RequireClose fails if any channel differs by more than tolerance.
func RequireClose(tb testing.TB, want, got []byte, tolerance int) {
	tb.Helper()
	require.Len(tb, got, len(want))
	for i := range want {
		if difference := int(want[i]) - int(got[i]); max(difference, -difference) > tolerance {
			tb.Fatalf("pixel %d is %v, want %v", i/4, got[i&^3:][:4], want[i&^3:][:4])
		}
	}
}

// RequireAlphaKept fails if a fully transparent or opaque pixel is no longer so.
func RequireAlphaKept(tb testing.TB, original, decoded []byte) {
	tb.Helper()
	require.Len(tb, decoded, len(original))
	for i := 3; i < len(original); i += 4 {
		if alpha := original[i]; (alpha == 0 || alpha == 255) && decoded[i] != alpha {
			tb.Fatalf("pixel %d has alpha %d, want %d", i/4, decoded[i], alpha)
		}
	}
}
