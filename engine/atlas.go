package engine

import (
	"errors"
	"fmt"
	"io/fs"

	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/store"
)

// A MapAtlas is the tiles of one map as a picture, eight to a row in order of id.
type MapAtlas struct {
	tilesets.Atlas
	Variant *tilesets.Variant
	edited  bool // the map has other tiles by now
}

// ReadMap returns a map's atlas for a host, or ErrNotOptimized. The map may have been
// edited since, as long as it still has the same image.
func (g *Game) ReadMap(id int, form tilesets.Form) (MapAtlas, error) {
	c := g.currentCatalog()
	if g.closed.Load() {
		return MapAtlas{}, ErrClosed
	} else if errors.Is(c.err, fs.ErrNotExist) || c.err == nil && c.index.Map(id) == nil {
		return MapAtlas{}, fmt.Errorf("map %d: %w", id, ErrNotOptimized)
	}
	atlas, err := g.readMap(c, id, form)
	if err != nil {
		return MapAtlas{}, g.declined(err)
	}
	g.tally.variantsLoaded.Add(1)
	return atlas, nil
}

// CurrentAtlas returns a map's atlas for its author. The error says why there is none
// that is up to date.
func (g *Game) CurrentAtlas(id int) (MapAtlas, error) {
	atlas, err := g.readMap(g.currentCatalog(), id, tilesets.RGBA)
	if atlas.edited || errors.Is(err, store.ErrStale) {
		return MapAtlas{}, fmt.Errorf("%s has no current atlas: it or its tileset is stale; optimize again", mapdata.MapPath(id))
	}
	return atlas, err
}

func (g *Game) readMap(c *catalog, id int, form tilesets.Form) (MapAtlas, error) {
	variant, path, edited, err := audit.MapVariant(g.Index.FS(), c.index, id)
	switch {
	case errors.Is(err, ErrNotGame):
		return MapAtlas{}, err
	case errors.Is(c.err, fs.ErrNotExist):
		return MapAtlas{}, audit.ErrNotOptimized
	case c.err != nil:
		return MapAtlas{}, c.err
	case err != nil:
		return MapAtlas{}, err
	}
	if image, err := g.findImage(c, path); err != nil {
		return MapAtlas{}, err
	} else if image.Content != variant.Tileset.Image {
		return MapAtlas{}, fmt.Errorf("%s: %w", path, store.ErrStale)
	}
	if err := offers(variant.Tileset.Encoding, form, path); err != nil {
		return MapAtlas{}, err
	}
	atlas, err := variant.Atlas(form)
	return MapAtlas{atlas, variant, edited}, err
}

// Variants returns the variant of every map, each once.
func (g *Game) Variants() []*tilesets.Variant { return g.currentCatalog().index.Variants() }
