package engine

import (
	"container/list"
	"fmt"

	"kirin/tilesets"
)

// MaxSlots is the most slots in a SlotPool: 256 MiB of RGBA.
const MaxSlots = 1 << 16

// A SlotPool decides which tiles, of any tilesets, a host keeps in its textures, and
// in which slot. It holds no pixels.
type SlotPool struct {
	game  *Game
	form  tilesets.Form
	slots slots
	epoch uint32
}

// A Placement is the answer of SlotPool.Place.
type Placement struct {
	Slot int32
	// Uploads is the number of tiles that came with the call, or that must fit.
	Uploads int
	// Epoch changes whenever a tile loses its slot.
	Epoch uint32
}

// OpenPool returns an empty pool that grows to at most limit slots.
func (g *Game) OpenPool(form tilesets.Form, limit int) (*SlotPool, error) {
	if limit < 1 || limit > MaxSlots {
		return nil, fmt.Errorf("%w: an atlas has 1 to %d slots, not %d", ErrArgument, MaxSlots, limit)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed.Load() {
		return nil, ErrClosed
	}
	p := &SlotPool{game: g, form: form, slots: slots{limit: limit, byTile: map[tileKey]*list.Element{}}}
	g.pools[p] = struct{}{}
	return p, nil
}

// Form returns the form in which Place hands tiles over.
func (p *SlotPool) Form() tilesets.Form { return p.form }

// Close releases the pool.
func (p *SlotPool) Close() error {
	p.game.mu.Lock()
	defer p.game.mu.Unlock()
	delete(p.game.pools, p)
	return nil
}

// Place returns a tile's slot. If it has none it is loaded, with the rest of a hinted
// variant where there is one: tile i of pixels then belongs in slots[i], unless
// that is -1. pixels must hold len(slots) tiles.
func (p *SlotPool) Place(t *Tileset, tile int32, slots []int32, pixels []byte) (placed Placement, err error) {
	if t.game != p.game {
		return Placement{}, fmt.Errorf("%w: the tileset is another game's", ErrArgument)
	}
	if tile < tilesets.FirstTile {
		return Placement{}, fmt.Errorf("%w: tile %d is an autotile", ErrArgument, tile)
	}
	err = t.use(func() (err error) {
		var resident bool
		if placed, resident, err = p.admit(t, tile, nil, nil); err != nil || resident {
			return err
		}
		ids, err := p.load(t, tile, len(slots), pixels)
		if err != nil {
			placed.Uploads = len(ids)
			return err
		}
		placed, _, err = p.admit(t, tile, ids, slots)
		return err
	})
	return placed, err
}

// load reads the tile into pixels, alone or in its variant, and returns what it read.
func (p *SlotPool) load(t *Tileset, tile int32, room int, pixels []byte) ([]int32, error) {
	if err := offers(t.Encoding, p.form, t.path); err != nil {
		return nil, err
	}
	if variant := t.takeHint(tile, p.slots.limit, room); variant != nil {
		if room < variant.Len() {
			return variant.Tiles(), ErrTooSmall
		}
		err := variant.File().Decode(pixels, p.form)
		if err == nil {
			p.game.tally.variantsLoaded.Add(1)
			return variant.Tiles(), nil
		}
		t.image.NoteDamage(err) // its tiles can still come one by one
	}
	if room < 1 {
		return []int32{tile}, ErrTooSmall
	}
	return []int32{tile}, t.image.ReadTiles(pixels, []int32{int32(tilesets.TileNumber(tile))}, p.form)
}

// admit gives a slot to each of ids that has none, and then looks for the tile's. If the
// tile has one already, as when another thread placed it during the read, it admits none.
func (p *SlotPool) admit(t *Tileset, tile int32, ids, slots []int32) (_ Placement, resident bool, _ error) {
	p.game.mu.Lock()
	defer p.game.mu.Unlock()
	if _, open := p.game.pools[p]; !open {
		return Placement{}, false, ErrClosed
	}
	if slot, resident := p.slots.find(tileKey{t.image, tile}); resident {
		return Placement{Slot: slot, Epoch: p.epoch}, true, nil
	}
	// Those that have one go to the back first, so that none makes room for another.
	for i, id := range ids {
		slots[i] = 0
		if _, resident := p.slots.find(tileKey{t.image, id}); resident {
			slots[i] = -1
		}
	}
	for i, id := range ids {
		if slots[i] < 0 {
			continue
		}
		var evicted bool
		if slots[i], evicted = p.slots.assign(tileKey{t.image, id}); evicted {
			p.epoch++
			p.game.tally.tilesEvicted.Add(1)
		}
	}
	slot, resident := p.slots.find(tileKey{t.image, tile})
	return Placement{Slot: slot, Uploads: len(ids), Epoch: p.epoch}, resident, nil
}
