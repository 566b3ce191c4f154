package store

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"

	"kirin/tilesets/astc"
	"kirin/tilesets/grid"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
	"kirin/tilesets/picture"
)

// ErrStale means that an image's file no longer has the content that was stored.
var ErrStale = errors.New("changed since it was optimized")

// An Image gives the pixels of one entry, between Open and Close.
//
// Its KAL4 file can prove damaged in the middle of a frame, when the host can no
// longer take its normal path. It then decodes the original for those who have it
// open, and refuses to be opened again. One that was opened with OpenFrom knows of no
// original, and gives errors until it has a new source.
type Image struct {
	Entry
	observer Observer
	damage   atomic.Pointer[error]

	mu     sync.Mutex
	users  int
	files  fs.FS // with path, where the original was last found
	path   string
	source Source
	lost   error // set once the original has failed to stand in
}

// A Source is what an open image reads: its pixels if it has them, and else its tiles.
type Source struct {
	Pixels *image.NRGBA
	Tiles  *kal4.Reader
	File   io.Closer // behind Tiles, or nil
}

func (s Source) close() {
	if s.File != nil {
		_ = s.File.Close() // it was only read
	}
}

// NewImage returns an image that is closed.
func NewImage(entry Entry, observer Observer) *Image { return &Image{Entry: entry, observer: observer} }

// Open adds a user, who has just found the original at a path.
func (m *Image) Open(files fs.FS, path string) (err error) {
	if err := m.Damage(); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.users == 0 {
		if m.source.Tiles, m.source.File, err = m.File.open(); err != nil {
			return err
		}
	}
	m.users, m.files, m.path = m.users+1, files, path
	return nil
}

// OpenFrom adds a user, and takes a sound source in place of any that it had.
func (m *Image) OpenFrom(source Source) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.source.close()
	m.users, m.source = m.users+1, source
	m.damage.Store(nil)
}

// Share adds a user if the image is open and sound, and reports whether it was.
func (m *Image) Share() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.users == 0 || m.Damage() != nil {
		return false
	}
	m.users++
	return true
}

// Close takes a user away. The last one releases the file and the memory.
func (m *Image) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.users--; m.users == 0 {
		m.source.close()
		m.source = Source{}
	}
}

// Damage returns the first damage that was found in the image's files, or nil.
func (m *Image) Damage() error {
	if err := m.damage.Load(); err != nil {
		return *err
	}
	return nil
}

// NoteDamage records damage, also that of another file of the image's tiles.
func (m *Image) NoteDamage(cause error) {
	if m.damage.CompareAndSwap(nil, &cause) {
		tell(m.observer.Damaged, cause)
	}
}

// ReadRect fills dst, which lies inside the image.
func (m *Image) ReadRect(dst *image.NRGBA) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	span := grid.Span(dst.Rect)
	done, err := m.readFile(span.Dx()*span.Dy(), func(file *kal4.Reader) error { return m.Read(dst, file) })
	if !done {
		grid.Copy(dst, m.source.Pixels)
	}
	return err
}

// readFile has read take some tiles from the file. Unless that is done, the pixels must serve.
func (m *Image) readFile(tiles int, read func(*kal4.Reader) error) (done bool, _ error) {
	tell(m.observer.TilesRead, tiles)
	if m.source.Pixels != nil {
		return false, nil
	}
	err := m.File.blame(read(m.source.Tiles))
	if err != nil && m.files == nil {
		m.NoteDamage(err)
	} else if err != nil {
		err = m.turnToOriginal(err)
	}
	return m.source.Pixels == nil, err
}

// ReadTiles writes tile numbers[i] to place i of dst. A tile outside the image is transparent.
func (m *Image) ReadTiles(dst []byte, numbers []int32, form kal4.Form) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if done, err := m.readFile(len(numbers), func(file *kal4.Reader) error { return file.Decode(dst, numbers, form) }); done {
		return err
	}
	for i, number := range numbers {
		tile := m.Place(make([]byte, kal4.RGBA.TileBytes()), int(min(number, int32(m.Tiles()))))
		grid.Copy(tile, m.source.Pixels)
		data := tile.Pix
		if form == kal4.Blocks {
			var err error
			if data, err = astc.Encode(context.Background(), data, kal4.TileSize, kal4.TileSize); err != nil {
				return err
			}
		}
		copy(dst[i*form.TileBytes():], data)
	}
	return nil
}

// turnToOriginal decodes the image in place of damaged tiles. If that is lost as
// well, it says so once, and gives the same error from then on.
func (m *Image) turnToOriginal(damage error) error {
	if m.lost != nil {
		return m.lost
	}
	original, err := m.decodeOriginal()
	if err == nil {
		m.source.Pixels = original
		m.NoteDamage(damage)
		return nil
	}
	m.damage.CompareAndSwap(nil, &damage)
	m.lost = fmt.Errorf("%s: some of its pixels are lost: %w, and the image cannot stand in: %w", m.path, damage, err)
	tell(m.observer.Lost, m.lost)
	return m.lost
}

func (m *Image) decodeOriginal() (*image.NRGBA, error) {
	data, err := bounded.ReadFile(m.files, m.path, picture.MaxFileSize, nil)
	if err != nil {
		return nil, err
	} else if ContentOf(data) != m.Content {
		return nil, ErrStale
	}
	return picture.Decode(data)
}
