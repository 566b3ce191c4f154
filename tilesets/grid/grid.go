// Package grid treats an image of any size as square tiles, numbered from 0 row by
// row, and keeps them in a KAL4 file. KAL4 holds no width, so a Size goes beside it.
// The package knows nothing of maps.
package grid

import (
	"image"
	"image/draw"

	"kirin/tilesets/kal4"
)

const (
	side      = kal4.TileSize
	rowBytes  = 4 * side
	tileBytes = side * rowBytes
)

// A Size is that of an image, in pixels. Tiles at the right and bottom edges may lie
// partly outside it, and are transparent there.
type Size struct{ Width, Height int }

// Columns returns the number of tiles in a row.
func (s Size) Columns() int { return (s.Width + side - 1) / side }

// Tiles returns the number of tiles.
func (s Size) Tiles() int { return (s.Height + side - 1) / side * s.Columns() }

// Bounds returns where a tile lies in the image.
func (s Size) Bounds(tile int) image.Rectangle {
	return image.Rect(0, 0, side, side).Add(image.Pt(tile%s.Columns(), tile/s.Columns()).Mul(side))
}

// TileAt returns the tile that holds a pixel.
func (s Size) TileAt(x, y int) int { return y/side*s.Columns() + x/side }

// Place gives a tile's RGBA pixels their place in the image.
func (s Size) Place(pixels []byte, tile int) *image.NRGBA {
	return &image.NRGBA{Pix: pixels[:tileBytes], Stride: rowBytes, Rect: s.Bounds(tile)}
}

// Copy copies where two images overlap. The bytes go across as they are, with the
// colour under transparent pixels.
func Copy(dst, src *image.NRGBA) {
	draw.Draw((*image.RGBA)(dst), dst.Rect, (*image.RGBA)(src), dst.Rect.Min, draw.Src)
}

// cut fills tiles, one after another, from whole rows of tiles of an image.
func (s Size) cut(tiles, rows []byte) {
	stride, columns := 4*s.Width, s.Columns()
	for tile := range len(tiles) / tileBytes {
		left := tile % columns * rowBytes
		to, from := tiles[tile*tileBytes:], rows[tile/columns*side*stride+left:]
		for y := range side {
			if row := (*[rowBytes]byte)(to[y*rowBytes:]); left+rowBytes <= stride {
				*row = [rowBytes]byte(from[y*stride:])
			} else {
				clear(row[copy(row[:], from[y*stride:][:stride-left]):])
			}
		}
	}
}
