package engine

import (
	"errors"
	"fmt"
	"io/fs"

	"kirin/pathindex"
	"kirin/tilesets"
)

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
