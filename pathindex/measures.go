package pathindex

import (
	"encoding/binary"
	"slices"
	"sync/atomic"
	"time"
)

// measures hold a size and a time for each entry that a listing was built with.
// Listing a folder on disk does not give them, so each is recorded when a file is
// asked about, and kept in the index file.
type measures struct {
	stored []byte // as in the index file, or empty
	// recorded takes the place of stored from the first change on.
	recorded atomic.Pointer[[]atomic.Int64]
}

const measureSize = 16

func appendMeasure(stored []byte, size int64, modified time.Time) []byte {
	var nanoseconds int64
	if !modified.IsZero() {
		nanoseconds = modified.UnixNano()
	}
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(stored, uint64(size)), uint64(nanoseconds))
}

// number returns the nth of the sizes and times, which alternate.
func (m *measures) number(n int) int64 {
	if recorded := m.recorded.Load(); recorded != nil && n < len(*recorded) {
		return (*recorded)[n].Load()
	} else if 8*n < len(m.stored) {
		return int64(binary.LittleEndian.Uint64(m.stored[8*n:]))
	}
	return int64(n%2 - 1) // no size, and no time
}

func (m *measures) at(i int) (size int64, modified time.Time) {
	if nanoseconds := m.number(2*i + 1); nanoseconds != 0 {
		modified = time.Unix(0, nanoseconds)
	}
	return m.number(2 * i), modified
}

// record sets the measures of entry i among count, and reports whether they changed.
func (m *measures) record(i, count int, size, nanoseconds int64) bool {
	if i >= count || m.number(2*i) == size && m.number(2*i+1) == nanoseconds {
		return false
	}
	if m.recorded.Load() == nil {
		numbers := make([]atomic.Int64, 2*count)
		for n := range numbers {
			numbers[n].Store(m.number(n))
		}
		m.recorded.CompareAndSwap(nil, &numbers)
	}
	numbers := *m.recorded.Load()
	numbers[2*i].Store(size)
	numbers[2*i+1].Store(nanoseconds)
	return true
}

// bytes returns the measures as the index file has them.
func (m *measures) bytes() []byte {
	recorded := m.recorded.Load()
	if recorded == nil {
		return m.stored
	}
	stored := slices.Grow([]byte(nil), 8*len(*recorded))
	for n := range *recorded {
		stored = binary.LittleEndian.AppendUint64(stored, uint64(m.number(n)))
	}
	return stored
}
