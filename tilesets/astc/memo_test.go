package astc

import (
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/tilesets/astc/internal/format"
)

func TestAFullShardForgetsButNeverMisremembers(t *testing.T) {
	var s shard
	const count = 2*shardLimit + 100
	// So few hashes make long runs of slots, and one that wraps around.
	hash := func(i uint64) uint16 { return uint16(i%61*1103 + slotMask) }
	for i := range uint64(count) {
		s.add(&texels{7: i}, hash(i), format.Block{Low: i})
		s.add(&texels{7: i}, hash(i), format.Block{Low: i})
	}
	for i := range uint64(count) {
		block, known := s.find(&texels{7: i}, hash(i))
		if known {
			require.Equal(t, i, block.Low)
		} else {
			require.Less(t, i, uint64(count-100), "recent blocks are kept")
		}
	}
	require.LessOrEqual(t, int(s.size), shardLimit)
}
