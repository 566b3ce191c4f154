// Package cachefile writes and lists the files in the user's cache folder, which
// players that run at once share.
package cachefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Write makes a file of the parts, which its user alone can read, through a temporary
// file and a rename. It does not wait for the disk: after a power cut a checksum fails,
// and the file is made again.
func Write(path string, parts ...[]byte) error {
	folder, name := filepath.Split(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	RemoveAbandoned(folder, name)
	temporary, err := os.CreateTemp(folder, name+".*.tmp")
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err == nil {
			_, err = temporary.Write(part)
		}
	}
	if err = errors.Join(err, temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}

// RemoveAbandoned removes what killed writers have left of the files that match a pattern.
func RemoveAbandoned(folder, pattern string) {
	for _, file := range List(folder, pattern+".*.tmp") {
		if time.Since(file.ModTime()).Abs() > time.Minute {
			_ = file.Remove() // the next writer tries again
		}
	}
}

// A File is one file of a listing.
type File struct {
	fs.FileInfo
	Path string
}

// Remove removes the file, unless another player has.
func (f File) Remove() error {
	if err := os.Remove(f.Path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// List returns the regular files whose names match a pattern. A folder that cannot be
// read has none.
func List(folder, pattern string) []File {
	entries, _ := os.ReadDir(folder)
	var files []File
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); matches && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				files = append(files, File{info, filepath.Join(folder, entry.Name())})
			}
		}
	}
	return files
}

// Hex returns the pattern for so many hexadecimal digits.
func Hex(digits int) string { return strings.Repeat("[0-9a-f]", digits) }

// Size returns the sum of the files' sizes.
func Size(files []File) (bytes int64) {
	for _, file := range files {
		bytes += file.Size()
	}
	return bytes
}
