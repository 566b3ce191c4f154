// Package engine is one open game: its index, its optimized tilesets, and the
// choice of which tiles a host keeps on the GPU. Everything in it is safe for
// concurrent use.
package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"unsafe"

	"kirin/pathindex"
)

// Options configure a Game.
type Options struct {
	// Dir is the game's folder, which optimizing writes into.
	Dir string
	// The rest are as in pathindex.Options. With Follow, Dir is not used.
	CacheDir      string
	AllowSymlinks bool
	Watch         bool
	Follow        bool
	Log           func(string)
}

// A Game joins a game's index and its optimized tilesets.
type Game struct {
	Index *pathindex.Index
	// Dir is absolute, since a game's scripts change the working directory. With
	// Options.Follow it is where the game was opened.
	Dir string

	longLived bool
	follows   bool
	log       func(string)
	jobs      jobs

	// mu guards the rest, and every Tileset and Atlas of the game.
	mu      sync.Mutex
	closed  bool
	catalog *catalog
	inUse   map[*source]struct{}
	atlases map[*Atlas]struct{}
	tally   tally
}

// Open returns a game with nothing mounted.
func Open(options Options) (*Game, error) {
	if options.Follow {
		options.Dir = "."
	}
	dir, err := pathindex.Absolute(options.Dir)
	if err != nil {
		return nil, err
	}
	if err := requireFolder(dir); err != nil {
		return nil, err
	}
	if options.Log == nil {
		options.Log = func(string) {}
	}
	return &Game{
		Index: pathindex.New(pathindex.Options{
			CacheDir: options.CacheDir, AllowSymlinks: options.AllowSymlinks, Watch: options.Watch,
			Follow: options.Follow, Log: options.Log,
		}),
		Dir:       dir,
		log:       options.Log,
		longLived: options.Watch,
		follows:   options.Follow,
		inUse:     map[*source]struct{}{},
		atlases:   map[*Atlas]struct{}{},
	}, nil
}

func requireFolder(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s: not a folder; give the folder that holds the game", path)
	}
	return err
}

// Refresh brings the index up to date. With Options.Follow, the working directory is
// the game's folder from then on, and a job for the folder before it is cancelled.
func (g *Game) Refresh() error {
	if g.follows && !g.Index.InGameFolder() {
		g.jobs.cancel()
		defer g.forgetOptimized()
	}
	return g.Index.Refresh()
}

// Find is the index's. A file that is asked for by its whole name is about to be
// read, and may be a map.
func (g *Game) Find(dst []byte, name string, flags pathindex.Flags, nth int) ([]byte, pathindex.Found) {
	path, found := g.Index.Find(dst, name, flags, nth)
	if flags&(pathindex.Exact|pathindex.OrFolder) == pathindex.Exact && found.Kind != pathindex.Missing {
		g.HintFile(unsafe.String(unsafe.SliceData(path), len(path))[len(dst):])
	}
	return path, found
}

// folder returns the path that the game's folder has now.
func (g *Game) folder() (string, error) {
	if !g.follows {
		return g.Dir, nil
	} else if !g.Index.InGameFolder() {
		return "", errors.New("the working directory is not the game's folder")
	}
	return pathindex.Absolute(".")
}

// UserCacheDir returns Kirin's folder in the user's cache, or "" if there is none.
func UserCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "kirin")
}

// Close cancels the game's jobs and waits for them, and closes all else of it.
func (g *Game) Close() error {
	g.jobs.close()
	// The index goes first: that ends a scan for which a holder of mu may be waiting.
	err := g.Index.Close()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	for s := range g.inUse {
		s.close()
	}
	g.catalog, g.inUse, g.atlases = nil, nil, nil
	return err
}
