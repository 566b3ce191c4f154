package engine

import (
	"fmt"

	"kirin/tilesets"
)

// A MapAtlas is the tiles of one map, eight to a row in order of id.
type MapAtlas struct {
	Tiles  []int32
	Height int
	Pixels []byte
}

// ReadMap returns a map's atlas, or ErrNotOptimized.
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
	s, err := g.use(c, variant.Tileset, variant.Tileset.Path)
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
