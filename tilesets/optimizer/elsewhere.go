package optimizer

import (
	"context"
	"maps"
	"os"

	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/output"
	"kirin/tilesets/survey"
)

// A destination takes what a run makes. It is an output.Folder, unless nothing is to be written.
type destination interface {
	Keep(name string, size int) bool
	Put(name string, data []byte) error
	Commit(x *tilesets.Index, index []byte, summary output.Summary) (output.Changes, error)
}

// servedElsewhere reports whether a game needs no output folder of its own: it has nothing
// to optimize, or what its archive or a patch holds is up to date.
func (r *run) servedElsewhere(ctx context.Context, current audit.Output) bool {
	if current.Mount == "" {
		return !r.NeedsOptimizing(r.Encoding)
	}
	// A patch cannot count on files that lie loose on its author's disk.
	if info, err := os.Stat(current.Mount); r.IntoPatch && (err != nil || info.IsDir()) {
		return false
	}
	encoding, known := current.Encoding()
	return (!known || encoding == r.Encoding) && current.WhyStale(ctx, r.Survey) == nil
}

// outdone warns if the player will prefer another output to the one just written.
func (r *run) outdone(ctx context.Context) []survey.Problem {
	if len(maps.Collect(r.Files.Copies(tilesets.IndexPath))) < 2 {
		return nil
	}
	if used, known := audit.Current(ctx, r.Files).Encoding(); known && used != r.Encoding {
		return []survey.Problem{{File: tilesets.IndexPath,
			Reason: "the player will use a copy with a later date, in a patch or in the game's archive, which is encoded as " + used.String()}}
	}
	return nil
}

// untouched is the destination of a run that only reports on what is there.
type untouched struct {
	mount string
	output.Tally
}

func (u *untouched) Put(name string, data []byte) error {
	u.Keep(name, len(data))
	return nil
}

func (u *untouched) Commit(x *tilesets.Index, index []byte, _ output.Summary) (output.Changes, error) {
	changes := output.Changes{Folder: u.mount, Warnings: []survey.Problem{}}
	if u.mount != "" {
		changes.FilesKept, changes.DiskBytes = u.Total(x, index)
	}
	return changes, nil
}
