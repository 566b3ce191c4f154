package astc_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/tilesets/astc"
	"kirin/tilesets/astc/astctest"
)

func block(low, high uint64) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, low), high)
}

func TestDecodeSpelledOutBlock(t *testing.T) {
	// Mode 0x042 is a 4x4 grid of two-bit weights. Endpoint mode 8 follows, then
	// red 10 to 100, green 20 to 200, and blue 30 to 240.
	const header = 0x042 | 8<<13
	const values uint64 = 10 | 100<<8 | 20<<16 | 200<<24 | 30<<32 | 240<<40
	// Each row has weights 0, 1, 2, 3, with their bits reversed from the top.
	const weights = 0x27272727 << 32
	row := []byte{10, 20, 30, 255, 40, 79, 99, 255, 70, 141, 171, 255, 100, 200, 240, 255}
	assert.Equal(t, bytes.Repeat(row, 4), decode(t, block(header|values&(1<<47-1)<<17, weights|values>>47), 4, 4))
}

func TestIllegalBlocksAreMagenta(t *testing.T) {
	for name, low := range map[string]uint64{
		"reserved mode":                    0,
		"grid wider than the block":        0x0C2,
		"under 24 bits of weights":         0x041,
		"over 96 bits of weights":          0x642,
		"two planes and four partitions":   0x441 | 3<<11,
		"over 18 endpoint values":          0x042 | 2<<11 | 12<<25,
		"too few bits for the endpoints":   0x253 | 1<<11 | 12<<25,
		"HDR endpoints":                    0x042 | 11<<13,
		"HDR void extent":                  0xFFFF_FFFF_FFFF_FFFC,
		"void extent's reserved bit clear": 0xFFFF_FFFF_FFFF_F9FC,
		"empty void extent":                0xDFC,
	} {
		assert.Equal(t, bytes.Repeat([]byte{255, 0, 255, 255}, 16), decode(t, block(low, 0), 4, 4), name)
	}
}

// These are the first blocks of TestWeDecodeRandomBlocksAsAstcencDoes, so the
// hash holds its result where astcenc is not installed.
func TestDecodeRandomBlocks(t *testing.T) {
	const side = 1024
	rgba := decode(t, astctest.RandomBlocks(2, side*side/16), side, side)
	assert.Equal(t, "f44c4f28e0e35583988766a97a77ee2fc9dabad1df01a1641936111532d1ccb8", fmt.Sprintf("%x", sha256.Sum256(rgba)))
}

func TestDecodeDoesNotAllocate(t *testing.T) {
	blocks, rgba := astctest.RandomBlocks(3, 64), make([]byte, 32*32*4)
	assert.Zero(t, testing.AllocsPerRun(5, func() { _ = astc.Decode(rgba, blocks, 32, 32) }))
}

// Any bytes decode, and a block's pixels depend neither on the blocks before it
// nor on being cut by the image's edge.
func FuzzDecode(f *testing.F) {
	for seed := range slices.Chunk(astctest.RandomBlocks(4, 64), 2*astc.BlockBytes) {
		f.Add(seed, seed[5])
	}
	f.Add(column(4, 8).encode(f), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, cut uint8) {
		count := len(data) / astc.BlockBytes
		if count == 0 {
			return
		}
		width, height := 4-int(cut%4), 4*count-int(cut/4%4)
		together := decode(t, data[:count*astc.BlockBytes], width, height)
		for y := range height {
			alone := decode(t, data[y/4*astc.BlockBytes:][:astc.BlockBytes], 4, 4)
			require.Equal(t, alone[y%4*16:][:4*width], together[4*width*y:][:4*width])
		}
	})
}
