package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/survey"
)

// A run changes the folder in this order, so that it can be cut anywhere:
//
//  1. The manifest says that a run is under way.
//  2. New KAL4 files appear. They are named for their contents, so none replaces
//     a sound file that the old index needs.
//  3. The new index is renamed into place.
//  4. Files that it does not need are removed.
//  5. The manifest says that the run has finished.
//
// Nothing is synced, which would take longer than the run. A file that a power
// cut spoils fails its checksum, and the next run writes it again.

// begin is step 1. It does nothing the second time.
func (f *Folder) begin() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.begun {
		return nil
	}
	err := f.writeManifest(nil)
	f.begun = err == nil
	return err
}

func (f *Folder) writeManifest(summary *Summary) error {
	data, err := manifest{CreatedFolders: f.created, Summary: summary}.encode()
	if err != nil || !f.begun && bytes.Equal(data, f.oldManifest) {
		return err
	}
	return f.replace(ManifestName, data)
}

// replace swaps a file's contents in one step.
func (f *Folder) replace(name string, data []byte) error {
	temp := f.pathOf(name + tempSuffix)
	err := f.disk.Create(temp, data)
	if errors.Is(err, fs.ErrExist) {
		err = f.overwrite(temp, data)
	}
	if err == nil {
		err = f.disk.Rename(temp, f.pathOf(name))
	}
	if err != nil && !errors.Is(err, errInTheWay) {
		_ = f.disk.Remove(temp) // if it stays, the next run removes it
	}
	return err
}

// overwrite makes a file anew, so that no hard link leads the write elsewhere.
func (f *Folder) overwrite(path string, data []byte) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: %w", path, errInTheWay)
	}
	if err := f.disk.Remove(path); err != nil {
		return err
	}
	return f.disk.Create(path, data)
}

// Put is step 2 for one file. A file that is there already has this very digest
// in its name, so it is either the same or a spoiled copy of ours.
func (f *Folder) Put(name string, data []byte) error {
	if !f.Keep(name, len(data)) {
		return nil
	}
	if err := f.begin(); err != nil {
		return err
	}
	path := f.pathOf(name)
	err := f.disk.Create(path, data)
	if errors.Is(err, fs.ErrExist) {
		if holds(path, data) {
			return nil
		}
		if err = f.overwrite(path, data); errors.Is(err, errInTheWay) {
			return err
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.written = append(f.written, name)
	return err
}

func holds(path string, data []byte) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	existing, err := os.ReadFile(path)
	return err == nil && bytes.Equal(existing, data)
}

// Changes are what a run did to the folder.
type Changes struct {
	Folder       string           `json:"folder"`
	DiskBytes    int64            `json:"disk_bytes"` // of the index and the KAL4 files
	FilesWritten int              `json:"files_written"`
	FilesKept    int              `json:"files_kept"`
	FilesRemoved int              `json:"files_removed"`
	Warnings     []survey.Problem `json:"warnings"`
}

// Commit is steps 3 to 5, for an index whose files have been kept or put, and its encoding.
func (f *Folder) Commit(x *tilesets.Index, index []byte, summary Summary) (Changes, error) {
	report := Changes{Folder: f.Path, Warnings: []survey.Problem{}}
	var files int
	files, report.DiskBytes = f.Total(x, index)
	for _, name := range f.written {
		if f.needs(name) {
			report.FilesWritten++
		}
	}

	if !bytes.Equal(index, f.oldIndex) {
		if err := f.begin(); err != nil {
			return report, err
		}
		if err := f.replace(tilesets.IndexName, index); err != nil {
			return report, err
		}
		report.FilesWritten++
	}
	f.written = nil // they are the new state now, and not to be rolled back
	report.FilesKept = files - report.FilesWritten

	orphans, err := f.orphans()
	if err != nil {
		return report, err
	}
	for _, name := range orphans {
		// On Windows, another program may have the file open.
		if err := f.disk.Remove(f.pathOf(name)); err != nil {
			warning := survey.ProblemWith(tilesets.Dir+"/"+name, err)
			warning.Reason = "left for the next run to remove: " + warning.Reason
			report.Warnings = append(report.Warnings, warning)
		} else {
			report.FilesRemoved++
		}
	}
	return report, f.writeManifest(&summary)
}

// RollBack removes what a failed run added, which matters most on a full disk.
func (f *Folder) RollBack() {
	named := fileNames(f.Old)
	for _, name := range slices.DeleteFunc(f.written, func(name string) bool { return named[name] }) {
		_ = f.disk.Remove(f.pathOf(name)) // if it stays, the next run removes it
	}
}
