// Package optimizer builds what Optimize Maps stores: from a survey of a game's maps,
// the files that package tilesets reads. The game is read through its mounts, and only
// the output folder is written.
package optimizer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"kirin/internal/workers"
	"kirin/tilesets"
	"kirin/tilesets/grid"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/output"
	"kirin/tilesets/store"
	"kirin/tilesets/survey"
)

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
func Optimize(ctx context.Context, files survey.Files, dir string, options Options) (*Report, error) {
	return optimize(ctx, files, dir, options, output.SystemDisk{})
}

// Clean removes what Optimize wrote in the game's folder, dir, and nothing else.
// It returns the number of files removed.
func Clean(files survey.Files, dir string) (removed int, err error) {
	if removed, err = output.Clean(dir, output.SystemDisk{}); removed == 0 && err == nil {
		// "Nothing to remove" would mislead someone who gave the wrong folder.
		if _, err := survey.New(files); errors.Is(err, survey.ErrNotGame) {
			return 0, err
		}
	}
	return removed, err
}

// A run is one call of Optimize.
type run struct {
	Options
	*survey.Survey
	folder   *output.Folder
	progress *meter
	encoder  grid.Encoder // shared, since tilesets are often copies of one another
}

func optimize(ctx context.Context, files survey.Files, dir string, options Options, disk output.Disk) (*Report, error) {
	if _, err := tilesets.ParseEncoding(options.Encoding.String()); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	game, err := survey.New(files)
	if err != nil {
		return nil, err
	}
	folder, err := output.Create(dir, disk, options.Force)
	if err != nil {
		return nil, err
	}
	defer folder.Close()

	r := &run{Options: options, Survey: game, folder: folder, progress: &meter{report: options.Progress}}
	r.encoder.Encoding, r.encoder.Progress = options.Encoding, r.progress.add
	report, err := r.execute(ctx)
	if err != nil {
		folder.RollBack()
		return nil, err
	}
	r.progress.phase(progressTotal, 1)
	r.progress.add(1)
	return report, nil
}

func (r *run) execute(ctx context.Context) (*Report, error) {
	// The number of maps is not known before the first has been read.
	var begin sync.Once
	mapRead := func(total int) {
		begin.Do(func() { r.progress.phase(progressSurveyed, total) })
		r.progress.add(1)
	}
	if err := r.Scan(ctx, r.folder.Old, mapRead); err != nil {
		return nil, err
	}
	inputs := r.Fingerprint()

	var groups []*group
	work := 0
	for _, s := range r.Images {
		if s.Candidate() && !s.Allows(r.Encoding) {
			s.Err = survey.ErrInexact
		}
		if s.Candidate() {
			groups = append(groups, &group{Image: s})
			work += s.Size().Tiles() + len(s.Maps)
		}
	}
	r.progress.phase(progressBuilt, work)
	// The largest go first, so that no core is left alone with one at the end.
	queue := slices.Clone(groups)
	slices.SortStableFunc(queue, func(a, b *group) int { return cmp.Compare(b.Content.Size, a.Content.Size) })
	err := workers.ForEach(ctx, len(queue), survey.MostOpen, func(ctx context.Context, buffer *[]byte, i int) error {
		err := r.build(ctx, queue[i], buffer)
		if fault := (grid.ImageError{}); errors.As(err, &fault) {
			queue[i].Err = fault.Err
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	groups = slices.DeleteFunc(groups, func(g *group) bool { return g.Err != nil })

	report := &Report{Summary: r.summarize(groups)}
	index := r.index(inputs, groups)
	encoded, err := index.Encode()
	if err != nil {
		return nil, err
	}
	if report.Changes, err = r.folder.Commit(index, encoded, report.Summary); err != nil {
		return nil, err
	}
	if seen, _ := store.ReadContent(r.Files, tilesets.IndexPath, tilesets.MaxIndexSize); seen != store.ContentOf(encoded) {
		report.Warnings = append(report.Warnings, survey.Problem{File: tilesets.IndexPath,
			Reason: "the player will not see the new one: a copy in a patch or in the game's archive hides it"})
	}
	return report, nil
}

// A group is an image, its maps, and what a run makes of them.
type group struct {
	*survey.Image
	tileset  *tilesets.Tileset
	variants map[int]*tilesets.Variant // by map id
}

// build makes or keeps the files of one image.
func (r *run) build(ctx context.Context, g *group, buffer *[]byte) error {
	g.tileset = &tilesets.Tileset{Path: g.Path, Size: grid.SizeOf(g.Header), Encoding: r.Encoding, Image: g.Content}
	old := r.folder.Old.Tileset(g.Path)
	if old != nil && (old.Path != g.Path || old.Image != g.Content || old.Encoding != r.Encoding) {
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
	defer r.progress.add(len(g.Maps))
	return workers.ForEach(ctx, len(variants), workers.Most, func(_ context.Context, records *[]kal4.Record, i int) (err error) {
		v, file := variants[i], bounded.GetBuffer()
		defer file.Release()
		if was := reusable[v.Signature]; was != nil {
			if _, err := was.File().Load(&file.Bytes); err == nil {
				v.Digest = was.Digest
				r.folder.Keep(v.FileName(), len(file.Bytes))
				return nil
			}
		}
		*records = v.AppendRecords((*records)[:0], whole)
		if file.Bytes, v.Digest, err = kal4.Assemble(file.Bytes, r.Encoding, *records); err != nil {
			return grid.ImageError{Err: err}
		}
		return r.folder.Put(v.FileName(), file.Bytes)
	})
}

// wholeFile returns the file that holds every tile of an image: the old one if it
// is sound, and otherwise a new one.
func (r *run) wholeFile(ctx context.Context, g *group, old *tilesets.Tileset, buffer *[]byte) (*kal4.File, error) {
	t := g.tileset
	if old != nil {
		if whole, err := old.File().Load(buffer); err == nil {
			t.Digest, t.Loss = old.Digest, old.Loss
			r.folder.Keep(t.FileName(), len(*buffer))
			r.progress.add(t.Tiles())
			return whole, nil
		}
	}
	image, err := g.Decoder(r.Files)
	if err != nil {
		return nil, err
	}
	data, loss, err := r.encoder.Encode(ctx, image)
	if err != nil {
		return nil, err
	}
	whole, err := kal4.Parse(data)
	if err != nil {
		return nil, err
	}
	t.Digest, t.Loss = whole.Digest, loss
	return whole, r.folder.Put(t.FileName(), data)
}

// addVariants gives each map its variant, in order of first use.
func (r *run) addVariants(g *group) error {
	reader := new(mapdata.Reader)
	g.variants = map[int]*tilesets.Variant{}
	for _, m := range g.Maps {
		// An unchanged map has no tiles yet if its tileset was not optimized before.
		if err := m.Parse(r.Files, reader); err != nil {
			return err
		}
		g.variants[m.ID] = g.tileset.AddVariant(m.Tiles)
	}
	return nil
}

func (r *run) index(inputs uint64, groups []*group) *tilesets.Index {
	var list []*tilesets.Tileset
	variants := map[int]*tilesets.Variant{}
	for _, g := range groups {
		list = append(list, g.tileset)
		maps.Copy(variants, g.variants)
	}
	var records []tilesets.Map
	for _, m := range r.Maps {
		if m.Err == nil {
			records = append(records, tilesets.Map{ID: m.ID, TilesetID: m.TilesetID, Hash: m.Hash, Variant: variants[m.ID]})
		}
	}
	return tilesets.NewIndex(inputs, list, records)
}
