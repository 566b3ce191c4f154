package tilesets

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
)

// ErrMismatch means that a sound KAL4 file is not the one that the index names.
var ErrMismatch = errors.New("damaged: not the file that " + IndexName + " describes")

// Read decodes the variant into dst, slot after slot, with one read of its file.
// dst needs Len()*form.TileBytes() bytes.
func (v *Variant) Read(dst []byte, form Form) error {
	buffer := bounded.GetBuffer()
	defer buffer.Release()
	file, err := v.Load(&buffer.Bytes)
	if err != nil {
		return err
	}
	return v.Tileset.blame(v.FileName(), file.Decode(dst, 0, file.Len(), form))
}

// Load reads and checks the variant's file. The result refers to *buffer, which
// grows as needed; buffer may be nil.
func (v *Variant) Load(buffer *[]byte) (*kal4.File, error) {
	return v.Tileset.load(v.FileName(), v.Digest, v.Len(), buffer)
}

// Load is Variant.Load for the file that holds every tile.
func (t *Tileset) Load(buffer *[]byte) (*kal4.File, error) {
	return t.load(t.FileName(), t.Digest, t.TileCount(), buffer)
}

func (t *Tileset) load(name string, digest uint64, count int, buffer *[]byte) (*kal4.File, error) {
	data, err := bounded.ReadFile(t.index.files, t.index.pathOf(name), kal4.MaxFileSize, buffer)
	if err != nil {
		return nil, err
	}
	file, err := kal4.Parse(data)
	if err == nil {
		err = t.match(&file.Table, digest, count)
	}
	if err != nil {
		return nil, t.blame(name, err)
	}
	return file, nil
}

func (t *Tileset) match(table *kal4.Table, digest uint64, count int) error {
	if table.Digest != digest || table.Len() != count || table.Encoding != t.Encoding {
		return ErrMismatch
	}
	return nil
}

// blame puts the path of an output file before err, unless err is nil.
func (t *Tileset) blame(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", t.index.pathOf(name), err)
}

// A TileReader reads any tile of a tileset on demand.
type TileReader struct {
	tileset *Tileset
	name    string
	file    fs.File
	tiles   *kal4.Reader
}

// OpenTiles opens the file that holds every tile, and keeps it open until Close.
// The game's files must be io.ReaderAt.
func (t *Tileset) OpenTiles() (*TileReader, error) {
	r := &TileReader{tileset: t, name: t.FileName()}
	var err error
	if r.file, err = t.index.files.Open(t.index.pathOf(r.name)); err != nil {
		return nil, err
	}
	if err := r.readTable(); err != nil {
		r.file.Close()
		return nil, t.blame(r.name, err)
	}
	return r, nil
}

func (r *TileReader) readTable() error {
	source, ok := r.file.(io.ReaderAt)
	if !ok {
		return errors.New("cannot be read piecemeal")
	}
	info, err := r.file.Stat()
	if err != nil {
		return err
	}
	if r.tiles, err = kal4.NewReader(source, info.Size()); err != nil {
		return err
	}
	return r.tileset.match(&r.tiles.Table, r.tileset.Digest, r.tileset.TileCount())
}

// Read decodes tile ids[i] into place i of dst. An id outside the image is
// transparent, and so are the missing rows of a last, partial tile.
func (r *TileReader) Read(dst []byte, ids []int32, form Form) error {
	return r.tileset.blame(r.name, r.tiles.Decode(dst, ids, FirstTile, form))
}

// Close closes the file.
func (r *TileReader) Close() error { return r.file.Close() }
