// Package tilesets is the layer of maps. It reads and writes index.kgi, which says
// which tiles go together, and it alone knows RPG Maker's tile ids.
//
// A variant is the set of tiles that a map uses. Its file holds them in order of id,
// so a tile's slot is its position in Variant.Tiles. One more file for each tileset
// holds every tile, and package store serves that as it would any image.
//
// Everything is safe for concurrent use. Package optimizer writes the files.
package tilesets

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"

	"kirin/tilesets/grid"
	"kirin/tilesets/kal4"
	"kirin/tilesets/store"
)

// Where the original images and the output lie in a game.
const (
	ImageDir  = "Graphics/Tilesets"
	Dir       = ImageDir + "/KirinOptimized"
	IndexName = "index.kgi"
	IndexPath = Dir + "/" + IndexName
)

// The geometry of an RPG Maker XP tileset.
const (
	TileSize  = kal4.TileSize
	Columns   = 8
	Width     = Columns * TileSize
	FirstTile = 384 // the id of the image's top-left tile; lower ids are autotiles

	// MaxHeight is the height of the tallest image that can be optimized.
	MaxHeight = kal4.MaxTiles / Columns * TileSize
)

type (
	// An Encoding is the way in which tiles are stored.
	Encoding = kal4.Encoding
	// A Form is the shape in which a read hands tiles over.
	Form = kal4.Form
)

// The encodings and forms; see package kal4.
const (
	Exact  = kal4.Exact
	ASTC   = kal4.ASTC
	RGBA   = kal4.RGBA
	Blocks = kal4.Blocks
)

// ParseEncoding reads "exact" or "astc".
func ParseEncoding(name string) (Encoding, error) { return kal4.ParseEncoding(name) }

// TileNumber returns the place in its image of the tile with an id, counting from 0.
func TileNumber(id int32) int { return int(id) - FirstTile }

// TileID is the reverse of TileNumber.
func TileID(number int) int32 { return int32(number + FirstTile) }

// InImageDir reports whether a path of the game lies in the folder of tilesets.
func InImageDir(path []byte) bool {
	return len(path) > len(ImageDir) && path[len(ImageDir)] == '/' && bytes.EqualFold(path[:len(ImageDir)], []byte(ImageDir))
}

// A Tileset is one optimized image.
type Tileset struct {
	Path string // of the original image in the game
	grid.Size
	Encoding Encoding
	Image    store.Content // of the original image's file
	Digest   uint64        // of the KAL4 file that holds every tile
	Loss     grid.Loss

	variants []*Variant
	added    map[[32]byte]*Variant
	index    *Index
}

// Variants returns the tileset's variants. The caller must not change the slice.
func (t *Tileset) Variants() []*Variant { return t.variants }

// AddVariant returns the variant that holds ids, which must be sorted and
// distinct, and adds it if it is new. It is for building an index, and is not safe
// for concurrent use.
func (t *Tileset) AddVariant(ids []int32) *Variant {
	v := &Variant{Tileset: t, ids: make([]byte, 0, 4*len(ids))}
	for _, id := range ids {
		v.ids = binary.LittleEndian.AppendUint32(v.ids, uint32(id))
	}
	hash := sha256.New()
	hash.Write([]byte(t.Path + "\x00"))
	hash.Write(v.ids)
	hash.Sum(v.Signature[:0])
	if known := t.added[v.Signature]; known != nil {
		return known
	}
	if t.added == nil {
		t.added = map[[32]byte]*Variant{}
	}
	t.added[v.Signature] = v
	t.variants = append(t.variants, v)
	return v
}

// A Variant is the set of tiles that one or more maps take from a tileset.
type Variant struct {
	Tileset   *Tileset
	Signature [32]byte // SHA-256 of the tileset's path, a zero byte and the ids
	Digest    uint64   // of the variant's KAL4 file

	ids []byte // little-endian int32s, as in index.kgi
}

// Len returns the number of tiles.
func (v *Variant) Len() int { return len(v.ids) / 4 }

// Tiles returns the sorted tile ids in a new slice. A tile's slot is its position.
// An id may lie past the image's end; that tile is transparent.
func (v *Variant) Tiles() []int32 {
	ids := make([]int32, v.Len())
	for i := range ids {
		ids[i] = int32(binary.LittleEndian.Uint32(v.ids[4*i:]))
	}
	return ids
}
