package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"kirin/internal/cachefile"
	"kirin/pathindex"
	"kirin/tilesets/cache"
)

// A CacheDir is Kirin's folder in a user's cache, which holds index files and images.
// It is "" if there is none.
type CacheDir string

// UserCacheDir returns Kirin's folder in the user's cache, or "" if there is none.
func UserCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "kirin")
}

func (d CacheDir) images() cache.Folder {
	if d == "" {
		return ""
	}
	return cache.Folder(filepath.Join(string(d), "images"))
}

// CacheUsage says what a cache folder holds.
type CacheUsage struct {
	Folder     string `json:"folder"`
	Images     int    `json:"images"`
	ImageBytes int64  `json:"image_bytes"`
	Indexes    int    `json:"indexes"`
	IndexBytes int64  `json:"index_bytes"`
}

// Usage lists the folder.
func (d CacheDir) Usage() CacheUsage {
	images, indexes := d.images().Files(), cachefile.List(string(d), pathindex.CachePattern)
	return CacheUsage{string(d), len(images), cachefile.Size(images), len(indexes), cachefile.Size(indexes)}
}

// Clear removes the images and the index files, and nothing else. Games that are
// running carry on.
func (d CacheDir) Clear() error {
	err := d.images().Trim(0)
	for _, file := range cachefile.List(string(d), pathindex.CachePattern) {
		err = errors.Join(err, file.Remove())
	}
	return err
}

// SetCacheLimit sets the most bytes that cached images take. With 0, OpenImage opens none.
func (g *Game) SetCacheLimit(bytes int64) error {
	if bytes < 0 {
		return fmt.Errorf("%w: a cache cannot hold %d bytes", ErrArgument, bytes)
	}
	g.cache.Limit.Store(bytes)
	return nil
}

// tidyCache has the folder brought under its limit, and rid of the index files of
// games that are gone, once in a run.
func (g *Game) tidyCache() {
	if g.CacheDir != "" && !g.cacheTidied.Swap(true) {
		limit := g.cache.Limit.Load()
		g.cache.Later(func() error {
			pathindex.PruneCache(string(g.CacheDir))
			return g.cache.Folder.Trim(limit)
		})
	}
}
