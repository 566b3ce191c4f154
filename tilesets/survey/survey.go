// Package survey finds what a game's maps use: each map's tiles, and the image that
// the player would take for its tileset. It decodes no pixels, and writes nothing.
package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"

	"github.com/cespare/xxhash/v2"

	"kirin/internal/workers"
	"kirin/tilesets"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/marshal"
)

const (
	// TallestSmall is the height up to which a tileset fits every GPU, and is left alone.
	TallestSmall = 4096
	// MostOpen is the number of images that may be worked on at once.
	MostOpen = 4
)

// Reasons why an image is not optimized.
var (
	ErrNoImage = errors.New("no such image in the game or its RTP")
	ErrInexact = errors.New("a JPEG, which each player decodes a little differently; save it as a PNG")
)

// Files is a game as the player sees it: every mount merged, letter case ignored.
type Files interface {
	fs.FS
	// Candidates lists the files that the player would try for a name, best first.
	Candidates(name string) []string
	// Copies yields each mount that holds a file, hidden or not, with the game as that mount sees it.
	Copies(name string) iter.Seq2[string, fs.FS]
}

// A Survey is a game's maps and the images that they use.
type Survey struct {
	Files  Files
	Names  map[int]string // of images, by tileset id
	Maps   []*Map         // by id, unreadable ones included
	Images []*Image       // by path
}

// A Map is one map's file.
type Map struct {
	mapdata.Map // Tiles is nil until the map is parsed
	ID          int
	Hash        uint64
	Err         error
	Image       *Image // nil if the map is unreadable or names no image
}

// New reads the list of tilesets, and so refuses what is not a game.
func New(files Files) (*Survey, error) {
	data, err := bounded.ReadFile(files, mapdata.TilesetsPath, marshal.MaxSize, nil)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diagnose(files)
	} else if err != nil {
		return nil, err
	}
	names, err := mapdata.TilesetNames(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", mapdata.TilesetsPath, err)
	}
	return &Survey{Files: files, Names: names}, nil
}

// All is New and Scan, with every map parsed.
func All(ctx context.Context, files Files) (*Survey, error) {
	s, err := New(files)
	if err != nil {
		return nil, err
	}
	return s, s.Scan(ctx, new(tilesets.Index), nil)
}

// OneMap reads a single map and finds its image. It is not parsed if old knows it.
func OneMap(files Files, old *tilesets.Index, id int) (*Map, error) {
	s, err := New(files)
	if err != nil {
		return nil, err
	}
	s.Maps = []*Map{{ID: id}}
	s.Maps[0].read(files, new(mapdata.Reader), old)
	s.groupMaps()
	return s.Maps[0], nil
}

// Scan reads the maps and finds their images. A map that old knows is not parsed.
// Unless it is nil, mapRead is called for each map, with the number of all of them.
func (s *Survey) Scan(ctx context.Context, old *tilesets.Index, mapRead func(total int)) error {
	if err := s.listMaps(); err != nil {
		return err
	}
	err := workers.ForEach(ctx, len(s.Maps), workers.Most, func(_ context.Context, r *mapdata.Reader, i int) error {
		if s.Maps[i].read(s.Files, r, old); mapRead != nil {
			mapRead(len(s.Maps))
		}
		return nil
	})
	if err != nil {
		return err
	}
	s.groupMaps()
	return workers.ForEach(ctx, len(s.Images), workers.Most, func(_ context.Context, _ *struct{}, i int) error {
		if image := s.Images[i]; image.Candidate() {
			image.ReadContent(s.Files)
		}
		return nil
	})
}

func (s *Survey) listMaps() error {
	entries, err := fs.ReadDir(s.Files, path.Dir(mapdata.TilesetsPath))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if id, ok := mapdata.MapID(entry.Name()); ok {
			s.Maps = append(s.Maps, &Map{ID: id})
		}
	}
	slices.SortFunc(s.Maps, func(a, b *Map) int { return cmp.Compare(a.ID, b.ID) })
	s.Maps = slices.CompactFunc(s.Maps, func(a, b *Map) bool { return a.ID == b.ID })
	return nil
}

// read fills in a map from its file, or from old if the file has not changed.
func (m *Map) read(files Files, r *mapdata.Reader, old *tilesets.Index) {
	buffer := bounded.GetBuffer()
	defer buffer.Release()
	var data []byte
	if data, m.Err = bounded.ReadFile(files, mapdata.MapPath(m.ID), marshal.MaxSize, &buffer.Bytes); m.Err != nil {
		return
	}
	m.Hash = xxhash.Sum64(data)
	known, ok := old.Record(m.ID)
	if !ok || known.Hash != m.Hash {
		m.Map, m.Err = r.Read(data)
		return
	}
	m.TilesetID = known.TilesetID
	if known.Variant != nil {
		m.Tiles = known.Variant.Tiles()
	}
}

// Parse gives a map its tiles, if Scan has passed over it for being unchanged.
func (m *Map) Parse(files Files, r *mapdata.Reader) error {
	if m.Tiles != nil {
		return nil
	}
	again := &Map{ID: m.ID}
	if again.read(files, r, new(tilesets.Index)); again.Err != nil || again.Hash != m.Hash {
		return changedError(mapdata.MapPath(m.ID))
	}
	m.Tiles = again.Tiles
	return nil
}

func changedError(name string) error {
	return fmt.Errorf("%s changed while it was being read; run again", name)
}

func (s *Survey) groupMaps() {
	byName, byPath := map[string]*Image{}, map[string]*Image{}
	for _, m := range s.Maps {
		name := s.Names[m.TilesetID]
		if m.Err != nil || name == "" {
			continue
		}
		if byName[name] == nil {
			found := FindImage(s.Files, name)
			if byPath[found.Path] == nil {
				byPath[found.Path] = found
			}
			byName[name] = byPath[found.Path]
		}
		m.Image = byName[name]
		m.Image.Maps = append(m.Image.Maps, m)
	}
	s.Images = slices.SortedFunc(maps.Values(byPath), func(a, b *Image) int { return cmp.Compare(a.Path, b.Path) })
}

// Fingerprint changes whenever a run would write another index. The encoding is
// not part of it.
func (s *Survey) Fingerprint() uint64 {
	hash := xxhash.New()
	for _, m := range s.Maps {
		fmt.Fprintln(hash, m.ID, m.Hash)
	}
	for _, image := range s.Images {
		if image.Candidate() {
			fmt.Fprintf(hash, "%q %d %d\n", image.Path, image.Content.Size, image.Content.Hash)
			for _, m := range image.Maps {
				fmt.Fprintln(hash, m.ID)
			}
		}
	}
	return hash.Sum64()
}

// NeedsOptimizing reports whether a run would try to store any image.
func (s *Survey) NeedsOptimizing(encoding tilesets.Encoding) bool {
	return slices.ContainsFunc(s.Images, func(m *Image) bool { return m.Candidate() && m.Allows(encoding) })
}

// Skipped lists the maps and images that cannot be optimized.
func (s *Survey) Skipped() []Problem {
	problems := []Problem{}
	for _, m := range s.Maps {
		if m.Err != nil {
			problems = append(problems, ProblemWith(mapdata.MapPath(m.ID), m.Err))
		} else if _, listed := s.Names[m.TilesetID]; !listed {
			problems = append(problems, ProblemWith(mapdata.MapPath(m.ID),
				fmt.Errorf("its tileset %d is not in %s", m.TilesetID, mapdata.TilesetsPath)))
		}
	}
	for _, image := range s.Images {
		if image.Err != nil {
			problems = append(problems, ProblemWith(image.Path, image.Err))
		}
	}
	return problems
}
