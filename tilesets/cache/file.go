package cache

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/cespare/xxhash/v2"

	"kirin/internal/cachefile"
	"kirin/internal/envelope"
	"kirin/tilesets/grid"
	"kirin/tilesets/kal4"
	"kirin/tilesets/store"
)

// A cached image is a header and then a KAL4 file. docs/formats/cached-image.md has the layout.
var format = envelope.Format{Magic: "KIRINIMG", Version: 1}

// A Key names an image's pixels.
type Key struct {
	Size, Hash uint64 // of the image's file
	Decoder    uint64 // the hash of the name of the host's decoder, or 0 for Kirin's own
}

// KeyOf returns the key of a file that Kirin decodes.
func KeyOf(file []byte) Key {
	content := store.ContentOf(file)
	return Key{Size: uint64(content.Size), Hash: content.Hash}
}

// DecodedBy returns the key of the same file as a host's decoder gives it.
func (k Key) DecodedBy(decoder string) Key {
	k.Decoder = xxhash.Sum64String(decoder) | 1
	return k
}

func (k Key) name() string { return fmt.Sprintf("%016x%08x%016x.kim", k.Hash, k.Size, k.Decoder) }

var namePattern = cachefile.Hex(40) + ".kim"

type header struct {
	Key
	Width, Height uint32
	Digest        uint64 // of the KAL4 file
}

var headerSize = envelope.Size + binary.Size(header{})

func encodeHeader(key Key, size grid.Size, digest uint64) []byte {
	file, _ := binary.Append(make([]byte, envelope.Size, headerSize), binary.LittleEndian, // its size is fixed
		header{key, uint32(size.Width), uint32(size.Height), digest})
	format.Seal(file)
	return file
}

// A file is read whole and closed if it is small, or if many are open: games hold
// hundreds of bitmaps, and must have a descriptor left for a save.
const (
	smallFile = 128 << 10
	mostOpen  = 32
)

var openFiles atomic.Int32

type countedFile struct{ *os.File }

func (f countedFile) Close() error {
	openFiles.Add(-1)
	return f.File.Close()
}

// openFile opens a cached image, and marks it as just used.
func openFile(path string, key Key) (source store.Source, size grid.Size, err error) {
	// Opened this way, a file does not keep Windows from removing or replacing it.
	file, err := os.OpenInRoot(filepath.Split(path))
	if err != nil {
		return source, size, err
	}
	openFiles.Add(1)
	counted := countedFile{file}
	defer func() {
		if source.File == nil {
			counted.Close()
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return source, size, err
	} else if info.Size() > int64(headerSize+kal4.MaxFileSize) {
		return source, size, envelope.ErrLength
	}
	var contents io.ReaderAt = file
	keep := info.Size() > smallFile && openFiles.Load() <= mostOpen && store.MayHoldFiles
	if !keep {
		data := make([]byte, info.Size())
		if _, err := io.ReadFull(file, data); err != nil {
			return source, size, err
		}
		contents = bytes.NewReader(data)
	}
	if source.Tiles, size, err = parse(contents, info.Size(), key); err == nil && keep {
		source.File = counted
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // a cache that is read-only loses nothing by age
	return source, size, err
}

func parse(file io.ReaderAt, length int64, key Key) (*kal4.Reader, grid.Size, error) {
	sealed := make([]byte, headerSize)
	n, _ := file.ReadAt(sealed, 0) // a short read is a wrong length
	body, err := format.Open(sealed[:n])
	var h header
	if err == nil {
		_, err = binary.Decode(body, binary.LittleEndian, &h)
	}
	if err != nil {
		return nil, grid.Size{}, err
	}
	rest := io.NewSectionReader(file, int64(headerSize), length-int64(headerSize))
	tiles, err := kal4.NewReader(rest, rest.Size())
	if err != nil {
		return nil, grid.Size{}, err
	}
	size := grid.Size{Width: int(int32(h.Width)), Height: int(int32(h.Height))}
	if h.Key != key || h.Digest != tiles.Digest || tiles.Encoding != kal4.Exact || !Fits(size) || size.Tiles() != tiles.Len() {
		return nil, grid.Size{}, store.ErrMismatch
	}
	return tiles, size, nil
}

// Fits reports whether an image of this size can be cached.
func Fits(size grid.Size) bool {
	const longest = kal4.MaxTiles * kal4.TileSize
	return min(size.Width, size.Height) > 0 && max(size.Width, size.Height) <= longest &&
		int64(size.Columns())*int64((size.Height-1)/kal4.TileSize+1) <= kal4.MaxTiles
}
