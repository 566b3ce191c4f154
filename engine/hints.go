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
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return
	}
	if c := g.current(); c.err == nil {
		c.hint(c.index.Map(id))
	}
}

// HintTiles says that these tiles will be shown. The smallest variant that has
// them all is taken for the map's.
func (t *Tileset) HintTiles(ids []int32) error {
	if err := t.lock(); err != nil {
		return err
	}
	defer t.game.mu.Unlock()
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	autotiles, _ := slices.BinarySearch(ids, tilesets.FirstTile)
	if ids = ids[autotiles:]; len(ids) == 0 {
		return nil
	}
	var best *tilesets.Variant
	for _, v := range t.source.optimized.Variants() {
		if v.Len() >= len(ids) && (best == nil || v.Len() < best.Len()) && holdsAll(v, ids...) {
			best = v
		}
	}
	t.source.catalog.hint(best)
	return nil
}

func holdsAll(v *tilesets.Variant, ids ...int32) bool {
	tiles := v.Tiles()
	return !slices.ContainsFunc(ids, func(id int32) bool {
		_, found := slices.BinarySearch(tiles, id)
		return !found
	})
}

func (c *catalog) hint(v *tilesets.Variant) {
	if v != nil {
		c.drop(v)
		c.hints = append(c.hints[max(0, len(c.hints)+1-maxHints):], v)
	}
}

func (c *catalog) drop(v *tilesets.Variant) {
	c.hints = slices.DeleteFunc(c.hints, func(other *tilesets.Variant) bool { return other == v })
}

// hinted returns the newest hinted variant, of at most limit tiles, that holds the tile.
func (s *source) hinted(tile int32, limit int) *tilesets.Variant {
	// After optimizing again, the variants of an older catalog may be gone.
	if s.catalog != s.game.catalog || s.damage != nil {
		return nil
	}
	for _, v := range slices.Backward(s.catalog.hints) {
		if v.Tileset == s.optimized && v.Len() <= limit && holdsAll(v, tile) {
			return v
		}
	}
	return nil
}
