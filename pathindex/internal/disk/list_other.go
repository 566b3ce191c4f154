//go:build !linux

package disk

import (
	"os"
	"path/filepath"

	"kirin/pathindex/internal/table"
)

// List adds the names in the folder at path to b.
func List(path string, b *table.Builder) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(-1)
	for _, entry := range entries {
		t := table.File
		if !entry.Type().IsRegular() {
			t = typeOfMode(filepath.Join(path, entry.Name()), entry.Type())
		}
		b.Add(entry.Name(), t)
	}
	return err
}
