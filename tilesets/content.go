package tilesets

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// ErrStale means that an image is not the one that was optimized.
var ErrStale = errors.New("changed since it was optimized")

// Content identifies a file by its bytes. Times play no part: copying a game
// changes them, and an updater may keep them.
type Content struct {
	Size int64
	Hash uint64 // XXH64
}

// ContentOf returns the identity of a file in memory.
func ContentOf(data []byte) Content {
	return Content{Size: int64(len(data)), Hash: xxhash.Sum64(data)}
}

const chunkSize = 64 << 10

var chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// ReadContent returns the identity of what r holds. It stops once past limit bytes.
func ReadContent(r io.Reader, limit int64) (Content, error) {
	chunk := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(chunk)
	hash := xxhash.New()
	size, err := io.CopyBuffer(hash, io.LimitReader(r, limit+1), chunk[:])
	return Content{Size: size, Hash: hash.Sum64()}, err
}

// CheckImage reads an image's file, and returns ErrStale unless it is the one
// from which the tileset was made.
func (t *Tileset) CheckImage(image io.Reader) error {
	content, err := ReadContent(image, t.Image.Size)
	if err == nil && content != t.Image {
		err = ErrStale
	}
	if err != nil {
		return fmt.Errorf("%s: %w", t.Path, err)
	}
	return nil
}
