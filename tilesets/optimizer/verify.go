package optimizer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
	"kirin/tilesets/mapdata"
)

// ErrNotOptimized means that a game has no index.kgi.
var ErrNotOptimized = errors.New("the game is not optimized: it has no " + tilesets.IndexPath)

var errWrongPixels = errors.New("damaged: its pixels are not the image's")

// A Verification is the outcome of Verify.
type Verification struct {
	Tilesets, Variants, Maps int       // how many were checked
	Problems                 []Problem // each file that is damaged or stale
}

// Verify checks the output that the player would use against the maps and the
// original images, pixel by pixel. Unlike ReadStatus, it takes nothing on trust.
func Verify(ctx context.Context, files Files) (*Verification, error) {
	s, err := surveyAll(ctx, files)
	if err != nil {
		return nil, err
	}
	index, err := tilesets.Open(files)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotOptimized
	} else if err != nil {
		return &Verification{Problems: []Problem{problem(tilesets.IndexPath, err)}}, nil
	}

	list := index.Tilesets()
	found := make([][]Problem, len(list))
	err = forEach(ctx, len(list), maxOpenTilesets, func(ctx context.Context, _ *struct{}, i int) error {
		found[i] = s.verifyTileset(ctx, list[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	result := &Verification{Tilesets: len(list), Variants: len(index.Variants()), Problems: slices.Concat(found...)}
	encoding := tilesets.Exact
	if len(list) > 0 {
		encoding = list[0].Encoding
	}
	for _, source := range s.sources {
		if source.candidate() && index.Tileset(source.path) == nil && source.allows(encoding) && decodes(ctx, files, source) {
			result.Problems = append(result.Problems, Problem{source.path, "stale: in use, but not optimized"})
		}
	}
	s.verifyMaps(index, result)
	// A game may ship without its manifest.
	if data, err := bounded.ReadFile(files, manifestPath, maxManifestSize, nil); err == nil && !json.Valid(data) {
		result.Problems = append(result.Problems, Problem{manifestPath, "damaged: not JSON"})
	}
	return result, ctx.Err()
}

// decodes reports whether a run would have optimized an image, or skipped it.
func decodes(ctx context.Context, files Files, s *source) bool {
	image, err := openImage(files, s)
	return err == nil && forEachBatch(ctx, image, func(*struct{}, int, []byte) error { return nil }) == nil
}

func (s *survey) verifyMaps(index *tilesets.Index, result *Verification) {
	stale := func(id int, reason string) {
		result.Problems = append(result.Problems, Problem{mapdata.MapPath(id), "stale: " + reason})
	}
	readable := map[int]bool{}
	for _, m := range s.maps {
		if m.err != nil {
			continue
		}
		readable[m.id] = true
		if v := index.Map(m.id); v != nil {
			result.Maps++
			if !m.fits(index, v) {
				stale(m.id, "its tileset or tiles are no longer those in "+v.FileName())
			}
		} else if m.source != nil && m.source.candidate() && index.Tileset(m.source.path) != nil {
			stale(m.id, "it has no variant")
		}
	}
	for _, m := range index.Maps() {
		if m.Variant != nil && !readable[m.ID] {
			stale(m.ID, "it has a variant, but is gone or cannot be read")
		}
	}
}

// fits reports whether v is the variant that the map needs now.
func (m *gameMap) fits(index *tilesets.Index, v *tilesets.Variant) bool {
	return m.source != nil && index.Tileset(m.source.path) == v.Tileset && slices.Equal(m.Tiles, v.Tiles())
}

func (s *survey) verifyTileset(ctx context.Context, t *tilesets.Tileset) (problems []Problem) {
	report := func(name string, err error) { problems = append(problems, problem(tilesets.Dir+"/"+name, err)) }
	whole, err := t.Load(nil)
	if err != nil {
		report(t.FileName(), err)
	}

	original := &source{path: t.Path}
	if original.content, err = readContent(s.files, t.Path); err == nil && original.content != t.Image {
		err = tilesets.ErrStale
	}
	if err == nil {
		original.Header, err = readHeader(s.files, t.Path)
	}
	if err != nil {
		stale := problem(t.Path, err)
		stale.Reason = fmt.Sprintf("stale: %s, so %s and its variants are not used", stale.Reason, t.FileName())
		problems = append(problems, stale)
	} else if !original.allows(t.Encoding) {
		problems = append(problems, Problem{t.Path, "stale: its tiles are not exact, since it is " + errInexact.Error()})
	} else if whole != nil {
		if err := comparePixels(ctx, s.files, original, t, whole); err != nil {
			report(t.FileName(), err)
		}
	}

	// A variant is a copy of the whole tileset's records, which have just been compared.
	var buffer []byte
	for _, v := range t.Variants() {
		file, err := v.Load(&buffer)
		if err == nil && whole != nil {
			for slot, record := range appendRecords(nil, whole, v) {
				if !bytes.Equal(record.Data, file.Record(slot).Data) {
					err = errWrongPixels
				}
			}
		}
		if err != nil {
			report(v.FileName(), err)
		}
	}
	return slices.Compact(problems)
}

// comparePixels decodes both an image and its KAL4 file. Lossy tiles must be as
// close to the image as the index says.
func comparePixels(ctx context.Context, files Files, original *source, t *tilesets.Tileset, whole *kal4.File) error {
	image, err := openImage(files, original)
	if err != nil {
		return err
	}
	if image.Width != t.Width || image.Height != t.Height {
		return errWrongPixels
	}
	var lost lossMeter
	err = forEachBatch(ctx, image, func(buffer *[batchTiles * tileBytes]byte, first int, tiles []byte) error {
		decoded := buffer[:len(tiles)]
		if err := whole.Decode(decoded, first, len(tiles)/tileBytes, kal4.RGBA); err != nil {
			return err
		}
		if t.Encoding != tilesets.Exact {
			lost.add(tiles, decoded)
		} else if !bytes.Equal(tiles, decoded) {
			return errWrongPixels
		}
		return nil
	})
	loss := lost.loss()
	// Logarithms may round another way on another processor.
	drift := int(loss.CentiPSNR) - int(t.Loss.CentiPSNR)
	if err == nil && (loss.WorstError != t.Loss.WorstError || drift < -1 || drift > 1) {
		return errWrongPixels
	}
	return err
}
