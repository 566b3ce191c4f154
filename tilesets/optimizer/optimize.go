// Package optimizer builds what Optimize Maps stores: from a survey of a game's maps,
// the files that package tilesets reads. The game is read through its mounts, and only
// the output folder is written.
package optimizer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"sync"

	"kirin/internal/workers"
	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/grid"
	"kirin/tilesets/output"
	"kirin/tilesets/survey"
)

// Options are the choices for a run.
type Options struct {
	Encoding tilesets.Encoding
	// KeepEncoding uses Encoding only for a game that has no output yet.
	KeepEncoding bool
	// IntoPatch says that the folder to write into is a patch, which is made if need be.
	IntoPatch bool
	// Force allows overwriting an index.kgi that another program wrote.
	Force bool
	// Progress, if set, is called as done rises to total, from any goroutine but
	// never from two at once. It should return quickly.
	Progress func(done, total int)
}

// Optimize brings the output in the game's folder, dir, up to date with files.
// It redoes only what has changed or is damaged, and makes no output folder for a
// game that needs none.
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
	old      *tilesets.Index // whose files can be kept
	folder   destination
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
	r := &run{Options: options, Survey: game, progress: &meter{report: options.Progress}}
	isNew := !output.Exists(dir)
	if isNew {
		current := audit.Current(ctx, files)
		r.keepEncoding(current.Encoding())
		if err := r.scan(ctx, current.Index); err != nil {
			return nil, err
		} else if r.servedElsewhere(ctx, current) {
			return r.execute(ctx, current.Index, &untouched{mount: current.Mount})
		}
	}
	if r.IntoPatch {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
	}
	folder, err := output.Create(dir, disk, options.Force)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if !isNew {
		r.keepEncoding(folder.Encoding())
		if err := r.scan(ctx, folder.Old); err != nil {
			return nil, err
		}
	}
	report, err := r.execute(ctx, folder.Old, folder)
	if err != nil {
		folder.RollBack()
		return nil, err
	}
	report.Warnings = append(report.Warnings, r.outdone(ctx)...)
	return report, nil
}

func (r *run) keepEncoding(stored tilesets.Encoding, known bool) {
	if r.KeepEncoding && known {
		r.Encoding = stored
	}
}

// scan surveys the game. It parses no map that old knows.
func (r *run) scan(ctx context.Context, old *tilesets.Index) error {
	// The number of maps is not known before the first has been read.
	var begin sync.Once
	return r.Scan(ctx, old, func(total int) {
		begin.Do(func() { r.progress.phase(progressSurveyed, total) })
		r.progress.add(1)
	})
}

func (r *run) execute(ctx context.Context, old *tilesets.Index, folder destination) (*Report, error) {
	r.old, r.folder = old, folder
	r.encoder.Encoding, r.encoder.Progress = r.Encoding, r.progress.add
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

	report := &Report{Summary: r.summarize(groups), LargestLeftBytes: r.largestLeft()}
	index := r.index(inputs, groups)
	encoded, err := index.Encode()
	if err != nil {
		return nil, err
	}
	if report.Changes, err = r.folder.Commit(index, encoded, report.Summary); err != nil {
		return nil, err
	}
	r.progress.phase(progressTotal, 1)
	r.progress.add(1)
	return report, nil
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
