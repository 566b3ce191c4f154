package tilesets

import (
	"kirin/tilesets/kal4"
	"kirin/tilesets/store"
)

// File returns the variant's KAL4 file, which holds its tiles slot after slot.
func (v *Variant) File() store.TileFile { return v.Tileset.file(v.FileName(), v.Digest, v.Len()) }

// File returns the KAL4 file that holds every tile of the image.
func (t *Tileset) File() store.TileFile { return t.file(t.FileName(), t.Digest, t.Tiles()) }

func (t *Tileset) file(name string, digest uint64, tiles int) store.TileFile {
	return store.TileFile{Files: t.index.files, Path: t.index.pathOf(name), Encoding: t.Encoding, Digest: digest, Tiles: tiles}
}

// Entries returns what the index offers to a store of images.
func (x *Index) Entries() []store.Entry {
	entries := make([]store.Entry, len(x.tilesets))
	for i, t := range x.tilesets {
		entries[i] = store.Entry{Content: t.Image, Size: t.Size, File: t.File()}
	}
	return entries
}

// AppendRecords appends the variant's tiles, as the file of the whole image holds them.
func (v *Variant) AppendRecords(records []kal4.Record, whole *kal4.File) []kal4.Record {
	for _, id := range v.Tiles() {
		records = append(records, whole.Record(TileNumber(id)))
	}
	return records
}
