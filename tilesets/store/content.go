package store

import (
	"io"
	"io/fs"
	"sync"

	"github.com/cespare/xxhash/v2"
)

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

// ReadContent returns the identity of a file. It stops once past limit bytes.
func ReadContent(files fs.FS, path string, limit int64) (Content, error) {
	file, err := files.Open(path)
	if err != nil {
		return Content{}, err
	}
	defer file.Close()
	chunk := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(chunk)
	hash := xxhash.New()
	size, err := io.CopyBuffer(hash, io.LimitReader(file, limit+1), chunk[:])
	return Content{Size: size, Hash: hash.Sum64()}, err
}
