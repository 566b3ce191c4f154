package engine

import (
	"fmt"
	"image"
	"path/filepath"
	"sync"

	"kirin/pathindex"
	"kirin/tilesets"
	"kirin/tilesets/grid"
	"kirin/tilesets/store"
)

// A Tileset is a stored image that a host has open. It gives any pixel without
// decoding the image.
type Tileset struct {
	grid.Size
	Encoding tilesets.Encoding
	// IsTileset is false for a cached image from outside the folder of tilesets.
	IsTileset bool

	game    *Game
	catalog *catalog // nil for a cached image
	image   *store.Image
	path    string // of the original

	mu     sync.RWMutex // held for reading during each use, and before Game.mu
	closed bool
}

// OpenTileset opens the stored form of the image that a name resolves to. The
// error is ErrNotOptimized if there is none, or none that can be trusted.
func (g *Game) OpenTileset(name string) (*Tileset, error) {
	var room [256]byte
	path, _, known := g.Index.Resolve(room[:0], name, 0, 0)
	if g.closed.Load() {
		return nil, ErrClosed
	} else if known && !g.mayOffer(path) || !known && !filepath.IsAbs(name) {
		return nil, ErrNotOptimized
	}
	path, found := g.Index.Find(room[:0], name, 0, 0)
	if found != (pathindex.Found{Kind: pathindex.File, Where: pathindex.InGame}) || !g.mayOffer(path) {
		return nil, ErrNotOptimized
	}
	t, err := g.openImage(g.currentCatalog(), string(path))
	if err != nil {
		return nil, g.declined(err)
	}
	g.tally.tilesetsOpened.Add(1)
	return t, nil
}

func (g *Game) openImage(c *catalog, path string) (*Tileset, error) {
	image, err := g.findImage(c, path)
	if err == nil {
		err = image.Open(g.Index.FS(), path)
	}
	if err != nil {
		return nil, err
	}
	t := &Tileset{Size: image.Size, Encoding: image.File.Encoding, IsTileset: true, game: g, catalog: c, image: image, path: path}
	return t, g.register(t)
}

// register makes a tileset, whose image has been opened for it, one of the game's.
func (g *Game) register(t *Tileset) error {
	if !g.noteOpen(t, true) {
		t.image.Close()
		return ErrClosed
	}
	return nil
}

// noteOpen records that a tileset has been opened or closed, and reports false if it
// is too late to open one.
func (g *Game) noteOpen(t *Tileset, open bool) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if delete(g.tilesets, t); open && g.closed.Load() {
		return false
	} else if open {
		g.tilesets[t] = struct{}{}
	}
	for other := range g.tilesets {
		if other != t && other.image == t.image {
			return true
		}
	}
	for pool := range g.pools {
		pool.slots.reorder(t.image, !open)
	}
	return true
}

// use calls do unless the tileset is closed, and keeps it open meanwhile.
func (t *Tileset) use(do func() error) error {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if t.closed {
		return ErrClosed
	}
	return do()
}

// Close releases the tileset. Its tiles stay in slots until their room is needed.
func (t *Tileset) Close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return ErrClosed
	}
	t.closed = true
	t.image.Close()
	t.game.noteOpen(t, false)
	return nil
}

// NoteFallback counts a fallback of the host's own.
func (t *Tileset) NoteFallback(cause string) error {
	return t.use(func() error {
		t.game.tally.fallBack(t.path + ": " + cause)
		return nil
	})
}

// Inside returns the rectangle with this corner and size, if the image holds all of it.
func (t *Tileset) Inside(x, y, width, height int) (image.Rectangle, error) {
	if x < 0 || y < 0 || width <= 0 || height <= 0 || width > t.Width-x || height > t.Height-y {
		return image.Rectangle{}, fmt.Errorf("%w: %dx%d at %d,%d is not inside a %dx%d image",
			ErrArgument, width, height, x, y, t.Width, t.Height)
	}
	return image.Rect(x, y, x+width, y+height), nil
}

// ReadRect writes a rectangle that Inside gave to dst as RGBA, with rows so many bytes apart.
func (t *Tileset) ReadRect(dst []byte, stride int, rect image.Rectangle) error {
	return t.use(func() error { return t.image.ReadRect(&image.NRGBA{Pix: dst, Stride: stride, Rect: rect}) })
}

// offers refuses a form that tiles of an encoding do not have.
func offers(encoding tilesets.Encoding, form tilesets.Form, path string) error {
	if form != tilesets.RGBA && form != encoding.Native() {
		return fmt.Errorf("%w: %s is not stored as ASTC", ErrArgument, path)
	}
	return nil
}
