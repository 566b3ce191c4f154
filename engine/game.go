// Package engine is one open game: its index, its optimized and cached images, and the
// choice of which tiles a host keeps on the GPU. Everything in it is safe for
// concurrent use.
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"kirin/pathindex"
	"kirin/tilesets/cache"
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
	Dir      string
	CacheDir CacheDir

	patch        string          // the folder that optimizing writes into, if not Dir
	unmountedRTP func() *Finding // for Inspect; nil if an RTP is mounted
	longLived    bool
	follows      bool
	jobs         jobs
	tally        tally
	closed       atomic.Bool

	cache       *cache.Cache
	cacheTidied atomic.Bool

	reading sync.Mutex // held while index.kgi is checked
	catalog atomic.Pointer[catalog]

	// mu guards these, each pool's slots and each catalog's hints. It is never held
	// while a file is read.
	mu       sync.Mutex
	tilesets map[*Tileset]struct{}
	pools    map[*SlotPool]struct{}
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
	cacheDir := options.CacheDir
	if cacheDir != "" {
		if cacheDir, err = pathindex.Absolute(cacheDir); err != nil {
			return nil, err
		}
	}
	g := &Game{
		Index: pathindex.New(pathindex.Options{
			CacheDir: cacheDir, AllowSymlinks: options.AllowSymlinks, Watch: options.Watch,
			Follow: options.Follow, Log: options.Log,
		}),
		Dir:       dir,
		CacheDir:  CacheDir(cacheDir),
		tally:     tally{log: options.Log, fallbacks: map[string]int64{}},
		longLived: options.Watch,
		follows:   options.Follow,
		tilesets:  map[*Tileset]struct{}{},
		pools:     map[*SlotPool]struct{}{},
	}
	g.cache = cache.New(g.CacheDir.images(), g.tally.observer(), g.tally.logOnce)
	return g, nil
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

// folder returns the path that the folder to optimize into has now.
func (g *Game) folder() (string, error) {
	if !g.follows {
		return cmp.Or(g.patch, g.Dir), nil
	} else if !g.Index.InGameFolder() {
		return "", errors.New("the working directory is not the game's folder")
	}
	return pathindex.Absolute(".")
}

// Close cancels the game's jobs and waits for them, and closes all else of it.
func (g *Game) Close() error {
	g.jobs.close()
	g.mu.Lock()
	g.closed.Store(true)
	open := slices.Collect(maps.Keys(g.tilesets))
	clear(g.pools)
	g.mu.Unlock()
	for _, t := range open {
		_ = t.Close() // its host may have just done so
	}
	g.cache.Close()
	err := g.Index.Close()
	g.forgetOptimized()
	return err
}
