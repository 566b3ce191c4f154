// Package store finds the tiles of an image by the content of the image's file, so
// that any part of it can be read without decoding the rest. Images may have any size
// and any name, and the package knows nothing of maps.
//
// Everything is safe for concurrent use, and work on one image holds up no other.
package store

import (
	"errors"
	"io/fs"

	"kirin/tilesets/grid"
)

// ErrAbsent means that the store has no tiles for a file's content.
var ErrAbsent = errors.New("not in the store")

// An Entry says where the tiles of one image are kept.
type Entry struct {
	Content Content // of the image's file
	grid.Size
	File TileFile
}

// An Observer is told what a store's images do, on the goroutine that reads them. Any
// of its functions may be nil.
type Observer struct {
	// TilesRead counts tiles that were read one by one.
	TilesRead func(count int)
	// Damaged is called once for an image whose original has to serve from now on.
	Damaged func(cause error)
	// Lost is called once for an image that has neither its tiles nor its original.
	Lost func(cause error)
}

func tell[T any](observe func(T), news T) {
	if observe != nil {
		observe(news)
	}
}

// A Store is a fixed set of entries. It has one Image for each content.
type Store struct {
	images map[Content]*Image
	sizes  map[int64]bool // of their files
}

// New returns a store of the entries. Of those with one content, the first counts.
func New(entries []Entry, observer Observer) *Store {
	s := &Store{images: make(map[Content]*Image, len(entries)), sizes: make(map[int64]bool, len(entries))}
	for _, entry := range entries {
		if s.images[entry.Content] == nil {
			s.images[entry.Content], s.sizes[entry.Content.Size] = NewImage(entry, observer), true
		}
	}
	return s
}

// Image returns the image that has a content, or nil.
func (s *Store) Image(content Content) *Image { return s.images[content] }

// Find returns the image whose content is in a file now, or ErrAbsent. It reads the
// file only if some entry has its size.
func (s *Store) Find(files fs.FS, path string) (*Image, error) {
	info, err := fs.Stat(files, path)
	if err != nil {
		return nil, err
	} else if !s.sizes[info.Size()] {
		return nil, ErrAbsent
	}
	content, err := ReadContent(files, path, info.Size())
	if err != nil {
		return nil, err
	} else if s.images[content] == nil {
		return nil, ErrAbsent
	}
	return s.images[content], nil
}
