// Package archive reads the archives that the player mounts, RGSSAD and zip,
// with random access to their members.
package archive

import (
	"errors"
	"fmt"
	"io"
	"time"
)

// Limits, far above any real game.
const (
	MaxMembers    = 1 << 20
	MaxNameLength = 4096
	// MaxInflated bounds one compressed member, which is held in memory while open.
	MaxInflated = 512 << 20
)

// The ways in which an archive can be refused.
var (
	ErrFormat  = errors.New("neither an RGSSAD nor a zip archive")
	ErrDamaged = errors.New("damaged archive")
	ErrLimit   = errors.New("archive past Kirin's limits")

	errTooMany = fmt.Errorf("%w: more than %d members", ErrLimit, MaxMembers)
)

// A Member is a file or a folder in an archive.
type Member struct {
	// Name is a path with slashes. It is the archive's own, and may hold anything.
	Name string
	Size int64
	// ModTime is zero in RGSSAD, which keeps none.
	ModTime time.Time
	IsDir   bool
	// IsLink marks a symbolic link, whose Size and contents are its target's.
	IsLink bool

	contents interface{ open() (io.ReaderAt, error) }
}

// Open returns the member's contents. ReadAt may be called concurrently.
func (m *Member) Open() (*io.SectionReader, error) {
	r, err := m.contents.open()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(r, 0, m.Size), nil
}

// Recognize reports whether r looks like an archive that Read takes. As in the
// player, the contents decide and the file's extension does not.
func Recognize(r io.ReaderAt, size int64) bool {
	return rgssadVersion(r) != 0 || isZip(r, size)
}

// Read returns the members of the archive in r, in its order. They read from r.
func Read(r io.ReaderAt, size int64) ([]Member, error) {
	if version := rgssadVersion(r); version != 0 {
		return readRGSSAD(r, size, version)
	}
	if isZip(r, size) {
		return readZip(r, size)
	}
	return nil, ErrFormat
}

// A span is a member's bytes in the archive. Meeting the archive's end inside
// it is an error, so that a file cut short never passes for a whole one.
type span struct {
	archive io.ReaderAt
	start   int64
}

func (s span) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.archive.ReadAt(p, s.start+offset)
	if n == len(p) {
		return n, nil
	}
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: cut short", ErrDamaged)
	}
	return n, err
}
