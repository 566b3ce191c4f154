package engine

import (
	"container/list"
	"fmt"

	"kirin/tilesets"
)

// MaxSlots is the most slots in an Atlas: 256 MiB of RGBA.
const MaxSlots = 1 << 16

// An Atlas decides which tiles, of any tilesets, a host keeps in its textures, and
// in which slot. It holds no pixels.
type Atlas struct {
	game  *Game
	form  tilesets.Form
	slots slots
	epoch uint32
}

// A Placement is the answer of Atlas.Place.
type Placement struct {
	Slot int32
	// Uploads is the number of tiles that came with the call, or that must fit.
	Uploads int
	// Epoch changes whenever a tile loses its slot.
	Epoch uint32
}

// OpenAtlas returns an empty atlas that grows to at most limit slots.
func (g *Game) OpenAtlas(form tilesets.Form, limit int) (*Atlas, error) {
	if limit < 1 || limit > MaxSlots {
		return nil, fmt.Errorf("%w: an atlas has 1 to %d slots, not %d", ErrArgument, MaxSlots, limit)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return nil, ErrClosed
	}
	a := &Atlas{game: g, form: form, slots: slots{limit: limit, byTile: map[tileKey]*list.Element{}}}
	g.atlases[a] = struct{}{}
	return a, nil
}

// Form returns the form in which Place hands tiles over.
func (a *Atlas) Form() tilesets.Form { return a.form }

// Close releases the atlas.
func (a *Atlas) Close() error {
	a.game.mu.Lock()
	defer a.game.mu.Unlock()
	delete(a.game.atlases, a)
	return nil
}

// Place returns a tile's slot. If it has none it is loaded, with the rest of a hinted
// variant where there is one: tile i of pixels then belongs in slots[i], unless
// that is -1. pixels must hold len(slots) tiles.
func (a *Atlas) Place(t *Tileset, tile int32, slots []int32, pixels []byte) (Placement, error) {
	if t.game != a.game {
		return Placement{}, fmt.Errorf("%w: the tileset is another game's", ErrArgument)
	}
	if tile < tilesets.FirstTile {
		return Placement{}, fmt.Errorf("%w: tile %d is an autotile", ErrArgument, tile)
	}
	if err := t.lock(); err != nil {
		return Placement{}, err
	}
	defer a.game.mu.Unlock()
	if _, open := a.game.atlases[a]; !open {
		return Placement{}, ErrClosed
	}

	key := tileKey{t.source, tile}
	if slot, ok := a.slots.find(key); ok {
		return Placement{Slot: slot, Epoch: a.epoch}, nil
	}
	ids, err := a.load(key, len(slots), pixels)
	if err != nil {
		return Placement{Uploads: len(ids)}, err
	}
	a.admit(t.source, ids, slots)
	slot, _ := a.slots.find(key)
	return Placement{Slot: slot, Uploads: len(ids), Epoch: a.epoch}, nil
}

// load reads the tile into pixels, alone or in its variant, and returns what it read.
func (a *Atlas) load(key tileKey, room int, pixels []byte) ([]int32, error) {
	s, tileBytes := key.source, a.form.TileBytes()
	if err := s.offers(a.form); err != nil {
		return nil, err
	}
	if variant := s.hinted(key.id, a.slots.limit); variant != nil {
		if room < variant.Len() {
			return variant.Tiles(), ErrTooSmall
		}
		// A hint serves once, or two maps that do not fit together would take turns.
		s.catalog.drop(variant)
		if s.readVariant(pixels[:variant.Len()*tileBytes], variant, a.form) {
			return variant.Tiles(), nil
		}
	}
	ids := []int32{key.id}
	if room < 1 {
		return ids, ErrTooSmall
	}
	return ids, s.readTiles(pixels[:tileBytes], ids, a.form)
}

// admit gives a slot to each tile that has none.
func (a *Atlas) admit(s *source, ids, slots []int32) {
	// Those that have one go to the back first, so that none makes room for another.
	for i, id := range ids {
		slots[i] = 0
		if _, resident := a.slots.find(tileKey{s, id}); resident {
			slots[i] = -1
		}
	}
	for i, id := range ids {
		if slots[i] < 0 {
			continue
		}
		var evicted bool
		if slots[i], evicted = a.slots.assign(tileKey{s, id}); evicted {
			a.epoch++
			a.game.tally.TilesEvicted++
		}
	}
}
