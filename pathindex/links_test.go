//go:build unix

package pathindex

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testtree"
)

// linkedGame returns a game with links of every sort, and a folder outside it.
func linkedGame(t *testing.T) (game, outside string) {
	game, outside = tree(t, "G/real.png"), tree(t, "Art/Sub/far.png")
	for link, target := range map[string]string{
		"G/file.png": "real.png", "G/Folder": outside + "/Art", "G/dangling.png": outside + "/later.png",
		"G/up": "..", "G/UP": "..", "G/self": "self",
	} {
		if err := os.Symlink(target, filepath.Join(game, link)); !os.IsExist(err) { // where case is ignored
			require.NoError(t, err)
		}
	}
	require.NoError(t, syscall.Mkfifo(game+"/G/pipe.png", 0o644))
	return game, outside
}

func TestLinksAreHiddenByDefault(t *testing.T) {
	game, _ := linkedGame(t)
	x := loaded(t, Options{}, game)
	assert.Equal(t, []string{"real.png"}, list(x, "G"))
	for _, name := range []string{"G/file", "G/Folder/Sub/far", "G/up/G/real", "G/dangling", "G/pipe"} {
		assert.Empty(t, resolve(x, name, 0), name)
	}
}

func TestLinksAreFollowedIfAllowed(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game, outside := linkedGame(t)
		options.AllowSymlinks, options.CacheDir = true, t.TempDir()
		x := loaded(t, options, game)
		assert.Equal(t, "G/real.png", read(t, x, "g/FILE.png"))
		assert.Equal(t, "G/Folder/Sub/far.png", resolve(x, "g/folder/sub/far", 0))
		assert.Equal(t, "G/up/G/real.png", resolve(x, "G/up/G/real", 0))
		for _, name := range []string{"G/dangling", "G/self", "G/self/a", "G/pipe", "G/Folder", strings.Repeat("G/up/", 30) + "absent"} {
			assert.Empty(t, resolve(x, name, 0), name)
		}
		require.NoError(t, fs.WalkDir(x.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
			require.LessOrEqual(t, strings.Count(name, "/"), 1, "a walk follows no link")
			return err
		}))

		testtree.Write(t, outside, "later.png", "Art/Sub/new.png")
		assert.Equal(t, "G/dangling.png", resolve(x, "G/dangling", 0))
		assert.Equal(t, []string{"far.png", "new.png"}, list(x, "G/Folder/Sub"))
		require.NoError(t, x.Close())

		require.NoError(t, os.RemoveAll(outside))
		x = loaded(t, options, game)
		assert.Empty(t, resolve(x, "G/dangling", 0))
		assert.Empty(t, resolve(x, "G/Folder/Sub/far", 0))
	})
}

func TestAFolderReplacedBehindALink(t *testing.T) {
	game, outside := linkedGame(t)
	x := loaded(t, Options{Watch: true, AllowSymlinks: true}, game)
	require.Equal(t, []string{"far.png"}, list(x, "G/Folder/Sub"))
	t.Chdir(outside + "/Art/Sub") // which holds back the event about its removal
	require.NoError(t, os.RemoveAll(outside+"/Art/Sub"))
	testtree.Settle()
	testtree.Write(t, outside, "Art/Sub/new.png")
	assert.Equal(t, []string{"new.png"}, list(x, "G/Folder/Sub"))
}

func TestLocateLeavesLinksToTheSystem(t *testing.T) {
	game, _ := linkedGame(t)
	x := loaded(t, Options{}, game)
	checkLocate(t, x, game, []located{
		{"g/FILE.png", "G/file.png", Unknown},
		{"g/Dangling.png", "G/dangling.png", Unknown},
		{"g/PIPE.png", "G/pipe.png", Unknown},
		{"g/folder/sub/FAR.png", "G/Folder/Sub/far.png", File},
		{"g/folder/../real.png", "G/Folder/../real.png", Unknown},
		{"g/self/a", "G/self/a", Unknown},
	})
}

func TestMountGoesUpFromALinksTarget(t *testing.T) {
	game, _ := linkedGame(t)
	t.Chdir(game + "/G/Folder")
	assert.Equal(t, []string{"Art"}, list(loaded(t, Options{}, ".."), ""))
}
