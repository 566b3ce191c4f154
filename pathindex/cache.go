package pathindex

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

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
		return "archive with links:" + location
	}
	return "archive:" + location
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

// writeCacheFile writes through a temporary file and a rename. It does not wait
// for the disk: after a power cut the checksum fails, and the index is rebuilt.
func writeCacheFile(path string, data []byte) error {
	if len(data) > maxCacheSize {
		return fmt.Errorf("%s would exceed %d MiB", path, maxCacheSize>>20)
	}
	folder, name := filepath.Split(path)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	removeAbandoned(folder, name+".")
	temporary, err := os.CreateTemp(folder, name+".*.tmp")
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	if err = errors.Join(err, temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}

// removeAbandoned removes the temporary files of writers that were killed.
func removeAbandoned(folder, prefix string) {
	names, _ := fs.Glob(os.DirFS(folder), prefix+"*.tmp")
	for _, name := range names {
		if info, err := os.Lstat(folder + name); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(folder + name)
		}
	}
}
