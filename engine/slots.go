package engine

import (
	"cmp"
	"container/list"
	"slices"

	"kirin/tilesets/store"
)

type tileKey struct {
	image *store.Image
	id    int32
}

type slot struct {
	number int32
	holds  tileKey
	asked  uint64 // when, by the clock of its slots
	closed bool   // no tileset has its image open
}

func slotAt(e *list.Element) *slot { return e.Value.(*slot) }

// inOrder puts the tiles of closed tilesets first, and then those asked for longest ago.
// The former go by their slots, so that the host can upload a map's tiles as one block.
func inOrder(a, b *list.Element) int {
	s, other := slotAt(a), slotAt(b)
	switch {
	case s.closed && other.closed:
		return cmp.Compare(s.number, other.number)
	case s.closed:
		return -1
	case other.closed:
		return 1
	}
	return cmp.Compare(s.asked, other.asked)
}

// slots is the table of which tile has which slot, and the order in which they give way.
type slots struct {
	limit  int
	byTile map[tileKey]*list.Element
	order  list.List // of *slot; the front gives way first
	clock  uint64
}

func (s *slots) len() int { return s.order.Len() }

// find returns a tile's slot, which is then the last to give way.
func (s *slots) find(key tileKey) (int32, bool) {
	e := s.byTile[key]
	if e == nil {
		return 0, false
	}
	return s.touch(e), true
}

func (s *slots) touch(e *list.Element) int32 {
	s.order.MoveToBack(e)
	s.clock++
	slotAt(e).asked = s.clock
	return slotAt(e).number
}

// assign gives a slot to a tile that has none. It takes that of a closed tileset
// before it grows, so the host's textures stay as small as what is in use.
func (s *slots) assign(key tileKey) (number int32, evicted bool) {
	e := s.order.Front()
	if evicted = e != nil && (s.len() == s.limit || slotAt(e).closed); evicted {
		delete(s.byTile, slotAt(e).holds)
	} else {
		e = s.order.PushBack(&slot{number: int32(s.len())})
	}
	slotAt(e).holds, slotAt(e).closed = key, false
	s.byTile[key] = e
	return s.touch(e), evicted
}

// reorder moves the tiles of a tileset that has been closed or opened again to their
// places. They are kept, since games close and reopen a tileset at every transfer.
func (s *slots) reorder(changed *store.Image, closed bool) {
	var moved, others []*list.Element
	for e := s.order.Front(); e != nil; e = e.Next() {
		if slotAt(e).holds.image == changed {
			slotAt(e).closed = closed
			moved = append(moved, e)
		} else {
			others = append(others, e)
		}
	}
	slices.SortFunc(moved, inOrder)
	for _, e := range moved {
		if at, _ := slices.BinarySearchFunc(others, e, inOrder); at < len(others) {
			s.order.MoveBefore(e, others[at])
		} else {
			s.order.MoveToBack(e)
		}
	}
}
