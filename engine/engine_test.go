package engine

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"kirin/internal/dev/demogame"
	"kirin/tilesets"
	"kirin/tilesets/picture"

	"github.com/stretchr/testify/require"
)

const (
	meadow = "Graphics/Tilesets/Meadow"
	// Its last row of tiles is not whole.
	meadowHeight = 4500
)

// A played is the demo game, optimized and open.
type played struct {
	*Game
	t    *testing.T
	logs []string
}

func play(t *testing.T, encoding tilesets.Encoding) *played {
	t.Helper()
	p := &played{t: t}
	dir := t.TempDir()
	require.NoError(t, demogame.Write(dir, demogame.Options{TilesetHeight: meadowHeight, Tilesets: 2}))
	var err error
	p.Game, err = OpenFolder(FolderOptions{Options: Options{Dir: dir, Log: func(line string) { p.logs = append(p.logs, line) }}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, p.Close()) })
	_, err = p.Optimize(t.Context(), OptimizeOptions{Encoding: encoding})
	require.NoError(t, err)
	return p
}

func (p *played) open(name string) *Tileset {
	p.t.Helper()
	tileset, err := p.OpenTileset(name)
	require.NoError(p.t, err)
	return tileset
}

func (p *played) variant(mapID int) *tilesets.Variant {
	p.t.Helper()
	index, err := tilesets.Open(p.Index.FS())
	require.NoError(p.t, err)
	return index.Map(mapID)
}

func (p *played) original(name string) *image.NRGBA {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.Dir, name+".png"))
	require.NoError(p.t, err)
	img, err := picture.Decode(data)
	require.NoError(p.t, err)
	return img
}

// repaint gives a tileset the image of another demo game.
func (p *played) repaint(name string, other demogame.Options) {
	p.t.Helper()
	require.NoError(p.t, os.WriteFile(filepath.Join(p.Dir, name+".png"), demogame.Files(other)[demogame.TilesetPath].Data, 0o666))
}

// spoil changes the second half of an output file, in place.
func (p *played) spoil(name string) {
	p.t.Helper()
	path := filepath.Join(p.Dir, tilesets.Dir, name)
	data, err := os.ReadFile(path)
	require.NoError(p.t, err)
	for i := len(data) / 2; i < len(data); i++ {
		data[i] ^= 0x55
	}
	require.NoError(p.t, os.WriteFile(path, data, 0o666))
}

// pixelsOf returns a rectangle of an image, pixel by pixel. Outside it is transparent.
func pixelsOf(img *image.NRGBA, rect image.Rectangle) (pixels []byte) {
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			c := img.NRGBAAt(x, y)
			pixels = append(pixels, c.R, c.G, c.B, c.A)
		}
	}
	return pixels
}

func tileOf(img *image.NRGBA, id int32) []byte {
	x, y := int(id-384)%8*32, int(id-384)/8*32
	return pixelsOf(img, image.Rect(x, y, x+32, y+32))
}
