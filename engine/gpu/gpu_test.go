//go:build gl && cgo

package gpu_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/engine/gpu"
	"kirin/tilesets/astc"
	"kirin/tilesets/astc/astctest"
)

func open(t *testing.T) *gpu.Context {
	t.Helper()
	c, err := gpu.Open()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	return c
}

func openWithASTC(t *testing.T) *gpu.Context {
	t.Helper()
	c := open(t)
	if !c.Info().ASTC {
		require.NotContains(t, c.Info().Renderer, "llvmpipe", "Mesa's software driver has ASTC")
		t.Skipf("%s has no ASTC", c.Info().Renderer)
	}
	return c
}

func TestInfo(t *testing.T) {
	info := open(t).Info()
	t.Logf("%+v", info)
	assert.NotEmpty(t, info.Renderer)
	assert.NotEmpty(t, info.Version)
	assert.GreaterOrEqual(t, info.MaxTextureSize, 1024)
}

func TestRGBAComesBackExactlyOnAnyGoroutine(t *testing.T) {
	contexts := []*gpu.Context{open(t), open(t)}
	var callers sync.WaitGroup
	for i, size := range [][2]int{{1, 1}, {3, 5}, {256, 96}, {33, 130}, {8, contexts[0].Info().MaxTextureSize}} {
		callers.Go(func() {
			want := make([]byte, 4*size[0]*size[1])
			_, _ = rand.NewChaCha8([32]byte{byte(i)}).Read(want)
			got, err := contexts[i%2].RoundTripRGBA(want, size[0], size[1])
			if assert.NoError(t, err) {
				assert.True(t, bytes.Equal(want, got), "size %v", size)
			}
		})
	}
	callers.Wait()
}

// sample returns the driver's pixels, having compared them with our decoder's.
func sample(t *testing.T, c *gpu.Context, blocks []byte, width, height int) []byte {
	t.Helper()
	got, err := c.RoundTripASTC(blocks, width, height)
	require.NoError(t, err)
	want := make([]byte, len(got))
	require.NoError(t, astc.Decode(want, blocks, width, height))
	astctest.RequireClose(t, want, got, 1)
	return got
}

func TestDriverDecodesOurBlocksAsWeDo(t *testing.T) {
	const width, height = 254, 1021
	art := astctest.Art(1, width, height)
	blocks, err := astc.Encode(t.Context(), art, width, height)
	require.NoError(t, err)
	astctest.RequireAlphaKept(t, art, sample(t, openWithASTC(t), blocks, width, height))
}

func TestDriverDecodesRandomBlocksAsWeDo(t *testing.T) {
	const side = 1024
	blocks := astctest.RandomBlocks(1, side*side/16)
	// Mesa does not check that a void extent's two reserved bits are set.
	for block := range slices.Chunk(blocks, astc.BlockBytes) {
		if block[0] == 0xFC && block[1]&1 == 1 {
			block[1] |= 0b1100
		}
	}
	sample(t, openWithASTC(t), blocks, side, side)
}

func TestRefusals(t *testing.T) {
	c := open(t)
	tall := c.Info().MaxTextureSize + 1
	_, err := c.RoundTripRGBA(make([]byte, 4*tall), 1, tall)
	require.ErrorIs(t, err, gpu.ErrTooLarge)
	_, err = c.RoundTripRGBA(make([]byte, 15), 2, 2)
	require.ErrorContains(t, err, "15 bytes")
	_, err = c.RoundTripRGBA(nil, 0, 0)
	require.Error(t, err)
	_, err = c.RoundTripASTC(make([]byte, 16), 5, 4)
	require.Error(t, err)

	other := open(t)
	require.NoError(t, c.Close())
	_, err = c.RoundTripRGBA(make([]byte, 4), 1, 1)
	require.ErrorIs(t, err, gpu.ErrClosed)
	_, err = other.RoundTripRGBA(make([]byte, 4), 1, 1)
	require.NoError(t, err, "closing one context leaves another usable")
}
