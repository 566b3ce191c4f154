package engine

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"

	"kirin/internal/dev/testarchive"
	"kirin/tilesets"
)

// An editor may ask to be the only one who has a file open.
func TestNoFileOfTheGameIsHeldWhileATilesetIsOpen(t *testing.T) {
	p := play(t, tilesets.Exact)
	tileset := p.open(meadow)
	requirePixels(t, p.original(meadow), tileset)
	files := 0
	require.NoError(t, filepath.WalkDir(p.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files++
		file, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_WRITE, 0, nil, windows.OPEN_EXISTING, 0, 0)
		require.NoError(t, err, path)
		return windows.Close(file)
	}))
	assert.Greater(t, files, 10)
}

func TestCleanAndOptimizeWhileATilesetIsOpen(t *testing.T) {
	p := play(t, tilesets.Exact)
	tileset := p.open(meadow)
	_, err := p.Clean()
	require.NoError(t, err)
	assert.NoDirExists(t, filepath.Join(p.Dir, tilesets.Dir))
	report, err := p.Optimize(t.Context(), OptimizeOptions{})
	require.NoError(t, err)
	assert.Empty(t, report.Warnings)
	requirePixels(t, p.original(meadow), tileset)
	assert.Empty(t, p.logs)
}

func TestAnArchiveThatIsOpenCanBeRenamedAndDeleted(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "Game.rgssad")
	require.NoError(t, os.WriteFile(path, testarchive.Zip(zip.Store, testarchive.File{Name: "Notes.txt", Data: []byte("notes")}), 0o666))
	game, err := OpenFolder(FolderOptions{Options: Options{Dir: dir}})
	require.NoError(t, err)
	defer game.Close()
	_, err = fs.ReadFile(game.Index.FS(), "Notes.txt")
	require.NoError(t, err)
	require.NoError(t, os.Rename(path, path+".old"))
	require.NoError(t, os.Remove(path+".old"))
}
