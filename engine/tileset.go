package engine

import (
	"fmt"
	"image"
	"strings"

	"kirin/pathindex"
	"kirin/tilesets"
)

// A Tileset gives any pixel of an optimized image without decoding the image.
type Tileset struct {
	Width, Height int
	Encoding      tilesets.Encoding

	game   *Game
	source *source // nil once closed

	// The last tile that ReadRect read, since scripts call get_pixel in loops.
	lastID     int32
	lastPixels []byte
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
	path, _, ok := g.Index.Resolve(nil, name, pathindex.Fresh, 0)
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

// lock locks the game if the tileset is still open.
func (t *Tileset) lock() error {
	t.game.mu.Lock()
	if t.source == nil || t.game.closed {
		t.game.mu.Unlock()
		return ErrClosed
	}
	return nil
}

// Close releases the tileset. Its tiles stay in atlases until their room is needed.
func (t *Tileset) Close() error {
	if err := t.lock(); err != nil {
		return err
	}
	defer t.game.mu.Unlock()
	t.source.release()
	t.source = nil
	return nil
}

// NoteFallback counts a fallback of the host's own.
func (t *Tileset) NoteFallback(cause string) error {
	if err := t.lock(); err != nil {
		return err
	}
	defer t.game.mu.Unlock()
	t.game.fallBack(t.source.path + ": " + cause)
	return nil
}

// Inside returns the rectangle with this corner and size, if the image holds all of it.
func (t *Tileset) Inside(x, y, width, height int) (image.Rectangle, error) {
	if x < 0 || y < 0 || width <= 0 || height <= 0 || width > t.Width-x || height > t.Height-y {
		return image.Rectangle{}, fmt.Errorf("%w: %dx%d at %d,%d is not inside a %dx%d image",
			ErrArgument, width, height, x, y, t.Width, t.Height)
	}
	return image.Rect(x, y, x+width, y+height), nil
}

// ReadRect writes a rectangle that Inside gave to dst, as packed RGBA.
func (t *Tileset) ReadRect(dst []byte, rect image.Rectangle) error {
	if err := t.lock(); err != nil {
		return err
	}
	defer t.game.mu.Unlock()

	const side = tilesets.TileSize
	tileBytes := tilesets.RGBA.TileBytes()
	if t.lastPixels == nil {
		t.lastPixels = make([]byte, tilesets.Columns*tileBytes)
	}
	out := &image.NRGBA{Pix: dst, Stride: 4 * rect.Dx(), Rect: rect}
	ids := make([]int32, 0, tilesets.Columns)
	for row := rect.Min.Y / side; row*side < rect.Max.Y; row++ {
		ids = ids[:0]
		for column := rect.Min.X / side; column*side < rect.Max.X; column++ {
			ids = append(ids, int32(tilesets.FirstTile+row*tilesets.Columns+column))
		}
		if len(ids) > 1 || ids[0] != t.lastID {
			t.lastID = 0
			if err := t.source.readTiles(t.lastPixels[:len(ids)*tileBytes], ids, tilesets.RGBA); err != nil {
				return err
			}
			t.lastID = ids[0]
		}
		for i, id := range ids {
			copyPixels(out, tileImage(t.lastPixels[i*tileBytes:][:tileBytes], id))
		}
	}
	return nil
}
