package engine

import "container/list"

type tileKey struct {
	source *source
	id     int32
}

type slot struct {
	number int32
	holds  tileKey
}

// slots is the table of which tile has which slot, and the order in which they give way.
type slots struct {
	limit  int
	byTile map[tileKey]*list.Element
	order  list.List // of *slot; the front gives way first
}

func (s *slots) len() int { return s.order.Len() }

// find returns a tile's slot, which is then the last to give way.
func (s *slots) find(key tileKey) (int32, bool) {
	e := s.byTile[key]
	if e == nil {
		return 0, false
	}
	s.order.MoveToBack(e)
	return e.Value.(*slot).number, true
}

// assign gives a slot to a tile that has none. It takes that of a closed tileset
// before it grows, so the host's textures stay as small as what is in use.
func (s *slots) assign(key tileKey) (number int32, evicted bool) {
	e := s.order.Front()
	if evicted = e != nil && (s.len() == s.limit || e.Value.(*slot).holds.source.users == 0); evicted {
		delete(s.byTile, e.Value.(*slot).holds)
		s.order.MoveToBack(e)
	} else {
		e = s.order.PushBack(&slot{number: int32(s.len())})
	}
	e.Value.(*slot).holds = key
	s.byTile[key] = e
	return e.Value.(*slot).number, evicted
}

// retire makes a closed tileset's tiles the first to give way. Until they do they
// stay, since games close and reopen a tileset at every transfer.
func (s *slots) retire(closed *source) {
	for e := s.order.Front(); e != nil; {
		next := e.Next()
		if e.Value.(*slot).holds.source == closed {
			s.order.MoveToFront(e)
		}
		e = next
	}
}
