package astc

import (
	"sync"

	"kirin/tilesets/astc/internal/format"
)

const (
	shardBits = 6
	slotBits  = 12
	slotMask  = 1<<slotBits - 1
	// shardLimit makes room for 196,608 blocks in all. The tallest tilesets of
	// real games have under 120,000 distinct ones.
	shardLimit = 3 << slotBits / 4
	chunkSize  = 64
)

// memo remembers the encodings of blocks. It is split so that workers seldom
// wait for one another. A Go map would move these large keys whenever it grew.
type memo [1 << shardBits]shard

// shard is a hash table whose entries never move.
type shard struct {
	mutex sync.Mutex
	// A slot is zero, or an entry's number plus one under four bits of its hash.
	slots  *[1 << slotBits]uint16
	chunks [shardLimit / chunkSize]*[chunkSize]memoEntry
	size   uint16
}

type memoEntry struct {
	texels texels
	block  format.Block
}

// shard returns the shard for a block's texels, and their hash within that shard.
func (m *memo) shard(src *texels) (*shard, uint16) {
	hash := src.hash()
	return &m[hash>>(64-shardBits)], uint16(hash >> (48 - shardBits))
}

// probe returns the source's entry, or else the free slot where it belongs.
func (s *shard) probe(src *texels, hash uint16) (*memoEntry, *uint16) {
	if s.slots == nil {
		s.slots = new([1 << slotBits]uint16)
	}
	for i := hash; ; i++ {
		slot := &s.slots[i&slotMask]
		if *slot == 0 {
			return nil, slot
		}
		if number := *slot&slotMask - 1; (*slot^hash)>>slotBits == 0 {
			if entry := &s.chunks[number/chunkSize][number%chunkSize]; entry.texels == *src {
				return entry, nil
			}
		}
	}
}

func (s *shard) find(src *texels, hash uint16) (format.Block, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if entry, _ := s.probe(src, hash); entry != nil {
		return entry.block, true
	}
	return format.Block{}, false
}

// add forgets the shard's blocks when it is full, which costs only time.
func (s *shard) add(src *texels, hash uint16, block format.Block) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.size == shardLimit {
		clear(s.slots[:])
		s.size = 0
	}
	entry, slot := s.probe(src, hash)
	if entry != nil {
		return // another worker was quicker
	}
	chunk := &s.chunks[s.size/chunkSize]
	if *chunk == nil {
		*chunk = new([chunkSize]memoEntry)
	}
	(*chunk)[s.size%chunkSize] = memoEntry{*src, block}
	s.size++
	*slot = hash&^slotMask | s.size
}
