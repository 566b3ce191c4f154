// Package optimizer is Optimize Maps: it finds the tiles that each map of a game
// uses, and writes the files that package tilesets reads. It also checks,
// describes and removes them.
//
// The game is read through its mounts. Only the output folder is written.
package optimizer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/astc"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
	"kirin/tilesets/mapdata"
)

// Files is a game as the player sees it: every mount merged, letter case ignored.
type Files interface {
	fs.FS
	// Candidates lists the files that the player would try for a name, best first.
	Candidates(name string) []string
}

// Options are the choices for a run.
type Options struct {
	Encoding tilesets.Encoding
	// Force allows overwriting an index.kgi that another program wrote.
	Force bool
	// Progress, if set, is called as done rises to total, from any goroutine but
	// never from two at once. It should return quickly.
	Progress func(done, total int)
}

// Optimize brings the output in the game's folder, dir, up to date with files.
// It redoes only what has changed or is damaged.
//
// However it ends, the game is left with the old output or the new. A map or an
// image that cannot be read is no error: the report lists it.
func Optimize(ctx context.Context, files Files, dir string, options Options) (*Report, error) {
	return optimize(ctx, files, dir, options, osDisk{})
}

// A run is one call of Optimize.
type run struct {
	Options
	*survey
	folder   *folder
	progress *meter
	astc     astc.Encoder // shared, since tilesets are often copies of one another
}

func optimize(ctx context.Context, files Files, dir string, options Options, disk disk) (*Report, error) {
	if _, err := tilesets.ParseEncoding(options.Encoding.String()); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	survey, err := newSurvey(files)
	if err != nil {
		return nil, err
	}
	folder, err := createFolder(dir, disk, options.Force)
	if err != nil {
		return nil, err
	}
	defer folder.close()

	r := &run{Options: options, survey: survey, folder: folder, progress: &meter{report: options.Progress}}
	report, err := r.execute(ctx)
	if err != nil {
		folder.rollBack()
		return nil, err
	}
	r.progress.phase(progressTotal, 1)
	r.progress.add(1)
	return report, nil
}

func (r *run) execute(ctx context.Context) (*Report, error) {
	if err := r.scan(ctx, r.folder.old, r.progress); err != nil {
		return nil, err
	}
	inputs := r.fingerprint()

	var groups []*group
	work := 0
	for _, s := range r.sources {
		if s.candidate() && !s.allows(r.Encoding) {
			s.err = errInexact
		}
		if s.candidate() {
			groups = append(groups, &group{source: s})
			work += tilesets.TileCount(min(s.Height, tilesets.MaxHeight)) + len(s.maps)
		}
	}
	r.progress.phase(progressBuilt, work)
	// The largest go first, so that no core is left alone with one at the end.
	queue := slices.Clone(groups)
	slices.SortStableFunc(queue, func(a, b *group) int { return cmp.Compare(b.content.Size, a.content.Size) })
	err := forEach(ctx, len(queue), maxOpenTilesets, func(ctx context.Context, buffer *[]byte, i int) error {
		err := r.build(ctx, queue[i], buffer)
		if fault := (imageError{}); errors.As(err, &fault) {
			queue[i].err = fault.error
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	groups = slices.DeleteFunc(groups, func(g *group) bool { return g.err != nil })

	report := r.summarize(groups)
	index := r.index(inputs, groups)
	encoded, err := index.Encode()
	if err != nil {
		return nil, err
	}
	if err := r.folder.commit(encoded, fileNames(index), report); err != nil {
		return nil, err
	}
	if seen, _ := readContent(r.files, tilesets.IndexPath); seen != tilesets.ContentOf(encoded) {
		report.Warnings = append(report.Warnings, Problem{tilesets.IndexPath,
			"the player will not see the new one: a copy in a patch or in the game's archive hides it"})
	}
	return report, nil
}

// A group is an image, its maps, and what a run makes of them.
type group struct {
	*source
	tileset  *tilesets.Tileset
	variants map[int]*tilesets.Variant // by map id
}

// build makes or keeps the files of one image.
func (r *run) build(ctx context.Context, g *group, buffer *[]byte) error {
	g.tileset = &tilesets.Tileset{Path: g.path, Width: g.Width, Height: g.Height, Encoding: r.Encoding, Image: g.content}
	old := r.folder.old.Tileset(g.path)
	if old != nil && (old.Path != g.path || old.Image != g.content || old.Encoding != r.Encoding) {
		old = nil
	}
	whole, err := r.wholeFile(ctx, g, old, buffer)
	if err != nil {
		return err
	}
	if err := r.addVariants(g); err != nil {
		return err
	}

	reusable := map[[32]byte]*tilesets.Variant{}
	if old != nil && old.Digest == whole.Digest {
		for _, v := range old.Variants() {
			reusable[v.Signature] = v
		}
	}
	variants := g.tileset.Variants()
	defer r.progress.add(len(g.maps))
	return forEach(ctx, len(variants), maxWorkers, func(_ context.Context, records *[]kal4.Record, i int) (err error) {
		v, file := variants[i], bounded.GetBuffer()
		defer file.Release()
		if was := reusable[v.Signature]; was != nil {
			if _, err := was.Load(&file.Bytes); err == nil {
				v.Digest = was.Digest
				r.folder.keep(v.FileName(), len(file.Bytes))
				return nil
			}
		}
		*records = appendRecords((*records)[:0], whole, v)
		if file.Bytes, v.Digest, err = kal4.Assemble(file.Bytes, r.Encoding, *records); err != nil {
			return imageError{err}
		}
		return r.folder.put(v.FileName(), file.Bytes)
	})
}

// appendRecords appends a variant's tiles, as the whole tileset's file holds them.
func appendRecords(records []kal4.Record, whole *kal4.File, v *tilesets.Variant) []kal4.Record {
	for _, id := range v.Tiles() {
		records = append(records, whole.Record(int(id)-tilesets.FirstTile))
	}
	return records
}

// wholeFile returns the file that holds every tile of an image: the old one if it
// is sound, and otherwise a new one.
func (r *run) wholeFile(ctx context.Context, g *group, old *tilesets.Tileset, buffer *[]byte) (*kal4.File, error) {
	t := g.tileset
	if old != nil {
		if whole, err := old.Load(buffer); err == nil {
			t.Digest, t.Loss = old.Digest, old.Loss
			r.folder.keep(t.FileName(), len(*buffer))
			r.progress.add(t.TileCount())
			return whole, nil
		}
	}
	data, loss, err := r.encodeImage(ctx, g.source)
	if err != nil {
		return nil, err
	}
	whole, err := kal4.Parse(data)
	if err != nil {
		return nil, err
	}
	t.Digest, t.Loss = whole.Digest, loss
	return whole, r.folder.put(t.FileName(), data)
}

// addVariants gives each map its variant, in order of first use.
func (r *run) addVariants(g *group) error {
	var reader *mapdata.Reader
	g.variants = map[int]*tilesets.Variant{}
	for _, m := range g.maps {
		if m.Tiles == nil { // unchanged, but its tileset was not optimized before
			if reader == nil {
				reader = new(mapdata.Reader)
			}
			again := &gameMap{id: m.id}
			if again.read(r.files, reader, new(tilesets.Index)); again.err != nil || again.hash != m.hash {
				return changedError(mapdata.MapPath(m.id))
			}
			m.Tiles = again.Tiles
		}
		g.variants[m.id] = g.tileset.AddVariant(m.Tiles)
	}
	return nil
}

func changedError(name string) error {
	return fmt.Errorf("%s changed while it was being read; run again", name)
}

func (r *run) index(inputs uint64, groups []*group) *tilesets.Index {
	var list []*tilesets.Tileset
	variants := map[int]*tilesets.Variant{}
	for _, g := range groups {
		list = append(list, g.tileset)
		maps.Copy(variants, g.variants)
	}
	var records []tilesets.Map
	for _, m := range r.maps {
		if m.err == nil {
			records = append(records, tilesets.Map{ID: m.id, TilesetID: m.TilesetID, Hash: m.hash, Variant: variants[m.id]})
		}
	}
	return tilesets.NewIndex(inputs, list, records)
}
