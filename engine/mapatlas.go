package engine

import (
	"fmt"

	"kirin/tilesets"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/optimizer"
)

// A MapAtlas is the tiles of one map, eight to a row in order of id.
type MapAtlas struct {
	Tiles  []int32
	Height int
	Pixels []byte
}

// ReadMap returns a map's atlas, or ErrNotOptimized. The map may have been edited
// since, as long as it still has the same image.
func (g *Game) ReadMap(id int, form tilesets.Form) (MapAtlas, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return MapAtlas{}, ErrClosed
	}
	c := g.current()
	if c.err != nil {
		return MapAtlas{}, g.noIndex(c.err)
	}
	variant := c.index.Map(id)
	if variant == nil {
		return MapAtlas{}, fmt.Errorf("map %d: %w", id, ErrNotOptimized)
	}
	path, err := optimizer.CurrentImage(g.Index.FS(), c.index, id)
	if err == nil && c.index.Tileset(path) != variant.Tileset {
		err = fmt.Errorf("%s: its tileset is now %s, not %s", mapdata.MapPath(id), path, variant.Tileset.Path)
	}
	if err != nil {
		g.fallBack(err.Error())
		return MapAtlas{}, fmt.Errorf("%w: %w", ErrNotOptimized, err)
	}
	s, err := g.use(c, variant.Tileset, path)
	if err != nil {
		return MapAtlas{}, err
	}
	defer s.release()
	if err := s.offers(form); err != nil {
		return MapAtlas{}, err
	}
	tiles := make([]byte, variant.Len()*form.TileBytes())
	if !s.readVariant(tiles, variant, form) {
		return MapAtlas{}, fmt.Errorf("%w: %w", ErrNotOptimized, s.damage)
	}
	return MapAtlas{variant.Tiles(), tilesets.AtlasHeight(variant.Len()), tilesets.Arrange(tiles, form)}, nil
}
