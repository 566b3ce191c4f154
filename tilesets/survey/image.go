package survey

import (
	"fmt"
	"io/fs"

	"kirin/tilesets"
	"kirin/tilesets/grid"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/picture"
	"kirin/tilesets/store"
)

// An Image is a file that maps use as a tileset, under any number of names and ids.
type Image struct {
	picture.Header
	Path    string
	Content store.Content // for a candidate
	Err     error
	Maps    []*Map
}

// Candidate reports whether the image is worth optimizing and can be.
func (m *Image) Candidate() bool { return m.Err == nil && m.Height > TallestSmall }

// Allows reports whether an encoding can keep its promise for the image. Exact
// tiles must be the player's own pixels, and JPEG leaves rounding to the decoder.
func (m *Image) Allows(encoding tilesets.Encoding) bool {
	return encoding != tilesets.Exact || m.Format != "JPEG"
}

// Size returns the part of the image that tile ids can reach.
func (m *Image) Size() grid.Size {
	return grid.Size{Width: tilesets.Width, Height: min(m.Height, tilesets.MaxHeight)}
}

// ReadContent fills in Content, or else Err.
func (m *Image) ReadContent(files Files) {
	m.Content, m.Err = store.ReadContent(files, m.Path, picture.MaxFileSize)
}

// Decoder starts to decode the very file that the survey saw. A fault in the image
// is a grid.ImageError.
func (m *Image) Decoder(files Files) (*picture.Decoder, error) {
	data, err := bounded.ReadFile(files, m.Path, picture.MaxFileSize, nil)
	if err != nil {
		return nil, err // the survey could read it, so this is no fault of the image
	}
	decoder, err := picture.NewDecoder(data)
	if err != nil {
		return nil, grid.ImageError{Err: err}
	}
	if decoder.Header != m.Header || store.ContentOf(data) != m.Content {
		return nil, changedError(m.Path)
	}
	return decoder, nil
}

// FindImage finds a tileset's image as the player does: the first candidate
// that is an image, whatever its extension.
func FindImage(files Files, name string) *Image {
	request := tilesets.ImageDir + "/" + name
	best := &Image{Path: request, Err: ErrNoImage}
	for i, candidate := range files.Candidates(request) {
		found := &Image{Path: candidate}
		if found.Header, found.Err = ReadHeader(files, candidate); found.Err == nil {
			if found.Height > TallestSmall && found.Width != tilesets.Width {
				found.Err = fmt.Errorf("%d pixels wide, not %d", found.Width, tilesets.Width)
			}
			return found
		}
		if i == 0 {
			best = found
		}
	}
	return best
}

// ReadHeader reads as much of an image's file as gives its size.
func ReadHeader(files fs.FS, name string) (picture.Header, error) {
	file, _, err := bounded.Open(files, name, picture.MaxFileSize)
	if err != nil {
		return picture.Header{}, err
	}
	defer file.Close()
	return picture.ReadHeader(file)
}
