// Package engine is one open game: its index, its optimized tilesets, and the
// choice of which tiles a host keeps on the GPU. Everything in it is safe for
// concurrent use.
package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"kirin/pathindex"
)

// Options configure a Game.
type Options struct {
	// Dir is the game's folder, which optimizing writes into.
	Dir string
	// CacheDir, AllowSymlinks, Watch and Log are as in pathindex.Options.
	CacheDir      string
	AllowSymlinks bool
	Watch         bool
	Log           func(string)
}

// A Game joins a game's index and its optimized tilesets.
type Game struct {
	Index *pathindex.Index
	// Dir is absolute, since a game's scripts change the working directory.
	Dir string

	longLived bool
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
	dir, err := filepath.Abs(options.Dir)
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
			CacheDir: options.CacheDir, AllowSymlinks: options.AllowSymlinks, Watch: options.Watch, Log: options.Log,
		}),
		Dir:       dir,
		log:       options.Log,
		longLived: options.Watch,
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
