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
// open, and refuses to be opened again.
type Image struct {
	Entry
	observer Observer
	damage   atomic.Pointer[error]

	mu       sync.Mutex
	users    int
	files    fs.FS // with path, where the original was last found
	path     string
	reader   *kal4.Reader
	file     io.Closer
	original *image.NRGBA
	lost     error // set once the original has failed to stand in

	// The last tiles that ReadRect read, since scripts call get_pixel in loops.
	recent      []byte
	recentFirst int32
}

// Open adds a user, who has just found the original at a path.
func (m *Image) Open(files fs.FS, path string) (err error) {
	if err := m.Damage(); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.users == 0 {
		if m.reader, m.file, err = m.File.open(); err != nil {
			return err
		}
	}
	m.users, m.files, m.path = m.users+1, files, path
	return nil
}

// Close takes a user away. The last one releases the file and the memory.
func (m *Image) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.users--; m.users == 0 {
		_ = m.file.Close() // it was only read
		m.reader, m.file, m.original, m.recent = nil, nil, nil, nil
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

// ReadTiles writes tile numbers[i] to place i of dst. A tile outside the image is transparent.
func (m *Image) ReadTiles(dst []byte, numbers []int32, form kal4.Form) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.readTiles(dst, numbers, form)
}

// ReadRect writes a rectangle inside the image to dst, as packed RGBA.
func (m *Image) ReadRect(dst []byte, rect image.Rectangle) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	tileBytes := kal4.RGBA.TileBytes()
	out := &image.NRGBA{Pix: dst, Stride: 4 * rect.Dx(), Rect: rect}
	var room [16]int32
	for y := rect.Min.Y; y < rect.Max.Y; y += kal4.TileSize - y%kal4.TileSize {
		numbers := room[:0]
		for tile := m.TileAt(rect.Min.X, y); tile <= m.TileAt(rect.Max.X-1, y); tile++ {
			numbers = append(numbers, int32(tile))
		}
		if len(m.recent) < len(numbers)*tileBytes {
			m.recent, m.recentFirst = make([]byte, len(numbers)*tileBytes), -1
		}
		if len(numbers) > 1 || numbers[0] != m.recentFirst {
			m.recentFirst = -1
			if err := m.readTiles(m.recent, numbers, kal4.RGBA); err != nil {
				return err
			}
			m.recentFirst = numbers[0]
		}
		for i, tile := range numbers {
			grid.Copy(out, m.Place(m.recent[i*tileBytes:], int(tile)))
		}
	}
	return nil
}

func (m *Image) readTiles(dst []byte, numbers []int32, form kal4.Form) error {
	tell(m.observer.TilesRead, len(numbers))
	if m.original == nil {
		err := m.File.blame(m.reader.Decode(dst, numbers, form))
		if err == nil {
			return nil
		}
		if err := m.turnToOriginal(err); err != nil {
			return err
		}
	}
	for i, number := range numbers {
		tile := m.Place(make([]byte, kal4.RGBA.TileBytes()), int(min(number, int32(m.Tiles()))))
		grid.Copy(tile, m.original)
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
		m.original = original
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
