package engine

import (
	"context"
	"runtime"
	"runtime/debug"

	"kirin/tilesets/optimizer"
)

// OptimizeOptions are the choices for Optimize.
type OptimizeOptions = optimizer.Options

// Optimize brings the game's optimized tilesets up to date. The result is used
// from the next tileset load on. See optimizer.Optimize.
func (g *Game) Optimize(ctx context.Context, o OptimizeOptions) (*optimizer.Report, error) {
	dir, err := g.folder()
	if err != nil {
		return nil, err
	}
	return g.optimizeIn(ctx, dir, o)
}

func (g *Game) optimizeIn(ctx context.Context, dir string, o OptimizeOptions) (*optimizer.Report, error) {
	defer g.tidy()
	defer g.forgetOptimized()
	return optimizer.Optimize(ctx, g.Index.FS(), dir, o)
}

// Status says whether Optimize has anything to do, in whichever encoding was last used.
func (g *Game) Status(ctx context.Context) (optimizer.Status, error) {
	defer g.tidy()
	return optimizer.ReadStatus(ctx, g.Index.FS())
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
func (g *Game) Verify(ctx context.Context) (*optimizer.Verification, error) {
	return optimizer.Verify(ctx, g.Index.FS())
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
	// Now and then the runtime loses track of a megabyte or two of free pages, and
	// finds them only when they have been used and freed again.
	const piece, tries = 64 << 10, 3
	for range tries {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		if stats.HeapIdle-stats.HeapReleased < 8*piece {
			return
		}
		filler := make([][]byte, min(stats.HeapIdle, 32<<20)/piece)
		for i := range filler {
			filler[i] = make([]byte, piece)
		}
		runtime.KeepAlive(filler)
		debug.FreeOSMemory()
	}
}
