// Package anycase finds a name on disk as Windows would, for the few files that
// are needed before a game is mounted or that lie outside its mounts.
package anycase

import (
	"os"
	"path/filepath"
	"strings"
)

// Join returns the path of name in dir, in the letter case that exists, and
// whether any does. The exact spelling wins, and is also the result for none.
func Join(dir, name string) (path string, found bool) {
	path = filepath.Join(dir, name)
	if _, err := os.Lstat(path); err == nil {
		return path, true
	}
	entries, _ := os.ReadDir(dir) // whoever uses the path meets the same error
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return filepath.Join(dir, entry.Name()), true
		}
	}
	return path, false
}
