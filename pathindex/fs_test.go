package pathindex

import (
	"archive/zip"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testtree"
)

// members returns archive members that each hold their own name.
func members(names ...string) []testarchive.File {
	files := make([]testarchive.File, len(names))
	for i, name := range names {
		files[i] = testarchive.File{Name: name, Data: []byte(name)}
	}
	return files
}

func read(tb testing.TB, x *Index, name string) string {
	tb.Helper()
	data, err := x.FS().ReadFile(name)
	require.NoError(tb, err)
	return string(data)
}

func TestFSMeetsGosOwnChecks(t *testing.T) {
	mounts := []string{
		fileWith(t, "patch.zip", testarchive.Zip(zip.Deflate, members("Data/Map001.rxdata", "Audio/BGM/Town.ogg")...)),
		fileWith(t, "stored.zip", testarchive.Zip(zip.Store, members("Fonts/a.ttf")...)),
		fileWith(t, "Game.rgssad", testarchive.RGSSAD(1, members("Data/Map002.rxdata", "Graphics/Titles/T.png")...)),
		fileWith(t, "Game.rgss3a", testarchive.RGSSAD(3, members("Data/Map003.rxdata")...)),
		tree(t, "Game.ini", "data/MAP001.rxdata", "data/Map004.rxdata", "Empty/"),
	}
	testtree.Settle()
	x := loaded(t, Options{}, mounts...)
	names := []string{"Data/Map001.rxdata", "Data/Map002.rxdata", "Data/Map003.rxdata", "Fonts/a.ttf", "Game.ini"}
	require.NoError(t, fstest.TestFS(x.FS(), append(names, "Data/Map004.rxdata", "Empty")...))
	for _, name := range names {
		assert.Equal(t, name, read(t, x, name))
	}
	assert.Equal(t, "Data/Map001.rxdata", read(t, x, "data/MAP001.rxdata"), "the higher mount wins")
	assert.Equal(t, []string{"Graphics/Titles/T.png"}, x.FS().Candidates("graphics/titles/t"))
	_, err := x.FS().Open("Graphics/Titles/T")
	require.ErrorIs(t, err, fs.ErrNotExist, "no extension is supplied")
}

func TestFSOpensNamesThatAreNotUTF8(t *testing.T) {
	const name = "Graphics/\x83\x41.png"
	x := loaded(t, Options{}, fileWith(t, "Game.rgssad", testarchive.RGSSAD(1, members(name)...)))
	assert.Equal(t, name, read(t, x, name))
}

func TestFSFollowsAReplacedArchive(t *testing.T) {
	path := fileWith(t, "Game.rgssad", testarchive.RGSSAD(1, members("a", "b")...))
	x := loaded(t, Options{}, path)
	assert.Equal(t, "b", read(t, x, "b"))
	require.NoError(t, os.WriteFile(path, testarchive.RGSSAD(1, members("b", "c")...), 0o644))
	assert.Equal(t, "b", read(t, x, "b"))
	assert.Equal(t, "c", read(t, x, "c"))
	_, err := x.FS().Stat("a")
	require.ErrorIs(t, err, fs.ErrNotExist)
}
