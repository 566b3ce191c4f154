// Package cache keeps the tiles of large images in the user's cache folder, so that
// an image is decoded once and then read in parts. It is filled as a game is played,
// and players that run at once share it.
//
// Nothing depends on the folder. An image is served from memory until its file has
// been written, and for as long as it is open if that fails. Everything is safe for
// concurrent use.
package cache

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"kirin/internal/workers"
	"kirin/tilesets/grid"
	"kirin/tilesets/kal4"
	"kirin/tilesets/picture"
	"kirin/tilesets/store"
)

// DefaultLimit is the most bytes that the images take, unless a host sets another limit.
const DefaultLimit = 512 << 20

const (
	// mostHeld is the most pixels that Decode leaves waiting to be compressed.
	mostHeld = 4 << 20
	// pause keeps a job out of the frame that has loaded its image.
	pause = 50 * time.Millisecond
)

// A Cache is one process's use of the folder.
type Cache struct {
	Folder Folder
	// Limit is the most bytes that the folder is left with after a write.
	Limit atomic.Int64

	observer store.Observer
	log      func(string)

	mu      sync.Mutex
	images  map[Key]*store.Image // kept when closed, since slots know their tiles by them
	life    context.Context
	end     context.CancelFunc
	held    atomic.Int64
	pending sync.WaitGroup
	working sync.Mutex // one job at a time leaves the other cores to the game
}

// New returns a cache in a folder, or one that keeps nothing if that is "".
func New(folder Folder, observer store.Observer, log func(string)) *Cache {
	c := &Cache{Folder: folder, observer: observer, log: log, images: map[Key]*store.Image{}}
	c.life, c.end = context.WithCancel(context.Background())
	c.Limit.Store(DefaultLimit)
	return c
}

func (c *Cache) path(key Key) string { return filepath.Join(string(c.Folder), key.name()) }

// Open opens the image that has a key, or returns nil.
func (c *Cache) Open(key Key) *store.Image {
	c.mu.Lock()
	m := c.images[key]
	c.mu.Unlock()
	if m != nil && m.Share() {
		return m
	} else if m != nil && m.Damage() != nil || c.Folder == "" {
		return nil
	}
	source, size, err := openFile(c.path(key), key)
	if err == nil {
		return c.openFrom(key, size, source)
	}
	if pathErr := new(fs.PathError); !errors.As(err, &pathErr) { // a write reports what is wrong with the folder
		c.log(fmt.Sprintf("%s: %v; making it again", c.path(key), err))
	}
	return nil
}

func (c *Cache) openFrom(key Key, size grid.Size, source store.Source) *store.Image {
	c.mu.Lock()
	m := c.images[key]
	if m == nil || m.Size != size {
		m = store.NewImage(store.Entry{Size: size, File: store.TileFile{Path: c.path(key)}}, c.observer)
		c.images[key] = m
	}
	c.mu.Unlock()
	m.OpenFrom(source)
	return m
}

// Decode opens the image in a file, whose key it is given, and has its tiles saved.
func (c *Cache) Decode(key Key, file []byte) (*store.Image, error) {
	decoder, err := picture.NewDecoder(file)
	if err != nil {
		return nil, err
	}
	size := grid.SizeOf(decoder.Header)
	if c.held.Load()+area(size) <= mostHeld {
		pixels := image.NewNRGBA(image.Rect(0, 0, size.Width, size.Height))
		if err := decoder.ReadRows(pixels.Pix); err != nil {
			return nil, err
		}
		return c.Adopt(key, pixels), nil
	}
	// Other cores compress the rows as they come, so the image is never in memory whole.
	tiles, reader, err := encode(decoder, 0)
	if err != nil {
		return nil, err
	}
	m := c.openFrom(key, size, store.Source{Tiles: reader})
	c.whileOpen(m, func() error { return c.save(key, size, tiles, reader.Digest) })
	return m, nil
}

// Adopt opens an image that the host has decoded, and has its tiles made and saved. It
// keeps the pixels until then. They must be packed, and their size one that Fits.
func (c *Cache) Adopt(key Key, pixels *image.NRGBA) *store.Image {
	size := grid.Size{Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()}
	m := c.openFrom(key, size, store.Source{Pixels: pixels})
	c.held.Add(area(size))
	c.whileOpen(m, func() error {
		defer c.held.Add(-area(size))
		tiles, reader, err := encode(picture.FromPixels(pixels.Pix, size.Width, size.Height), 1)
		if err != nil {
			return err
		}
		c.openFrom(key, size, store.Source{Tiles: reader}).Close()
		return c.save(key, size, tiles, reader.Digest)
	})
	return m
}

func area(size grid.Size) int64 { return int64(size.Width) * int64(size.Height) }

func encode(decoder *picture.Decoder, cores int) ([]byte, *kal4.Reader, error) {
	tiles, _, err := (&grid.Encoder{Cores: cores}).Encode(context.Background(), decoder)
	if err != nil {
		return nil, nil, err
	}
	reader, err := kal4.NewReader(bytes.NewReader(tiles), int64(len(tiles)))
	return tiles, reader, err
}

// save writes an image's file, which then serves in place of the memory.
func (c *Cache) save(key Key, size grid.Size, tiles []byte, digest uint64) error {
	if c.Folder == "" {
		return nil
	}
	if err := c.Folder.add(key.name(), c.Limit.Load(), encodeHeader(key, size, digest), tiles); err != nil {
		return err
	}
	if len(tiles) > smallFile {
		if source, _, err := openFile(c.path(key), key); err == nil {
			c.openFrom(key, size, source).Close()
		}
	}
	return nil
}

// whileOpen runs a job in the background, and keeps an image open until it is done.
func (c *Cache) whileOpen(m *store.Image, job func() error) {
	if m.Share() && !c.Later(func() error { defer m.Close(); return job() }) {
		m.Close()
	}
}

// Later runs a job in the background, one at a time. It reports false if the
// cache is closed.
func (c *Cache) Later(job func() error) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.life.Err() != nil {
		return false
	}
	c.pending.Go(func() {
		select {
		case <-c.life.Done():
		case <-time.After(pause):
		}
		c.working.Lock()
		defer c.working.Unlock()
		if err := workers.Guard(job); err != nil {
			c.log(fmt.Sprintf("%s: an image was not cached: %v", c.Folder, cause(err)))
		}
	})
	return true
}

// cause leaves out a file's name, so that one fault makes one line of the log.
func cause(err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		return pathErr.Err
	}
	return err
}

// Close waits for the files that are being written. Open images stay usable.
func (c *Cache) Close() {
	c.mu.Lock()
	c.end()
	c.mu.Unlock()
	c.pending.Wait()
}
