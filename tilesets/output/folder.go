// Package output is the folder that Optimize Maps writes. It changes it as one
// transaction, under a lock, and touches no file that Kirin did not write.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"kirin/internal/anycase"
	"kirin/internal/envelope"
	"kirin/tilesets"
	"kirin/tilesets/kal4"
)

// ErrForeign means that another program's file has a name that a run must write.
var ErrForeign = errors.New("written by another program, or damaged past recognition; optimize with force (--force) to overwrite it")

var errInTheWay = errors.New("not something that Kirin wrote; move it away")

const (
	tempSuffix    = ".kirin-tmp"
	parentFolders = 2 // Graphics and Tilesets
)

// A Folder is the output folder on disk, locked. It knows which files are ours.
type Folder struct {
	Path    string
	disk    Disk
	unlock  func()
	created int // how many of the folders above it were made for it

	// What it held when it was locked.
	Old                   *tilesets.Index // empty if there was no sound one
	oldIndex, oldManifest []byte          // nil if absent or foreign
	lastEncoding          string          // as the manifest has it
	foreign               []string        // of those two, the names that are not ours

	Tally
	mu      sync.Mutex
	begun   bool     // whether the manifest says that a run is under way
	written []string // the files that this run wrote
}

// locate returns the output folder's path, in the letter case that the game
// uses, and how many of the last folders in that path do not exist.
func locate(gameDir string) (path string, missing int, err error) {
	path = gameDir
	for name := range strings.SplitSeq(tilesets.Dir, "/") {
		var found bool
		if path, found = anycase.Join(path, name); !found {
			missing++
		}
	}
	// A link in its place would lead writes out of the game.
	if info, err := os.Lstat(path); err == nil && !info.IsDir() {
		return "", 0, fmt.Errorf("%s: not a real folder, and %w", path, errInTheWay)
	}
	return path, missing, nil
}

// above returns the folder that lies some levels above the output folder.
func (f *Folder) above(levels int) string {
	path := f.Path
	for range levels {
		path = filepath.Dir(path)
	}
	return path
}

// Exists reports whether anything has the place of a game's output folder.
func Exists(gameDir string) bool {
	_, missing, _ := locate(gameDir)
	return missing == 0
}

// Create opens the output folder for writing, and makes it if need be.
func Create(gameDir string, disk Disk, force bool) (*Folder, error) {
	path, missing, err := locate(gameDir)
	if err != nil {
		return nil, err
	}
	f := &Folder{Path: path, disk: disk, created: max(missing-1, 0)}
	for level := missing - 1; level >= 0 && err == nil; level-- {
		if err = disk.Mkdir(f.above(level)); errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	if err == nil {
		err = f.open()
	}
	switch {
	case err != nil:
	case len(f.foreign) > 0 && !force:
		err = fmt.Errorf("%s: %w", f.pathOf(f.foreign[0]), ErrForeign)
	case missing > 0:
		err = f.begin() // at once: only the manifest remembers which folders were made
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// open takes the lock, and reads what earlier runs left.
func (f *Folder) open() (err error) {
	if f.unlock, err = lock(f.Path, f.removeIfEmpty); err != nil {
		if errors.Is(err, ErrBusy) {
			f.unlock = func() {} // the folder, even if empty, is the other run's to remove
		}
		return err
	}
	if f.oldIndex, err = f.readOwnable(tilesets.IndexName, tilesets.MaxIndexSize, IsOurIndex); err != nil {
		return err
	}
	if f.Old, err = tilesets.Decode(f.oldIndex, diskFiles(f.Path), "."); err != nil {
		f.Old = new(tilesets.Index)
	}
	f.oldManifest, err = f.readOwnable(ManifestName, maxManifestSize, func(data []byte) bool {
		m, ours := decodeManifest(data)
		if ours {
			f.created, f.lastEncoding = min(max(f.created, m.CreatedFolders), parentFolders), m.Encoding
		}
		return ours || f.oldIndex != nil // beside our index, it is ours however damaged
	})
	return err
}

// Encoding returns the encoding that the folder was last written in, if anything tells.
func (f *Folder) Encoding() (tilesets.Encoding, bool) {
	if encoding, known := f.Old.Encoding(); known {
		return encoding, true
	}
	encoding, err := tilesets.ParseEncoding(f.lastEncoding)
	return encoding, err == nil
}

// readOwnable reads a file whose name another program may use too, and notes if
// it is foreign.
func (f *Folder) readOwnable(name string, limit int64, isOurs func([]byte) bool) ([]byte, error) {
	info, err := os.Lstat(f.pathOf(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if info.Mode().IsRegular() && info.Size() <= limit {
		data, err := os.ReadFile(f.pathOf(name))
		if err != nil || isOurs(data) {
			return data, err
		}
	}
	f.foreign = append(f.foreign, name)
	return nil, nil
}

// IsOurIndex accepts any version, any truncation, damage to the magic alone, and
// the zeros that a power cut can leave.
func IsOurIndex(data []byte) bool {
	if hasMagic(tilesets.IndexFormat, data) || len(bytes.TrimLeft(data, "\x00")) == 0 {
		return true
	}
	if len(data) <= envelope.Size {
		return false
	}
	const checksumOffset = envelope.Size - 8
	resealed := slices.Clone(data)
	tilesets.IndexFormat.Seal(resealed)
	return slices.Equal(resealed[checksumOffset:], data[checksumOffset:])
}

func hasMagic(format envelope.Format, start []byte) bool {
	_, err := format.BodyLen(start)
	return !errors.Is(err, envelope.ErrForeign)
}

// Close unlocks the folder. If it is empty it goes, with the folders made for it.
func (f *Folder) Close() {
	if f.unlock != nil {
		f.unlock()
	} else {
		f.removeIfEmpty()
	}
}

func (f *Folder) removeIfEmpty() {
	for level := 0; level <= f.created; level++ {
		if isEmptyFolder(f.above(level)) {
			_ = f.disk.Remove(f.above(level)) // an empty folder that stays does no harm
		}
	}
}

func isEmptyFolder(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.IsDir() {
		return false
	}
	dir, err := os.Open(path)
	if err != nil {
		return false
	}
	defer dir.Close()
	_, err = dir.Readdirnames(1)
	return errors.Is(err, io.EOF)
}

func (f *Folder) pathOf(name string) string { return filepath.Join(f.Path, name) }

// orphans lists our KAL4 and temporary files that the new index does not need.
func (f *Folder) orphans() ([]string, error) {
	entries, err := os.ReadDir(f.Path)
	if err != nil {
		return nil, err
	}
	named := sync.OnceValue(func() map[string]bool { return fileNames(f.Old) })
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if f.needs(name) || !entry.Type().IsRegular() {
			continue
		}
		if name == tilesets.IndexName+tempSuffix || name == ManifestName+tempSuffix ||
			tilesets.IsFileName(name) && (named()[name] || f.startsAsKAL4(name)) {
			names = append(names, name)
		}
	}
	return names, nil
}

// fileNames returns the set of KAL4 files that an index names.
func fileNames(x *tilesets.Index) map[string]bool {
	names := map[string]bool{}
	for _, t := range x.Tilesets() {
		names[t.FileName()] = true
		for _, v := range t.Variants() {
			names[v.FileName()] = true
		}
	}
	return names
}

// startsAsKAL4 recognises what a killed run left, which may be cut anywhere.
func (f *Folder) startsAsKAL4(name string) bool {
	file, err := os.Open(f.pathOf(name))
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, envelope.Size))
	return err == nil && hasMagic(kal4.Format, start)
}
