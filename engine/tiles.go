package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"kirin/pathindex"
	"kirin/tilesets"
)

// ErrNotOptimized means that an image or a map must be loaded the usual way.
var ErrNotOptimized = errors.New("not optimized")

// A catalog is one reading of index.kgi.
type catalog struct {
	stamp   stamp
	index   *tilesets.Index // nil if err is not
	err     error
	sources map[*tilesets.Tileset]*source
	hints   []*tilesets.Variant // the newest last
}

// A stamp says when to read index.kgi again. No pixel depends on it: the image
// and every KAL4 file are checked by content.
type stamp struct {
	mount    string
	size     int64
	modified int64
}

// current returns the catalog of the index.kgi that the game has now.
func (g *Game) current() *catalog {
	var now stamp
	if _, mount, ok := g.Index.Resolve(nil, tilesets.IndexPath, pathindex.Exact|pathindex.Fresh, 0); ok {
		entry := g.Index.Stat(tilesets.IndexPath)
		now = stamp{mount.Path, entry.Size, entry.ModTime.UnixNano()}
	}
	if g.catalog == nil || g.catalog.stamp != now {
		g.catalog = &catalog{stamp: now, sources: map[*tilesets.Tileset]*source{}}
		g.catalog.index, g.catalog.err = tilesets.Open(g.Index.FS())
	}
	return g.catalog
}

// forgetOptimized makes the next tileset load read index.kgi again.
func (g *Game) forgetOptimized() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.catalog = nil
}

// OpenTileset opens the optimized form of the image that a name resolves to. The
// error is ErrNotOptimized if there is none, or none that can be trusted.
func (g *Game) OpenTileset(name string) (*Tileset, error) {
	if !mentionsTilesets(name) {
		return nil, ErrNotOptimized
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return nil, ErrClosed
	}
	path, _, ok := g.Index.Resolve(nil, name, pathindex.Image|pathindex.Fresh, 0)
	if !ok {
		return nil, ErrNotOptimized
	}
	c := g.current()
	if c.err != nil {
		return nil, g.noIndex(c.err)
	}
	optimized := c.index.Tileset(string(path))
	if optimized == nil {
		return nil, ErrNotOptimized
	}
	s, err := g.use(c, optimized, string(path))
	if err != nil {
		return nil, err
	}
	g.tally.TilesetsOpened++
	return &Tileset{Width: optimized.Width, Height: optimized.Height, Encoding: optimized.Encoding, game: g, source: s}, nil
}

// mentionsTilesets allocates nothing, since the player asks about every image that it loads.
func mentionsTilesets(name string) bool {
	const folder = "tilesets"
	for ; len(name) >= len(folder); name = name[1:] {
		if name[0]|0x20 == folder[0] && strings.EqualFold(name[:len(folder)], folder) {
			return true
		}
	}
	return false
}

// noIndex reports an index.kgi that cannot be used. Not having one is no fallback.
func (g *Game) noIndex(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		g.logOnce(tilesets.IndexPath + ": not found, so no map is optimized")
	} else {
		g.fallBack(err.Error())
	}
	return fmt.Errorf("%w: %w", ErrNotOptimized, err)
}

// use returns the tileset's source with one more user, if the image at the path is
// still the one that was optimized.
func (g *Game) use(c *catalog, optimized *tilesets.Tileset, path string) (*source, error) {
	s := c.sources[optimized]
	if s == nil {
		s = &source{game: g, catalog: c, optimized: optimized}
		c.sources[optimized] = s
	}
	if err := s.acquire(path); err != nil {
		g.fallBack(err.Error())
		return nil, fmt.Errorf("%w: %w", ErrNotOptimized, err)
	}
	return s, nil
}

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
