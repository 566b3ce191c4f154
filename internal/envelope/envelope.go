// Package envelope is the header that opens each of Kirin's files.
//
// It holds a magic, a version, and the length and checksum of the body that
// follows. docs/formats/envelope.md has the layout.
package envelope

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"
)

// Size is the length of the header.
const Size = 32

const maker = "kirn"

// The ways in which a file can be refused.
var (
	ErrForeign  = errors.New("not written by this Kirin")
	ErrVersion  = errors.New("unsupported format version")
	ErrLength   = errors.New("damaged: wrong length")
	ErrChecksum = errors.New("damaged: wrong checksum")
)

// A Format is one kind of file at one version. Magic is eight bytes.
type Format struct {
	Magic   string
	Version uint32
}

// Seal fills in the header of file, which is Size spare bytes and then the body.
func (f Format) Seal(file []byte) {
	body := file[Size:]
	copy(file, f.Magic)
	copy(file[8:], maker)
	binary.LittleEndian.PutUint32(file[12:], f.Version)
	binary.LittleEndian.PutUint64(file[16:], uint64(len(body)))
	binary.LittleEndian.PutUint64(file[24:], xxhash.Sum64(body))
}

// BodyLen checks the magic and version at the start of a file, and returns the
// length that the header claims for the body.
func (f Format) BodyLen(header []byte) (uint64, error) {
	want := f.Magic + maker
	if n := min(len(header), len(want)); string(header[:n]) != want[:n] {
		return 0, ErrForeign
	}
	if len(header) < Size {
		return 0, ErrLength
	}
	if v := binary.LittleEndian.Uint32(header[12:]); v != f.Version {
		return 0, fmt.Errorf("%w %d (this Kirin reads %d)", ErrVersion, v, f.Version)
	}
	return binary.LittleEndian.Uint64(header[16:]), nil
}

// Open checks file, which is exactly a header and its body, and returns the body.
func (f Format) Open(file []byte) ([]byte, error) {
	n, err := f.BodyLen(file)
	if err != nil {
		return nil, err
	}
	body := file[Size:]
	if n != uint64(len(body)) {
		return nil, ErrLength
	}
	if xxhash.Sum64(body) != binary.LittleEndian.Uint64(file[24:]) {
		return nil, ErrChecksum
	}
	return body, nil
}
