package pathindex

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"kirin/internal/cachefile"
	"kirin/internal/envelope"
	"kirin/pathindex/internal/disk"
)

const maxCacheSize = 256 << 20

// identity names a mount's contents across runs, or is empty for a host's list.
// It only finds a saved listing: stamps decide whether that is used.
func (m *mount) identity() string {
	if m.absolute == "" {
		return ""
	}
	location := m.absolute
	if m.archive != nil && strings.HasSuffix(location, ".apk") {
		// Android installs to /data/app/~~RANDOM/PACKAGE-RANDOM/base.apk.
		if app, _, ok := strings.Cut(filepath.Base(filepath.Dir(location)), "-"); ok {
			location = app + "/" + filepath.Base(location)
		}
	}
	switch {
	case m.archive == nil:
		return "folder:" + location
	case m.index.options.AllowSymlinks:
		return m.part + "archive with links:" + location
	}
	return m.part + "archive:" + location
}

// cacheName returns the name of the index file for a set of mounts.
func cacheName(mounts []*mount) string {
	var signed []byte
	for _, m := range mounts {
		if identity := m.identity(); identity != "" {
			signed = append(signed, identity+"\x00"+m.Point+"\x00"...)
		}
	}
	signature := sha256.Sum256(signed)
	return fmt.Sprintf("paths-%x.idx", signature[:16])
}

// readCache names the index file after the mounts so far, and reads it. The
// caller holds x.mu.
func (x *Index) readCache() {
	if x.options.CacheDir == "" {
		return
	}
	x.saving.Lock()
	defer x.saving.Unlock()
	x.saved, x.cachePath = nil, filepath.Join(x.options.CacheDir, cacheName(x.all))
	file, err := readCacheFile(x.cachePath)
	if err == nil {
		x.saved, err = decodeFile(file)
	}
	if err != nil && !disk.IsAbsent(err) {
		x.logf("rebuilding the path index %s: %v", x.cachePath, err)
	}
}

func readCacheFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxCacheSize {
		return nil, envelope.ErrForeign
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := disk.Buffer(int(info.Size()))
	_, err = io.ReadFull(file, data)
	return data, err
}

// restore gives m, which no query can see yet, its saved listings. The caller
// holds x.mu.
func (x *Index) restore(m *mount) {
	section, ok := x.saved[m.identity()]
	if !ok || m.absolute == "" {
		return
	}
	if err := m.root.decodeTree(section); err != nil {
		x.logf("rebuilding the path index %s: %v", x.cachePath, err)
	} else if x.mounts.Load() == nil {
		x.restored.Store(true)
	}
}

// noteUnsaved says that the index file lacks something about n.
func (n *node) noteUnsaved() {
	// Saving changes the cache folder, which may lie inside the game.
	if x := n.mount.index; !x.unsaved.Load() && n.absolute() != x.options.CacheDir {
		x.unsaved.Store(true)
	}
}

// save writes the index file if it is out of date.
func (x *Index) save() {
	x.saving.Lock()
	defer x.saving.Unlock()
	mounts := x.published()
	if len(mounts) == 0 || x.options.CacheDir == "" || !x.unsaved.Swap(false) {
		return
	}
	if err := writeCacheFile(x.cachePath, encodeFile(mounts)); err != nil {
		x.logf("the path index was not saved: %v", err)
	}
}

func writeCacheFile(path string, data []byte) error {
	if len(data) > maxCacheSize {
		return fmt.Errorf("%s would exceed %d MiB", path, maxCacheSize>>20)
	}
	return cachefile.Write(path, data)
}

// CachePattern matches the names of index files.
var CachePattern = "paths-" + cachefile.Hex(32) + ".idx"

// PruneCache removes the index files that name a folder or an archive which is gone.
func PruneCache(folder string) {
	cachefile.RemoveAbandoned(folder, CachePattern)
	for _, file := range cachefile.List(folder, CachePattern) {
		if namesWhatIsGone(file.Path) {
			_ = file.Remove() // the next run tries again
		}
	}
}

func namesWhatIsGone(path string) bool {
	file, err := readCacheFile(path)
	if err != nil {
		return false
	}
	trees, _ := decodeFile(file) // a newer Kirin's file has none, and stays
	for identity := range trees {
		// An APK's identity is no path, and Android removes the cache with the app.
		if _, location, _ := strings.Cut(identity, ":"); filepath.IsAbs(location) {
			if _, err := os.Stat(location); disk.IsAbsent(err) {
				return true
			}
		}
	}
	return false
}
