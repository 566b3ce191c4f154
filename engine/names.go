package engine

import (
	"path"
	"path/filepath"
	"unsafe"

	"kirin/pathindex"
	"kirin/tilesets"
)

// An Entry describes a file or a folder of the game.
type Entry = pathindex.Entry

// Find is the index's. A file that is asked for by its whole name is about to be
// read, and may be a map.
func (g *Game) Find(dst []byte, name string, flags pathindex.Flags, nth int) ([]byte, pathindex.Found) {
	path, found := g.Index.Find(dst, name, flags, nth)
	if flags&(pathindex.Exact|pathindex.OrFolder) == pathindex.Exact && found.Kind != pathindex.Missing {
		g.HintFile(unsafe.String(unsafe.SliceData(path), len(path))[len(dst):])
	}
	return path, found
}

// Resolve returns the best file for a name, as its path inside its mount.
func (g *Game) Resolve(name string) (string, bool) {
	path, mount, ok := g.Index.Resolve(nil, name, 0, 0)
	if !ok {
		return "", false
	}
	return string(mount.Inside(path)), true
}

// List returns what is in a folder of the game, and whether there is one. Only if
// measured is each file asked for its size and time.
func (g *Game) List(dir string, measured bool) ([]Entry, bool) {
	entries, ok := g.Index.List(dir)
	for i := 0; measured && i < len(entries); i++ {
		now := g.Index.Stat(dir + "/" + entries[i].Name)
		entries[i].Size, entries[i].ModTime = now.Size, now.ModTime
	}
	return entries, ok
}

// TilesetsNamed returns the files on disk, in any mount, that are tilesets of this name.
func (g *Game) TilesetsNamed(name string) (files []string) {
	for _, mount := range g.Index.Mounts() {
		if spelled, kind := g.Index.Locate(nil, mount.Path, path.Join(tilesets.ImageDir, name)); kind != pathindex.Missing {
			files = append(files, filepath.Join(mount.Path, string(spelled)))
		}
	}
	return files
}
