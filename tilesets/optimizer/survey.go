package optimizer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/cespare/xxhash/v2"

	"kirin/tilesets"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/marshal"
	"kirin/tilesets/picture"
)

// A tileset up to this tall fits every GPU, and is left alone.
const tallestSmall = 4096

var (
	errNoImage = errors.New("no such image in the game or its RTP")
	errInexact = errors.New("a JPEG, which each player decodes a little differently; save it as a PNG")
)

// A survey is what a game's maps use. It reads every map and candidate image,
// but decodes no pixels.
type survey struct {
	files   Files
	names   map[int]string // of images, by tileset id
	maps    []*gameMap     // by id, unreadable ones included
	sources []*source      // by path
}

type gameMap struct {
	mapdata.Map // Tiles is nil until the map is parsed
	id          int
	hash        uint64
	err         error
	source      *source // nil if the map is unreadable or names no image
}

// A source is an image that maps use, under any number of names and tileset ids.
type source struct {
	picture.Header
	path    string
	content tilesets.Content // for a candidate
	err     error
	maps    []*gameMap
}

// candidate reports whether the image is worth optimizing and can be.
func (s *source) candidate() bool { return s.err == nil && s.Height > tallestSmall }

// allows reports whether an encoding can keep its promise for the image. Exact
// tiles must be the player's own pixels, and JPEG leaves rounding to the decoder.
func (s *source) allows(encoding tilesets.Encoding) bool {
	return encoding != tilesets.Exact || s.Format != "JPEG"
}

// newSurvey reads the list of tilesets, and so refuses what is not a game.
func newSurvey(files Files) (*survey, error) {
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
	return &survey{files: files, names: names}, nil
}

// surveyAll is newSurvey and scan, with every map parsed.
func surveyAll(ctx context.Context, files Files) (*survey, error) {
	s, err := newSurvey(files)
	if err != nil {
		return nil, err
	}
	return s, s.scan(ctx, new(tilesets.Index), new(meter))
}

// scan reads the maps and finds their images. A map that old knows is not parsed.
func (s *survey) scan(ctx context.Context, old *tilesets.Index, progress *meter) error {
	if err := s.listMaps(); err != nil {
		return err
	}
	progress.phase(progressSurveyed, len(s.maps))
	err := forEach(ctx, len(s.maps), maxWorkers, func(_ context.Context, r *mapdata.Reader, i int) error {
		s.maps[i].read(s.files, r, old)
		progress.add(1)
		return nil
	})
	if err != nil {
		return err
	}
	s.groupMaps()
	return forEach(ctx, len(s.sources), maxWorkers, func(_ context.Context, _ *struct{}, i int) error {
		if source := s.sources[i]; source.candidate() {
			source.content, source.err = readContent(s.files, source.path)
		}
		return nil
	})
}

func (s *survey) listMaps() error {
	entries, err := fs.ReadDir(s.files, path.Dir(mapdata.TilesetsPath))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if id, ok := mapdata.MapID(entry.Name()); ok {
			s.maps = append(s.maps, &gameMap{id: id})
		}
	}
	slices.SortFunc(s.maps, func(a, b *gameMap) int { return cmp.Compare(a.id, b.id) })
	s.maps = slices.CompactFunc(s.maps, func(a, b *gameMap) bool { return a.id == b.id })
	return nil
}

// read fills in a map from its file, or from old if the file has not changed.
func (m *gameMap) read(files Files, r *mapdata.Reader, old *tilesets.Index) {
	buffer := bounded.GetBuffer()
	defer buffer.Release()
	var data []byte
	if data, m.err = bounded.ReadFile(files, mapdata.MapPath(m.id), marshal.MaxSize, &buffer.Bytes); m.err != nil {
		return
	}
	m.hash = xxhash.Sum64(data)
	known, ok := old.Record(m.id)
	if !ok || known.Hash != m.hash {
		m.Map, m.err = r.Read(data)
		return
	}
	m.TilesetID = known.TilesetID
	if known.Variant != nil {
		m.Tiles = known.Variant.Tiles()
	}
}

func (s *survey) groupMaps() {
	byName, byPath := map[string]*source{}, map[string]*source{}
	for _, m := range s.maps {
		name := s.names[m.TilesetID]
		if m.err != nil || name == "" {
			continue
		}
		if byName[name] == nil {
			found := findImage(s.files, name)
			if byPath[found.path] == nil {
				byPath[found.path] = found
			}
			byName[name] = byPath[found.path]
		}
		m.source = byName[name]
		m.source.maps = append(m.source.maps, m)
	}
	s.sources = slices.SortedFunc(maps.Values(byPath), func(a, b *source) int { return cmp.Compare(a.path, b.path) })
}

// findImage finds a tileset's image as the player does: the first candidate
// that is an image, whatever its extension.
func findImage(files Files, name string) *source {
	request := tilesets.ImageDir + "/" + name
	best := &source{path: request, err: errNoImage}
	for i, candidate := range files.Candidates(request) {
		found := &source{path: candidate}
		if found.Header, found.err = readHeader(files, candidate); found.err == nil {
			if found.Height > tallestSmall && found.Width != tilesets.Width {
				found.err = fmt.Errorf("%d pixels wide, not %d", found.Width, tilesets.Width)
			}
			return found
		}
		if i == 0 {
			best = found
		}
	}
	return best
}

func readHeader(files Files, name string) (picture.Header, error) {
	file, _, err := bounded.Open(files, name, picture.MaxFileSize)
	if err != nil {
		return picture.Header{}, err
	}
	defer file.Close()
	return picture.ReadHeader(file)
}

func readContent(files Files, name string) (tilesets.Content, error) {
	file, err := files.Open(name)
	if err != nil {
		return tilesets.Content{}, err
	}
	defer file.Close()
	return tilesets.ReadContent(file, picture.MaxFileSize)
}

// fingerprint changes whenever a run would write another index. The encoding is
// not part of it.
func (s *survey) fingerprint() uint64 {
	hash := xxhash.New()
	for _, m := range s.maps {
		fmt.Fprintln(hash, m.id, m.hash)
	}
	for _, source := range s.sources {
		if source.candidate() {
			fmt.Fprintf(hash, "%q %d %d\n", source.path, source.content.Size, source.content.Hash)
			for _, m := range source.maps {
				fmt.Fprintln(hash, m.id)
			}
		}
	}
	return hash.Sum64()
}

// skipped lists the maps and images that cannot be optimized.
func (s *survey) skipped() []Problem {
	problems := []Problem{}
	for _, m := range s.maps {
		if m.err != nil {
			problems = append(problems, problem(mapdata.MapPath(m.id), m.err))
		} else if _, listed := s.names[m.TilesetID]; !listed {
			problems = append(problems, problem(mapdata.MapPath(m.id),
				fmt.Errorf("its tileset %d is not in %s", m.TilesetID, mapdata.TilesetsPath)))
		}
	}
	for _, source := range s.sources {
		if source.err != nil {
			problems = append(problems, problem(source.path, source.err))
		}
	}
	return problems
}
