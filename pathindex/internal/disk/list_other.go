//go:build !linux

package disk

import (
	"os"

	"kirin/pathindex/internal/table"
)

// anchorAccess is how a folder is opened to hold it, where that takes a descriptor.
const anchorAccess = os.O_RDONLY

// List adds the names in the folder at path to b.
func List(path Path, b *table.Builder) error {
	folder, err := Open(path.inside())
	if err != nil {
		return err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(-1)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		t := table.File
		if entry.Type() == os.ModeDir {
			t = table.Folder
		} else if !entry.Type().IsRegular() {
			if t, err = TypeOf(path.Join(entry.Name())); IsAbsent(err) {
				continue
			} else if err != nil {
				return err
			}
		}
		b.Add(entry.Name(), t)
	}
	return nil
}
