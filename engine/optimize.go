package engine

import (
	"context"
	"runtime"
	"runtime/debug"

	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/optimizer"
	"kirin/tilesets/survey"
)

type (
	// OptimizeOptions are the choices for Optimize.
	OptimizeOptions = optimizer.Options
	// A Report is the outcome of Optimize.
	Report = optimizer.Report
	// A Problem is a file and what is wrong with it.
	Problem = survey.Problem
	// A Finding is something for an author to fix.
	Finding = audit.Finding
	// A Status says whether a game needs optimizing.
	Status = audit.Status
)

// The statuses.
const (
	Absent   = audit.Absent
	Stale    = audit.Stale
	UpToDate = audit.UpToDate
)

// OutputDir is the folder of a game that Optimize writes.
const OutputDir = tilesets.Dir

// ParseEncoding reads "exact" or "astc".
func ParseEncoding(name string) (tilesets.Encoding, error) { return tilesets.ParseEncoding(name) }

// Optimize brings the game's optimized tilesets up to date. The result is used
// from the next tileset load on. See optimizer.Optimize.
func (g *Game) Optimize(ctx context.Context, o OptimizeOptions) (*Report, error) {
	dir, err := g.folder()
	if err != nil {
		return nil, err
	}
	return g.optimizeIn(ctx, dir, o)
}

func (g *Game) optimizeIn(ctx context.Context, dir string, o OptimizeOptions) (*Report, error) {
	defer g.tidy()
	defer g.forgetOptimized()
	o.IntoPatch = g.patch != ""
	return optimizer.Optimize(ctx, g.Index.FS(), dir, o)
}

// Status says whether Optimize has anything to do, in whichever encoding was last used.
func (g *Game) Status(ctx context.Context) (Status, error) {
	if _, err := g.folder(); err != nil {
		return Absent, err
	}
	defer g.tidy()
	return audit.ReadStatus(ctx, g.Index.FS())
}

// Clean removes what Optimize wrote, and returns the number of files.
func (g *Game) Clean() (removed int, err error) {
	dir, err := g.folder()
	if err != nil {
		return 0, err
	}
	defer g.forgetOptimized()
	return optimizer.Clean(g.Index.FS(), dir)
}

// Verify checks the optimized tilesets against the maps and the original images.
func (g *Game) Verify(ctx context.Context) (*audit.Verification, error) {
	return audit.Verify(ctx, g.Index.FS())
}

// tidy releases memory in a long-lived host. A command is about to exit, and would only wait.
func (g *Game) tidy() {
	if g.longLived {
		ReleaseMemory()
	}
}

// ReleaseMemory gives unused buffers back to the system: an idle host may never
// make the collector run again.
func ReleaseMemory() {
	runtime.GC() // pooled buffers outlive one collection
	debug.FreeOSMemory()
}
