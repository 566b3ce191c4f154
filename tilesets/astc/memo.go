package astc

import (
	"sync"

	"kirin/tilesets/astc/internal/format"
)

const (
	memoShardBits = 6
	// memoShardLimit makes room for 196,608 blocks in all. The tallest tilesets
	// of real games have under 120,000 distinct ones.
	memoShardLimit = 3072
)

// memo remembers the encodings of blocks. It is split so that workers seldom
// wait for one another.
type memo [1 << memoShardBits]memoShard

type memoShard struct {
	mutex  sync.Mutex
	blocks map[format.Pixels]format.Block
}

func (m *memo) shard(pixels *format.Pixels) *memoShard {
	var hash uint64
	for i := 0; i < format.Texels; i += 2 {
		hash = (hash + uint64(pixels[i]) + uint64(pixels[i+1])<<32) * hashFactor
	}
	return &m[hash>>(64-memoShardBits)]
}

func (s *memoShard) find(pixels *format.Pixels) (format.Block, bool) {
	s.mutex.Lock()
	block, ok := s.blocks[*pixels]
	s.mutex.Unlock()
	return block, ok
}

// add forgets the shard's blocks when it is full, which costs only time.
func (s *memoShard) add(pixels *format.Pixels, block format.Block) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.blocks == nil {
		s.blocks = make(map[format.Pixels]format.Block)
	}
	if len(s.blocks) >= memoShardLimit {
		clear(s.blocks)
	}
	s.blocks[*pixels] = block
}
