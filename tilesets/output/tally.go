package output

import (
	"maps"
	"sync"

	"kirin/tilesets"
)

// A Tally is the size of each file that a new index needs. The zero value is ready, and
// Keep is safe for concurrent use.
type Tally struct {
	mu    sync.Mutex
	sizes map[string]int
}

// Keep notes that the new index needs a file. It reports whether that is news.
func (t *Tally) Keep(name string, size int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.sizes == nil {
		t.sizes = map[string]int{}
	}
	_, known := t.sizes[name]
	t.sizes[name] = size
	return !known
}

// Total counts an index and its files. It forgets those that the index does not name,
// which an image that failed halfway has left.
func (t *Tally) Total(x *tilesets.Index, index []byte) (files int, bytes int64) {
	needed := fileNames(x)
	maps.DeleteFunc(t.sizes, func(name string, _ int) bool { return !needed[name] })
	for _, size := range t.sizes {
		bytes += int64(size)
	}
	return len(needed) + 1, bytes + int64(len(index))
}

func (t *Tally) needs(name string) bool {
	_, needed := t.sizes[name]
	return needed
}
