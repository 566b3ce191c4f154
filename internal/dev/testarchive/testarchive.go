// Package testarchive writes RGSSAD and zip archives for tests.
package testarchive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A File is a member of an archive. Its name has slashes.
type File struct {
	Name string
	Data []byte
}

// FromFolder returns every file below a folder.
func FromFolder(tb testing.TB, folder string) []File {
	tb.Helper()
	var files []File
	tree := os.DirFS(folder)
	require.NoError(tb, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		files = append(files, File{name, data})
		return err
	}))
	return files
}

// RGSSAD returns an archive as RPG Maker XP (version 1), VX (2) or VX Ace (3)
// writes it. The first two are alike in all but the file's extension.
func RGSSAD(version int, files ...File) []byte {
	if version == 3 {
		return rgss3a(files)
	}
	out := []byte("RGSSAD\x00\x01")
	key := keystream(0xdeadcafe)
	for _, file := range files {
		out = binary.LittleEndian.AppendUint32(out, uint32(len(file.Name))^key.next())
		for _, c := range backslashed(file.Name) {
			out = append(out, c^byte(key.next()))
		}
		out = binary.LittleEndian.AppendUint32(out, uint32(len(file.Data))^key.next())
		out = appendMasked(out, file.Data, key)
	}
	return out
}

func rgss3a(files []File) []byte {
	const seed, recordSize = 0x1234abc, 16
	const key = seed*9 + 3
	out := binary.LittleEndian.AppendUint32([]byte("RGSSAD\x00\x03"), seed)
	contentsAt := len(out) + recordSize
	for _, file := range files {
		contentsAt += recordSize + len(file.Name)
	}
	record := func(numbers ...int) {
		for _, number := range numbers {
			out = binary.LittleEndian.AppendUint32(out, uint32(number)^key)
		}
	}
	var contents []byte
	for i, file := range files {
		fileKey := 0x5eed + 977*i
		record(contentsAt+len(contents), len(file.Data), fileKey, len(file.Name))
		for j, c := range backslashed(file.Name) {
			out = append(out, c^byte(uint32(key)>>(j%4*8)))
		}
		contents = appendMasked(contents, file.Data, keystream(fileKey))
	}
	record(0, 0, 0, 0)
	return append(out, contents...)
}

type keystream uint32

func (k *keystream) next() uint32 {
	current := *k
	*k = current*7 + 3
	return uint32(current)
}

func appendMasked(out, data []byte, key keystream) []byte {
	var mask uint32
	for i, c := range data {
		if i%4 == 0 {
			mask = key.next()
		}
		out = append(out, c^byte(mask>>(i%4*8)))
	}
	return out
}

func backslashed(name string) []byte { return []byte(strings.ReplaceAll(name, "/", `\`)) }

// Zip returns a zip archive whose members use method, zip.Store or zip.Deflate.
func Zip(method uint16, files ...File) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: method})
		must(err)
		_, err = member.Write(file.Data)
		must(err)
	}
	must(archive.Close())
	return out.Bytes()
}

// must stops at a mistake in the test itself: writing to memory cannot fail.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
