package pathindex

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

func TestNewInodeNumbersCostNoRescan(t *testing.T) {
	game, options := tree(t, "a/b/c.png", "a/d/e.png", "f/g.png"), Options{CacheDir: t.TempDir()}
	testtree.Settle()
	require.NoError(t, loaded(t, options, game).Close())
	testtree.Write(t, game, "save", "a/d/new.png")
	testtree.Settle()

	asOnFUSE(t)
	for remount, read := range []int{2, 0} {
		alterStamps(t, func(s disk.Stamp) disk.Stamp { s.ID += uint64(remount+1) << 40; return s })
		x := loaded(t, options, game)
		assert.Equal(t, []string{"e.png", "new.png"}, list(x, "a/d"))
		assert.Equal(t, "a/b/c.png", resolve(x, "a/b/c", Fresh))
		assert.Equal(t, read, x.Stats().FoldersRead)
		require.NoError(t, x.Close())
	}

	isLocal = func(disk.Path) bool { return true }
	alterStamps(t, func(s disk.Stamp) disk.Stamp { s.ID++; return s })
	assert.Equal(t, 5, loaded(t, options, game).Stats().FoldersRead, "on a local disk, another number is another folder")
}

func TestAnExactPathTakesOneStampOnFUSE(t *testing.T) {
	asOnFUSE(t)
	game := tree(t, "a/b/c/d.png")
	testtree.Settle()
	x := loaded(t, Options{Watch: true}, game)
	x.Exists("a/b/c/d.png") // adds the watches
	stats := 0
	replaceStat(t, func(path disk.Path) (disk.Stamp, table.Type, error) {
		stats++
		return disk.Stat(path)
	})
	for name, want := range map[string]Kind{"a/b/c/d.png": File, "a/b/c/D.PNG": File, "a/b/c/e.png": Missing, "a/b/c": Dir, "a/e/c": Missing} {
		for _, ask := range []func(string) Kind{x.Exists, func(name string) Kind { _, kind := x.Locate(nil, game, name); return kind }} {
			time.Sleep(burst)
			stats = 0
			assert.Equal(t, want, ask(name), name)
			assert.Equal(t, 1, stats, name)
		}
	}

	stats = 0
	start := time.Now()
	for range 1000 {
		x.Exists("a/b/c/d.png")
	}
	assert.LessOrEqual(t, stats, 2+2*int(time.Since(start)/burst), "a burst shares its stamps")
}

func TestADeviceIsAskedOnceWhetherItIsLocal(t *testing.T) {
	game := tree(t, "a/b/c.png", "a/d/e.png")
	x, asked := loaded(t, Options{Watch: true}, game), 0
	asOnFUSE(t)
	isLocal = func(disk.Path) bool { asked++; return false }
	for era := 1; era <= 2; era++ {
		assert.Equal(t, []Kind{File, File}, []Kind{x.Exists("a/b/c.png"), x.Exists("a/d/e.png")})
		assert.Equal(t, era, asked)
		x.watcher.restart() // as when something is mounted
	}
}

func TestChangesOnARealFUSE(t *testing.T) {
	game := testenv.OnFUSE(t, tree(t, "a/b/c/d.png"))
	testtree.Settle()
	x := loaded(t, Options{Watch: true}, game)
	check := func(name, located string, want Kind) {
		t.Helper()
		for _, wait := range []func(){func() {}, testtree.Settle, func() {}} { // the next change falls in a burst
			wait()
			path, kind := x.Locate(nil, game, name)
			assert.Equal(t, []any{located, want, want}, []any{string(path), kind, x.Exists(name)}, name)
		}
	}
	check("a/b/c/d.png", "a/b/c/d.png", File)
	check("a/b/c/e.png", "a/b/c/e.png", Missing)
	testtree.Write(t, game, "a/b/c/e.png")
	check("a/b/c/E.png", "a/b/c/e.png", File)

	require.NoError(t, os.Rename(game+"/a/b", game+"/a/B"))
	check("a/b/c/d.png", "a/B/c/d.png", File)
	testtree.Write(t, game, "a/b/c/twin.png")
	check("a/b/c/twin.png", "a/b/c/twin.png", File)
	assert.Equal(t, "a/b/c/twin.png", resolve(x, "a/B/c/twin", 0))

	require.NoError(t, os.RemoveAll(game+"/a"))
	check("a/B/c/d.png", "a/B/c/d.png", Missing)
}
