package tilesets

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"kirin/tilesets/internal/bounded"
)

// An Index is the contents of index.kgi.
type Index struct {
	// Inputs is the optimizer's fingerprint of all that it read.
	Inputs uint64

	tilesets []*Tileset
	maps     []Map // sorted by id
	files    fs.FS
	dir      string // of index.kgi in files
}

// A Map is what the optimizer learned of one map file.
type Map struct {
	ID        int
	TilesetID int      // the map's place in Tilesets.rxdata
	Hash      uint64   // XXH64 of the file, so that an unchanged map is not parsed again
	Variant   *Variant // nil if the map's tileset is not optimized
}

// NewIndex returns an index to be encoded. The maps must be sorted by id.
func NewIndex(inputs uint64, tilesets []*Tileset, maps []Map) *Index {
	return &Index{Inputs: inputs, tilesets: tilesets, maps: maps}
}

// Open reads the index of a game. If the game has not been optimized, the error
// is fs.ErrNotExist.
func Open(game fs.FS) (*Index, error) {
	data, err := bounded.ReadFile(game, IndexPath, MaxIndexSize, nil)
	if err != nil {
		return nil, err
	}
	return Decode(data, game, Dir)
}

// Decode is the reverse of Encode, for an index whose KAL4 files lie in dir. The
// index refers to data afterwards.
func Decode(data []byte, files fs.FS, dir string) (*Index, error) {
	x := &Index{files: files, dir: dir}
	if err := x.decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", x.pathOf(IndexName), err)
	}
	return x, nil
}

// Tilesets returns every tileset. The caller must not change the slice.
func (x *Index) Tilesets() []*Tileset { return x.tilesets }

// Encoding returns the encoding of the tilesets, and whether there are any.
func (x *Index) Encoding() (Encoding, bool) {
	if len(x.tilesets) == 0 {
		return Exact, false
	}
	return x.tilesets[0].Encoding, true
}

// Tileset returns the tileset made from the image at a path in the game, or nil.
// The exact spelling wins; otherwise letter case and Unicode form are ignored,
// since copying a game can change them. It says nothing of what that file holds now.
func (x *Index) Tileset(imagePath string) *Tileset {
	var similar *Tileset
	composed := norm.NFC.String(imagePath)
	for _, t := range x.tilesets {
		if t.Path == imagePath {
			return t
		}
		if similar == nil && strings.EqualFold(norm.NFC.String(t.Path), composed) {
			similar = t
		}
	}
	return similar
}

// Variants returns every variant, tileset by tileset.
func (x *Index) Variants() []*Variant {
	var all []*Variant
	for _, t := range x.tilesets {
		all = append(all, t.variants...)
	}
	return all
}

// Map returns the variant of a map, or nil if it has none.
func (x *Index) Map(id int) *Variant {
	m, _ := x.Record(id)
	return m.Variant
}

// Maps returns every readable map, by id. The caller must not change the slice.
func (x *Index) Maps() []Map { return x.maps }

// Record returns what the index holds about a map.
func (x *Index) Record(id int) (Map, bool) {
	i, found := slices.BinarySearchFunc(x.maps, id, func(m Map, id int) int { return cmp.Compare(m.ID, id) })
	if !found {
		return Map{}, false
	}
	return x.maps[i], true
}
