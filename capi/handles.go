//go:build cgo

package main

import (
	"errors"
	"io"
	"math"
	"sync"
	"sync/atomic"
)

// handles holds all that a host has open.
var handles table

type entry struct {
	value io.Closer
	id    int32
	game  int32 // 0 for a game itself
}

// slots has a length that is a power of two. A handle's low bits are its slot.
type slots []atomic.Pointer[entry]

func (s slots) of(id int32) *atomic.Pointer[entry] { return &s[int(id)&(len(s)-1)] }

// A table finds a handle without a lock, a hash or a search: it gives out only
// numbers whose slot is free.
type table struct {
	slots atomic.Pointer[slots]

	mu    sync.Mutex
	last  int32
	count int
}

// get returns a handle's value, or nil.
func (t *table) get(id int32) io.Closer {
	if s := t.slots.Load(); s != nil {
		if e := s.of(id).Load(); e != nil && e.id == id {
			return e.value
		}
	}
	return nil
}

// add gives the value a handle that ends with the game's.
func (t *table) add(value io.Closer, game int32) (int32, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if game != 0 && t.get(game) == nil {
		return 0, errBadHandle
	}
	s := t.withRoom()
	for t.last < math.MaxInt32 {
		t.last++
		if s.of(t.last).CompareAndSwap(nil, &entry{value, t.last, game}) {
			t.count++
			return t.last, nil
		}
	}
	return 0, errors.New("no handles are left")
}

// withRoom returns slots of which at least half are free. Handles that have
// slots of their own still do when there are twice as many.
func (t *table) withRoom() slots {
	var old slots
	if s := t.slots.Load(); s != nil {
		old = *s
	}
	if 2*t.count < len(old) {
		return old
	}
	grown := make(slots, max(16, 2*len(old)))
	for i := range old {
		if e := old[i].Load(); e != nil {
			grown.of(e.id).Store(e)
		}
	}
	t.slots.Store(&grown)
	return grown
}

// remove ends a handle, and those opened from it. Of several callers, one gets true.
func (t *table) remove(id int32) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.get(id) == nil {
		return false
	}
	s := *t.slots.Load()
	t.count--
	if isGame := s.of(id).Swap(nil).game == 0; isGame {
		for i := range s {
			if e := s[i].Load(); e != nil && e.game == id {
				s[i].Store(nil)
				t.count--
			}
		}
	}
	return true
}
