package engine

import (
	"slices"
	"strings"

	"kirin/tilesets"
	"kirin/tilesets/mapdata"
)

// Scripts load a tileset by name, with no word of the map. A hint is a guess at the
// variant that will be wanted, so that its tiles come in one read. A wrong guess, or
// none, only means that they come one by one.

// maxHints is well above the number of maps that a game has connected at once.
const maxHints = 16

// HintFile says that the game has opened a file, which may be a map.
func (g *Game) HintFile(path string) {
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	id, ok := mapdata.MapID(name)
	if !ok {
		return
	}
	c := g.currentCatalog()
	g.hint(c, c.index.Map(id))
}

// HintTiles says that these tiles will be shown. The smallest variant that has
// them all is taken for the map's.
func (t *Tileset) HintTiles(ids []int32) error {
	if t.catalog == nil {
		return t.use(func() error { return nil })
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	autotiles, _ := slices.BinarySearch(ids, tilesets.FirstTile)
	ids = ids[autotiles:]
	var best *tilesets.Variant
	for _, tileset := range t.catalog.index.Tilesets() {
		for _, v := range tileset.Variants() {
			if t.isImageOf(v) && len(ids) > 0 && v.Len() >= len(ids) && (best == nil || v.Len() < best.Len()) && holdsAll(v, ids...) {
				best = v
			}
		}
	}
	return t.use(func() error {
		t.game.hint(t.catalog, best)
		return nil
	})
}

func (t *Tileset) isImageOf(v *tilesets.Variant) bool {
	return v.Tileset.Image == t.image.Content && v.Tileset.Digest == t.image.File.Digest
}

func holdsAll(v *tilesets.Variant, ids ...int32) bool {
	tiles := v.Tiles()
	return !slices.ContainsFunc(ids, func(id int32) bool {
		_, found := slices.BinarySearch(tiles, id)
		return !found
	})
}

func (g *Game) hint(c *catalog, v *tilesets.Variant) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v != nil {
		c.drop(v)
		c.hints = append(c.hints[max(0, len(c.hints)+1-maxHints):], v)
	}
}

func (c *catalog) drop(v *tilesets.Variant) {
	c.hints = slices.DeleteFunc(c.hints, func(other *tilesets.Variant) bool { return other == v })
}

// takeHint returns the newest hinted variant, of at most limit tiles, that holds the
// tile. If there is room to load it, it is no longer hinted: a hint serves once, or two
// maps that do not fit together would take turns.
func (t *Tileset) takeHint(tile int32, limit, room int) *tilesets.Variant {
	// After optimizing again, the variants of an older catalog may be gone.
	if t.catalog == nil || t.catalog != t.game.catalog.Load() || t.image.Damage() != nil {
		return nil
	}
	t.game.mu.Lock()
	defer t.game.mu.Unlock()
	for _, v := range slices.Backward(t.catalog.hints) {
		if t.isImageOf(v) && v.Len() <= limit && holdsAll(v, tile) {
			if v.Len() <= room {
				t.catalog.drop(v)
			}
			return v
		}
	}
	return nil
}
