package optimizer

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"kirin/tilesets"
	"kirin/tilesets/astc"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
	"kirin/tilesets/picture"
)

const (
	tileBytes  = tilesets.TileSize * tilesets.TileSize * 4
	batchTiles = 8 * tilesets.Columns // few enough to stay in a core's cache
)

// An imageError is a fault in an image. It leaves the image out, where any other
// error ends the run.
type imageError struct{ error }

func (e imageError) Unwrap() error { return e.error }

// openImage starts to decode the image that the survey saw.
func openImage(files Files, s *source) (*picture.Decoder, error) {
	data, err := bounded.ReadFile(files, s.path, picture.MaxFileSize, nil)
	if err != nil {
		return nil, err // the survey could read it, so this is no fault of the image
	}
	decoder, err := picture.NewDecoder(data)
	if err != nil {
		return nil, imageError{err}
	}
	if decoder.Header != s.Header || tilesets.ContentOf(data) != s.content {
		return nil, changedError(s.path)
	}
	return decoder, nil
}

// A batch is one worker's share of an image.
type batch[S any] struct {
	rows, tiles [batchTiles * tileBytes]byte
	scratch     S
}

// forEachBatch decodes an image a few rows at a time, so that it is never in
// memory whole, and hands the tiles to use on every core. first is the number of
// the first tile in a batch.
func forEachBatch[S any](ctx context.Context, image *picture.Decoder, use func(scratch *S, first int, tiles []byte) error) error {
	var (
		mu      sync.Mutex
		next    int
		failure error
	)
	total := tilesets.TileCount(image.Height)
	take := func(rows []byte) (first, count int, err error) {
		mu.Lock()
		defer mu.Unlock()
		first, count = next, min(batchTiles, total-next)
		next += count
		if failure == nil {
			failure = image.ReadRows(rows[:count*tileBytes])
		}
		return first, count, failure
	}
	batches := (total + batchTiles - 1) / batchTiles
	return forEach(ctx, batches, maxWorkers, func(_ context.Context, b *batch[S], _ int) error {
		first, count, err := take(b.rows[:])
		if err != nil {
			return imageError{err}
		}
		cutTiles(b.tiles[:count*tileBytes], b.rows[:])
		return use(&b.scratch, first, b.tiles[:count*tileBytes])
	})
}

// cutTiles fills tiles, one after another, from rows of a tileset.
func cutTiles(tiles, rows []byte) {
	const rowBytes = 4 * tilesets.TileSize
	for tile := range len(tiles) / tileBytes {
		corner := tile/tilesets.Columns*tilesets.Columns*tileBytes + tile%tilesets.Columns*rowBytes
		for y := range tilesets.TileSize {
			*(*[rowBytes]byte)(tiles[tile*tileBytes+y*rowBytes:]) = [rowBytes]byte(rows[corner+y*4*tilesets.Width:])
		}
	}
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

func (l *lossMeter) loss() tilesets.Loss {
	psnr := l.total.PSNR()
	if math.IsInf(psnr, 1) {
		return tilesets.Loss{}
	}
	return tilesets.Loss{CentiPSNR: uint16(max(1, math.Round(100*psnr))), WorstError: uint8(l.total.WorstError())}
}

// encodeImage makes the KAL4 file that holds every tile of an image.
func (r *run) encodeImage(ctx context.Context, s *source) ([]byte, tilesets.Loss, error) {
	image, err := openImage(r.files, s)
	if err != nil {
		return nil, tilesets.Loss{}, err
	}
	type scratch struct {
		kal4.Encoder
		blocks, decoded []byte
	}
	var (
		records = make([]kal4.Record, tilesets.TileCount(image.Height))
		size    sizeLimit
		lost    lossMeter
	)
	err = forEachBatch(ctx, image, func(w *scratch, first int, tiles []byte) error {
		count := len(tiles) / tileBytes
		if r.Encoding == tilesets.ASTC {
			if w.blocks == nil {
				w.blocks, w.decoded = make([]byte, batchTiles*tileBytes/4), make([]byte, batchTiles*tileBytes)
			}
			// Tiles one after another are an image one tile wide.
			blocks, decoded, height := w.blocks[:len(tiles)/4], w.decoded[:len(tiles)], count*tilesets.TileSize
			if err := r.astc.Encode(ctx, blocks, tiles, tilesets.TileSize, height); err != nil {
				return err
			}
			if err := astc.Decode(decoded, blocks, tilesets.TileSize, height); err != nil {
				return err
			}
			lost.add(tiles, decoded)
			tiles = blocks
		}
		if err := w.Encode(records[first:][:count], tiles, r.Encoding); err != nil {
			return err
		}
		r.progress.add(count)
		return size.add(records[first:][:count])
	})
	if err != nil {
		return nil, tilesets.Loss{}, err
	}
	file, _, err := kal4.Assemble(nil, r.Encoding, records)
	if err != nil {
		return nil, tilesets.Loss{}, imageError{err}
	}
	return file, lost.loss(), nil
}

// A sizeLimit stops an image as soon as its records cannot fit in a file.
type sizeLimit struct{ bytes atomic.Int64 }

func (l *sizeLimit) add(records []kal4.Record) error {
	size := 0
	for _, record := range records {
		size += len(record.Data)
	}
	if l.bytes.Add(int64(size)) > kal4.MaxFileSize {
		return imageError{kal4.ErrTooLarge}
	}
	return nil
}
