package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"

	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
)

// ErrMismatch means that a sound KAL4 file is not the one that was expected.
var ErrMismatch = errors.New("damaged: not the file that its index describes")

// MayHoldFiles is false where an image must hold a file's bytes in its place. However it is
// shared, an open file keeps Windows from replacing it, and from moving a folder above it.
const MayHoldFiles = runtime.GOOS != "windows"

// A TileFile says where a KAL4 file is and what it must hold. One that is damaged,
// swapped or replaced gives an error that names it, and never a wrong pixel.
type TileFile struct {
	Files    fs.FS
	Path     string
	Encoding kal4.Encoding
	Digest   uint64
	Tiles    int
}

// Load reads and checks the whole file. The result refers to *buffer, which grows as
// needed; buffer may be nil.
func (f TileFile) Load(buffer *[]byte) (*kal4.File, error) {
	data, err := bounded.ReadFile(f.Files, f.Path, kal4.MaxFileSize, buffer)
	if err != nil {
		return nil, err
	}
	file, err := kal4.Parse(data)
	if err == nil {
		err = f.match(&file.Table)
	}
	if err != nil {
		return nil, f.blame(err)
	}
	return file, nil
}

// Decode writes every tile to dst, one after another, with one read of the file.
func (f TileFile) Decode(dst []byte, form kal4.Form) error {
	buffer := bounded.GetBuffer()
	defer buffer.Release()
	file, err := f.Load(&buffer.Bytes)
	if err != nil {
		return err
	}
	return f.blame(file.Decode(dst, 0, file.Len(), form))
}

// open readies the file for reading single tiles, until the closer, if any, is closed.
func (f TileFile) open() (*kal4.Reader, io.Closer, error) {
	if !MayHoldFiles {
		data, err := bounded.ReadFile(f.Files, f.Path, kal4.MaxFileSize, nil)
		if err != nil {
			return nil, nil, err
		}
		reader, err := f.reader(bytes.NewReader(data), len(data))
		return reader, nil, err
	}
	file, size, err := bounded.Open(f.Files, f.Path, kal4.MaxFileSize)
	if err != nil {
		return nil, nil, err
	}
	reader, err := f.reader(file, size)
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return reader, file, nil
}

func (f TileFile) reader(contents io.Reader, size int) (*kal4.Reader, error) {
	pieces, ok := contents.(io.ReaderAt)
	if !ok {
		return nil, f.blame(errors.New("cannot be read piecemeal"))
	}
	reader, err := kal4.NewReader(pieces, int64(size))
	if err == nil {
		err = f.match(&reader.Table)
	}
	if err != nil {
		return nil, f.blame(err)
	}
	return reader, nil
}

func (f TileFile) match(table *kal4.Table) error {
	if table.Digest != f.Digest || table.Len() != f.Tiles || table.Encoding != f.Encoding {
		return ErrMismatch
	}
	return nil
}

// blame puts the file's path before err, unless err is nil.
func (f TileFile) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.Path, err)
}
