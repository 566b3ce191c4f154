package grid

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
	"sync/atomic"

	"kirin/internal/workers"
	"kirin/tilesets/astc"
	"kirin/tilesets/kal4"
	"kirin/tilesets/picture"
)

// ErrWrongPixels means that a sound KAL4 file does not hold an image's pixels.
var ErrWrongPixels = errors.New("damaged: its pixels are not the image's")

// An ImageError is a fault in the image itself: it cannot be decoded, or is too large.
type ImageError struct{ Err error }

func (e ImageError) Error() string { return e.Err.Error() }
func (e ImageError) Unwrap() error { return e.Err }

// SizeOf returns the size in an image's header.
func SizeOf(h picture.Header) Size { return Size{h.Width, h.Height} }

// batchTiles are few enough to stay in a core's cache.
const batchTiles = 64

// A batch is one worker's share of an image.
type batch[S any] struct {
	rows, tiles []byte
	scratch     S
}

// forEachBatch decodes an image a few rows of tiles at a time, so that it is never in
// memory whole, and hands the tiles to use on up to so many cores. first is the number of the
// first tile in a batch.
func forEachBatch[S any](ctx context.Context, image *picture.Decoder, cores int, use func(scratch *S, first int, tiles []byte) error) error {
	var (
		mu      sync.Mutex
		next    int
		failure error
	)
	size := SizeOf(image.Header)
	total, columns := size.Tiles(), size.Columns()
	most := max(batchTiles/columns, 1) * columns
	take := func(rows []byte) (first, count int, err error) {
		mu.Lock()
		defer mu.Unlock()
		first, count = next, min(most, total-next)
		next += count
		if failure == nil {
			failure = image.ReadRows(rows[:count/columns*side*4*size.Width])
		}
		return first, count, failure
	}
	return workers.ForEach(ctx, (total+most-1)/most, cores, func(_ context.Context, b *batch[S], _ int) error {
		if b.rows == nil {
			b.rows, b.tiles = make([]byte, most*tileBytes), make([]byte, most*tileBytes)
		}
		first, count, err := take(b.rows)
		if err != nil {
			return ImageError{err}
		}
		size.cut(b.tiles[:count*tileBytes], b.rows)
		return use(&b.scratch, first, b.tiles[:count*tileBytes])
	})
}

// sized returns length bytes of a buffer, which it makes anew if that is too short.
func sized(buffer *[]byte, length int) []byte {
	if len(*buffer) < length {
		*buffer = make([]byte, length)
	}
	return (*buffer)[:length]
}

// Loss is what a lossy encoding cost, over alpha and alpha-weighted colour.
type Loss struct {
	CentiPSNR  uint16 // in hundredths of a decibel; 0 if nothing was lost
	WorstError uint8
}

// A lossMeter adds up, from any goroutine, how far decoded tiles are from the original.
type lossMeter struct {
	mu    sync.Mutex
	total astc.Quality
}

func (l *lossMeter) add(original, decoded []byte) {
	var part astc.Quality
	part.Add(original, decoded)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total.Merge(part)
}

func (l *lossMeter) loss() Loss {
	psnr := l.total.PSNR()
	if math.IsInf(psnr, 1) {
		return Loss{}
	}
	return Loss{CentiPSNR: uint16(max(1, math.Round(100*psnr))), WorstError: uint8(l.total.WorstError())}
}

// An Encoder turns images into KAL4 files, any number at once. Images that are partly
// copies of one another are quicker through one Encoder.
type Encoder struct {
	Encoding kal4.Encoding
	// Progress, if set, is told of tiles that are done, from any goroutine.
	Progress func(tiles int)
	// Cores, if set, is the most that one image takes.
	Cores int

	astc astc.Encoder
}

// Encode makes the file that holds every tile of an image.
func (e *Encoder) Encode(ctx context.Context, image *picture.Decoder) ([]byte, Loss, error) {
	type scratch struct {
		kal4.Encoder
		blocks, decoded []byte
	}
	var (
		records = make([]kal4.Record, SizeOf(image.Header).Tiles())
		size    atomic.Int64
		lost    lossMeter
	)
	err := forEachBatch(ctx, image, cmp.Or(e.Cores, workers.Most), func(w *scratch, first int, tiles []byte) error {
		own := records[first:][:len(tiles)/tileBytes]
		if e.Encoding == kal4.ASTC {
			// Tiles one after another are an image one tile wide.
			blocks, decoded, height := sized(&w.blocks, len(tiles)/4), sized(&w.decoded, len(tiles)), len(own)*side
			if err := e.astc.Encode(ctx, blocks, tiles, side, height); err != nil {
				return err
			}
			if err := astc.Decode(decoded, blocks, side, height); err != nil {
				return err
			}
			lost.add(tiles, decoded)
			tiles = blocks
		}
		if err := w.Encode(own, tiles, e.Encoding); err != nil {
			return err
		}
		if e.Progress != nil {
			e.Progress(len(own))
		}
		bytes := 0
		for _, record := range own {
			bytes += len(record.Data)
		}
		if size.Add(int64(bytes)) > kal4.MaxFileSize {
			return ImageError{kal4.ErrTooLarge} // as soon as that is sure
		}
		return nil
	})
	if err != nil {
		return nil, Loss{}, err
	}
	file, _, err := kal4.Assemble(nil, e.Encoding, records)
	if err != nil {
		return nil, Loss{}, ImageError{err}
	}
	return file, lost.loss(), nil
}
