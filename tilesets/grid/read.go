package grid

import (
	"context"
	"image"
	"sync"

	"kirin/internal/workers"
	"kirin/tilesets/kal4"
)

// A run is the space for reading neighbouring tiles.
type run struct {
	records []byte
	tiles   [runTiles * tileBytes]byte
}

const (
	runTiles = 32
	// shareTiles are enough to be worth waking another core for.
	shareTiles = 128
)

var runs = sync.Pool{New: func() any { return new(run) }}

// Read fills dst, which lies inside the image, from the file of the image's tiles. A
// large rectangle is read on every core.
func (s Size) Read(dst *image.NRGBA, file *kal4.Reader) error {
	span := Span(dst.Rect)
	rows := max(shareTiles/span.Dx(), 1)
	shares := (span.Dy() + rows - 1) / rows
	if shares == 1 {
		return s.read(dst, file, span)
	}
	return workers.ForEach(context.Background(), shares, workers.Most, func(_ context.Context, _ *struct{}, i int) error {
		share := span
		share.Min.Y += i * rows
		share.Max.Y = min(share.Min.Y+rows, span.Max.Y)
		return s.read(dst, file, share)
	})
}

// Span returns the columns and rows of the tiles that a rectangle touches.
func Span(rect image.Rectangle) image.Rectangle {
	return image.Rectangle{rect.Min.Div(side), rect.Max.Add(image.Pt(side-1, side-1)).Div(side)}
}

func (s Size) read(dst *image.NRGBA, file *kal4.Reader, span image.Rectangle) error {
	r := runs.Get().(*run)
	defer runs.Put(r)
	length := span.Dx()
	if length == s.Columns() { // the rows follow one another in the file
		length, span.Max.Y = length*span.Dy(), span.Min.Y+1
	}
	for row := span.Min.Y; row < span.Max.Y; row++ {
		for done := 0; done < length; done += runTiles {
			first, count := row*s.Columns()+span.Min.X+done, min(runTiles, length-done)
			if err := file.DecodeRun(r.tiles[:], first, count, &r.records); err != nil {
				return err
			}
			for i := range count {
				s.paste(dst, r.tiles[i*tileBytes:], first+i)
			}
		}
	}
	return nil
}

// paste copies the part of a tile that lies in dst.
func (s Size) paste(dst *image.NRGBA, pixels []byte, tile int) {
	bounds := s.Bounds(tile)
	if !bounds.In(dst.Rect) {
		Copy(dst, s.Place(pixels, tile))
		return
	}
	to := dst.Pix[dst.PixOffset(bounds.Min.X, bounds.Min.Y):]
	for y := range side {
		*(*[rowBytes]byte)(to[y*dst.Stride:]) = [rowBytes]byte(pixels[y*rowBytes:])
	}
}
