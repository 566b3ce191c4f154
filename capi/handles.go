package main

import (
	"errors"
	"io"
	"maps"
	"math"
	"sync"
	"sync/atomic"
)

// handles holds all that a host has open.
var handles table

type entry struct {
	value io.Closer
	game  int32 // 0 for a game itself
}

// A table is replaced whole at each change, so that a lookup takes no lock.
type table struct {
	entries atomic.Pointer[map[int32]entry]
	mu      sync.Mutex
	last    int32
}

func (t *table) all() map[int32]entry {
	if entries := t.entries.Load(); entries != nil {
		return *entries
	}
	return nil
}

func (t *table) get(id int32) any {
	return t.all()[id].value
}

// add gives the value a handle that ends with the game's. It closes a value that it refuses.
func (t *table) add(value io.Closer, game int32) (id int32, err error) {
	defer func() {
		if err != nil {
			_ = value.Close() // the refusal is the error that counts
		}
	}()
	t.mu.Lock()
	defer t.mu.Unlock()
	if game != 0 && t.get(game) == nil {
		return 0, errBadHandle
	}
	if t.last == math.MaxInt32 {
		return 0, errors.New("no handles are left")
	}
	t.last++
	entries := map[int32]entry{t.last: {value, game}}
	maps.Copy(entries, t.all())
	t.entries.Store(&entries)
	return t.last, nil
}

// remove ends a handle, and those opened from it. Of several callers, one gets true.
func (t *table) remove(id int32) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.get(id) == nil {
		return false
	}
	entries := maps.Clone(t.all())
	maps.DeleteFunc(entries, func(other int32, e entry) bool { return other == id || e.game == id })
	t.entries.Store(&entries)
	return true
}
