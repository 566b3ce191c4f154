package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/store"
)

// A catalog is one reading of index.kgi, and the store of the images that it offers.
type catalog struct {
	stamps []stamp
	index  *tilesets.Index // empty if err is not nil
	err    error
	images *store.Store
	// elsewhere says that some map's tileset lies outside the folder of tilesets.
	elsewhere bool
	hints     []*tilesets.Variant // the newest last; guarded by Game.mu
}

// A stamp says when to read a copy of index.kgi again. No pixel depends on it: the image
// and every KAL4 file are checked by content.
type stamp struct {
	mount    string
	size     int64
	modified int64
}

// currentCatalog returns the catalog of the output that the game has now.
func (g *Game) currentCatalog() *catalog {
	g.reading.Lock()
	defer g.reading.Unlock()
	files := g.Index.FS()
	var now []stamp
	for mount, view := range files.Copies(tilesets.IndexPath) {
		if info, err := fs.Stat(view, tilesets.IndexPath); err == nil {
			now = append(now, stamp{mount, info.Size(), info.ModTime().UnixNano()})
		}
	}
	if c := g.catalog.Load(); c != nil && slices.Equal(c.stamps, now) {
		return c
	}
	current := audit.Current(context.Background(), files)
	c := &catalog{stamps: now, index: current.Index, err: current.Err}
	c.images = store.New(c.index.Entries(), g.tally.observer())
	c.elsewhere = slices.ContainsFunc(c.index.Tilesets(), func(t *tilesets.Tileset) bool {
		return !tilesets.InImageDir([]byte(t.Path))
	})
	g.catalog.Store(c)
	return c
}

// forgetOptimized makes the next tileset load read index.kgi again.
func (g *Game) forgetOptimized() {
	g.reading.Lock()
	defer g.reading.Unlock()
	g.catalog.Store(nil)
}

// mayOffer reports whether the optimizer can have stored the image at a path. It makes
// no system call after the first, since the player asks about every image that it loads.
func (g *Game) mayOffer(path []byte) bool {
	c := g.catalog.Load()
	if c == nil {
		c = g.currentCatalog()
	}
	return c.elsewhere || tilesets.InImageDir(path)
}

// findImage returns the stored image that has the content of the file at a path. The
// error is a reason to fall back, unless it is ErrNotOptimized.
func (g *Game) findImage(c *catalog, path string) (*store.Image, error) {
	if errors.Is(c.err, fs.ErrNotExist) {
		return nil, ErrNotOptimized
	} else if c.err != nil {
		return nil, c.err
	}
	image, err := c.images.Find(g.Index.FS(), path)
	switch {
	case err == nil:
		return image, nil
	case c.index.Tileset(path) == nil:
		return nil, ErrNotOptimized
	case errors.Is(err, store.ErrAbsent):
		return nil, fmt.Errorf("%s: %w", path, store.ErrStale)
	}
	return nil, err
}

// declined turns a reason why the host must take its normal path into ErrNotOptimized,
// and counts it if something was optimized in vain.
func (g *Game) declined(err error) error {
	if errors.Is(err, ErrNotOptimized) || errors.Is(err, ErrArgument) || errors.Is(err, ErrClosed) {
		return err
	}
	g.tally.fallBack(err.Error())
	return fmt.Errorf("%w: %w", ErrNotOptimized, err)
}
