package astc_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/tilesets/astc"
	"kirin/tilesets/astc/astctest"
)

func art(seed uint64, width, height int) picture {
	return picture{astctest.Art(seed, width, height), width, height}
}

// column returns count blocks of art, each of them 64 bytes in a row.
func column(seed uint64, count int) picture { return art(seed, 4, 4*count) }

// The hash changes with any change to the search. It must not change with the
// architecture: run this test on each.
func TestOutputIsTheSameEverywhere(t *testing.T) {
	p := art(1, 512, 512)
	blocks := p.encode(t)
	assert.Equal(t, "54c8607beba6270b180728fd02d77a8504f16875d7a3d073f3da23b07a70ca15", fmt.Sprintf("%x", sha256.Sum256(blocks)))
	assert.Greater(t, p.quality(t, blocks).PSNR(), 38.0)
}

func TestTransparentAndOpaqueAreKept(t *testing.T) {
	p := column(4, 50_000)
	astctest.RequireAlphaKept(t, p.rgba, decode(t, p.encode(t), p.width, p.height))
}

func TestOneOrTwoColoursAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	p := picture{width: 4, height: 4 * 2000}
	for range p.height / 4 {
		var colours [2][4]byte
		for i := range 8 {
			colours[i/4][i%4] = byte(random.IntN(256))
		}
		colours[1][3] = []byte{0, 255, colours[1][3]}[random.IntN(3)]
		count := 1 + random.IntN(2)
		for range 16 {
			p.rgba = append(p.rgba, colours[random.IntN(count)][:]...)
		}
	}
	assert.Zero(t, p.quality(t, p.encode(t)).WorstError())
}

// An average over an image would hide one block that went badly wrong.
func TestNoBlockIsWorseThanItsMeanColour(t *testing.T) {
	const count = 50_000
	p := column(6, count)
	for block := range slices.Chunk(p.rgba, 64) {
		// One alpha for all that is visible: nothing but colour needs the bits.
		level := max(block[3], block[63], 1)
		for pixel := range slices.Chunk(block, 4) {
			pixel[3] = min(pixel[3], 1) * level
		}
	}
	decoded := decode(t, p.encode(t), p.width, p.height)
	for i := range count {
		block := p.rgba[64*i:][:64]
		var ours, flat astc.Quality
		ours.Add(block, decoded[64*i:][:64])
		flat.Add(block, meanColour(block))
		// Above 50 dB the error is about one level, which rounding may cause.
		require.GreaterOrEqual(t, ours.PSNR(), min(flat.PSNR()-0.5, 50), "block %v", block)
	}
}

// meanColour gives every pixel the mean of the visible colour, with its own alpha.
func meanColour(rgba []byte) []byte {
	var sum [3]int
	total := 1
	for pixel := range slices.Chunk(rgba, 4) {
		mass := int(pixel[3]) * int(pixel[3])
		total += mass
		for c := range sum {
			sum[c] += mass * int(pixel[c])
		}
	}
	flat := bytes.Clone(rgba)
	for pixel := range slices.Chunk(flat, 4) {
		for c := range sum {
			pixel[c] = byte((sum[c] + total/2) / total)
		}
	}
	return flat
}

func TestABlockDependsOnlyOnWhatIsVisibleInIt(t *testing.T) {
	const count = 3000
	p := column(7, count)
	together := p.encode(t)
	for pixel := range slices.Chunk(p.rgba, 4) {
		if pixel[3] == 0 {
			pixel[0], pixel[1] = ^pixel[0], pixel[2]
		}
	}
	for i := count - 1; i >= 0; i-- {
		require.Equal(t, together[16*i:][:16], p.rows(4*i, 4).encode(t), "block %d", i)
	}
}

func TestAnEncoderSharedByBandsGivesTheSameBlocks(t *testing.T) {
	band := art(8, 64, 96)
	want := band.encode(t)
	var encoder astc.Encoder
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			got := make([]byte, len(want))
			if assert.NoError(t, encoder.Encode(t.Context(), got, band.rgba, band.width, band.height)) {
				assert.Equal(t, want, got)
			}
		})
	}
	callers.Wait()
}

func TestEverySmallSize(t *testing.T) {
	for width := range 10 {
		for height := range 10 {
			p := picture{make([]byte, 4*width*height), width, height}
			for i := range width * height {
				if (i%width*3+i/width*5)%7 < 3 {
					copy(p.rgba[4*i:], []byte{10, 200, 30, 255})
				}
			}
			blocks := p.encode(t)
			require.Len(t, blocks, astc.EncodedSize(width, height))
			require.Equal(t, p.rgba, decode(t, blocks, width, height), "%dx%d", width, height)
		}
	}
}

func TestHiddenColourBecomesTheTransparentBlock(t *testing.T) {
	p := picture{bytes.Repeat([]byte{1, 2, 3, 0}, 16), 4, 4}
	assert.Equal(t, astc.Transparent[:], p.encode(t))
	assert.Equal(t, make([]byte, 64), decode(t, astc.Transparent[:], 4, 4))
}

func TestEncodeStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := art(9, 256, 256)
	_, err := astc.Encode(ctx, p.rgba, p.width, p.height)
	require.ErrorIs(t, err, context.Canceled)
}

func TestWrongSizesAreRefused(t *testing.T) {
	pixels, blocks := make([]byte, 64), make([]byte, 16)
	for _, size := range [][2]int{{4, 5}, {8, 4}, {-4, -4}, {0, 4}, {1 << 30, 1 << 30}, {1<<16 + 4, 1 << 16}} {
		_, err := astc.Encode(t.Context(), pixels, size[0], size[1])
		require.Error(t, err, size)
		require.Error(t, astc.Decode(pixels, blocks, size[0], size[1]), size)
		require.Error(t, astc.WriteFile(new(bytes.Buffer), blocks, size[0], size[1]), size)
	}
	require.EqualError(t, astc.Decode(pixels, blocks[:15], 4, 4), "astc: a 4x4 image has 16 bytes of blocks, not 15")
	require.Error(t, new(astc.Encoder).Encode(t.Context(), make([]byte, 17), pixels, 4, 4))
}

func FuzzEncode(f *testing.F) {
	for block := range slices.Chunk(column(10, 32).rgba, 64) {
		f.Add(block)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p := picture{make([]byte, 64), 4, 4}
		copy(p.rgba, data)
		astctest.RequireAlphaKept(t, p.rgba, decode(t, p.encode(t), 4, 4))
	})
}
