// Package audit holds what Optimize Maps stored against the game as it is now, and
// describes a game to its author. It changes nothing.
package audit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"kirin/internal/workers"
	"kirin/tilesets"
	"kirin/tilesets/grid"
	"kirin/tilesets/kal4"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/output"
	"kirin/tilesets/store"
	"kirin/tilesets/survey"
)

// ErrNotOptimized means that a game has no index.kgi.
var ErrNotOptimized = errors.New("the game is not optimized: it has no " + tilesets.IndexPath)

// A Verification is the outcome of Verify.
type Verification struct {
	Tilesets, Variants, Maps int              // how many were checked
	Problems                 []survey.Problem // each file that is damaged or stale
}

// Verify checks the output that the player would use against the maps and the
// original images, pixel by pixel. Unlike ReadStatus, it takes nothing on trust.
func Verify(ctx context.Context, files survey.Files) (*Verification, error) {
	s, err := survey.All(ctx, files)
	if err != nil {
		return nil, err
	}
	current := Current(ctx, files)
	index, err := current.Index, current.Err
	if absent := errors.Is(err, fs.ErrNotExist); absent && s.NeedsOptimizing(tilesets.Exact) {
		return nil, ErrNotOptimized
	} else if !absent && err != nil {
		return &Verification{Problems: []survey.Problem{survey.ProblemWith(tilesets.IndexPath, err)}}, nil
	}

	list := index.Tilesets()
	found := make([][]survey.Problem, len(list))
	err = workers.ForEach(ctx, len(list), survey.MostOpen, func(ctx context.Context, _ *struct{}, i int) error {
		found[i] = verifyTileset(ctx, files, list[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	result := &Verification{Tilesets: len(list), Variants: len(index.Variants()), Problems: slices.Concat(found...)}
	encoding, _ := index.Encoding()
	for _, image := range s.Images {
		if image.Candidate() && index.Tileset(image.Path) == nil && image.Allows(encoding) && decodes(ctx, files, image) {
			result.Problems = append(result.Problems, survey.Problem{File: image.Path, Reason: "stale: in use, but not optimized"})
		}
	}
	verifyMaps(s, index, result)
	result.Problems = append(result.Problems, output.ManifestProblems(current.files)...)
	return result, ctx.Err()
}

// decodes reports whether a run would have optimized an image, or skipped it.
func decodes(ctx context.Context, files survey.Files, s *survey.Image) bool {
	image, err := s.Decoder(files)
	return err == nil && grid.Decodes(ctx, image)
}

func verifyMaps(s *survey.Survey, index *tilesets.Index, result *Verification) {
	stale := func(id int, reason string) {
		result.Problems = append(result.Problems, survey.Problem{File: mapdata.MapPath(id), Reason: "stale: " + reason})
	}
	readable := map[int]bool{}
	for _, m := range s.Maps {
		if m.Err != nil {
			continue
		}
		readable[m.ID] = true
		if v := index.Map(m.ID); v != nil {
			result.Maps++
			if !fits(m, index, v) {
				stale(m.ID, "its tileset or tiles are no longer those in "+v.FileName())
			}
		} else if m.Image != nil && m.Image.Candidate() && index.Tileset(m.Image.Path) != nil {
			stale(m.ID, "it has no variant")
		}
	}
	for _, m := range index.Maps() {
		if m.Variant != nil && !readable[m.ID] {
			stale(m.ID, "it has a variant, but is gone or cannot be read")
		}
	}
}

// fits reports whether v is the variant that the map needs now.
func fits(m *survey.Map, index *tilesets.Index, v *tilesets.Variant) bool {
	return m.Image != nil && index.Tileset(m.Image.Path) == v.Tileset && slices.Equal(m.Tiles, v.Tiles())
}

func verifyTileset(ctx context.Context, files survey.Files, t *tilesets.Tileset) (problems []survey.Problem) {
	report := func(name string, err error) {
		problems = append(problems, survey.ProblemWith(tilesets.Dir+"/"+name, err))
	}
	whole, err := t.File().Load(nil)
	if err != nil {
		report(t.FileName(), err)
	}

	original := &survey.Image{Path: t.Path}
	original.ReadContent(files)
	if err = original.Err; err == nil && original.Content != t.Image {
		err = store.ErrStale
	}
	if err == nil {
		original.Header, err = survey.ReadHeader(files, t.Path)
	}
	if err != nil {
		stale := survey.ProblemWith(t.Path, err)
		stale.Reason = fmt.Sprintf("stale: %s, so %s and its variants are not used", stale.Reason, t.FileName())
		problems = append(problems, stale)
	} else if !original.Allows(t.Encoding) {
		problems = append(problems, survey.Problem{File: t.Path, Reason: "stale: its tiles are not exact, since it is " + survey.ErrInexact.Error()})
	} else if whole != nil {
		if err := comparePixels(ctx, files, original, t, whole); err != nil {
			report(t.FileName(), err)
		}
	}

	// A variant is a copy of the whole tileset's records, which have just been compared.
	var buffer []byte
	for _, v := range t.Variants() {
		file, err := v.File().Load(&buffer)
		if err == nil && whole != nil {
			for slot, record := range v.AppendRecords(nil, whole) {
				if !bytes.Equal(record.Data, file.Record(slot).Data) {
					err = grid.ErrWrongPixels
				}
			}
		}
		if err != nil {
			report(v.FileName(), err)
		}
	}
	return slices.Compact(problems)
}

func comparePixels(ctx context.Context, files survey.Files, original *survey.Image, t *tilesets.Tileset, whole *kal4.File) error {
	image, err := original.Decoder(files)
	if err != nil {
		return err
	}
	if grid.SizeOf(image.Header) != t.Size {
		return grid.ErrWrongPixels
	}
	return grid.Compare(ctx, image, whole, t.Loss)
}
