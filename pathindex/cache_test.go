package pathindex

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testtree"
	"kirin/internal/envelope"
)

func onlyFileIn(tb testing.TB, folder string) string {
	tb.Helper()
	files, err := os.ReadDir(folder)
	require.NoError(tb, err)
	require.Len(tb, files, 1)
	return filepath.Join(folder, files[0].Name())
}

func statOf(tb testing.TB, path string) os.FileInfo {
	tb.Helper()
	file, err := os.Open(path) // on Windows, Stat leaves the file's identity for later
	require.NoError(tb, err)
	defer file.Close()
	info, err := file.Stat()
	require.NoError(tb, err)
	return info
}

func TestASecondStartReadsAndWritesNothing(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		options.CacheDir = filepath.Join(t.TempDir(), "new", "cache")
		mounts := []string{fileWith(t, "Game.rgssad", testarchive.RGSSAD(1, members("Data/Map001.rxdata")...)), tree(t, testtree.Names(300)...)}
		testtree.Settle()
		first := loaded(t, options, mounts...).Stats()
		assert.False(t, first.Restored)
		written := statOf(t, onlyFileIn(t, options.CacheDir))

		x := mounted(t, options, mounts...)
		assert.Equal(t, "Data/Map001.rxdata", resolve(x, "data/map001", 0), "the first query loads")
		assert.Equal(t, Stats{Restored: true, Entries: first.Entries, Folders: first.Folders, Bytes: first.Bytes}, x.Stats())
		assert.Equal(t, "Data/Map001.rxdata", read(t, x, "Data/Map001.rxdata"))
		require.NoError(t, x.Close())
		assert.True(t, os.SameFile(written, statOf(t, onlyFileIn(t, options.CacheDir))))
	})
}

func TestACacheInsideTheGameIsNotRewrittenForever(t *testing.T) {
	game := tree(t, "a.png", "Cache/")
	options := Options{CacheDir: filepath.Join(game, "Cache")}
	testtree.Settle()
	require.NoError(t, loaded(t, options, game).Close())
	written := statOf(t, onlyFileIn(t, options.CacheDir))
	require.NoError(t, loaded(t, options, game).Close())
	assert.True(t, os.SameFile(written, statOf(t, onlyFileIn(t, options.CacheDir))))
}

func TestAMountMadeDuringPlayIsRestoredToo(t *testing.T) {
	game, pack := tree(t, "a"), fileWith(t, "mod.zip", testarchive.Zip(zip.Store, members("b")...))
	options := Options{CacheDir: t.TempDir()}
	testtree.Settle()
	for _, want := range []int{2, 0} {
		x := loaded(t, options, game)
		require.NoError(t, x.Mount(pack, "Mod"))
		assert.Equal(t, File, x.Exists("mod/b"))
		assert.Equal(t, want, x.Stats().FoldersRead)
		require.NoError(t, x.Close())
	}
}

func TestNoWritableCache(t *testing.T) {
	var logged []string
	options := Options{CacheDir: fileWith(t, "file", nil) + "/cache", Log: func(line string) { logged = append(logged, line) }}
	x := loaded(t, options, tree(t, "a.png"))
	assert.Equal(t, "a.png", resolve(x, "A", 0))
	require.Len(t, logged, 1)
	assert.Contains(t, logged[0], "not saved")
}

func TestABadFileIsRebuilt(t *testing.T) {
	game, cache := tree(t, "D/a.png"), t.TempDir()
	testtree.Settle()
	loaded(t, Options{CacheDir: cache}, game)
	path := onlyFileIn(t, cache)
	good, err := os.ReadFile(path)
	require.NoError(t, err)
	newer := slices.Clone(good)
	envelope.Format{Magic: fileFormat.Magic, Version: fileFormat.Version + 1}.Seal(newer)

	for cause, bad := range map[error][]byte{
		envelope.ErrForeign:  []byte("MKXPPC04 as another player writes it, at some length"),
		envelope.ErrVersion:  newer,
		envelope.ErrLength:   good[:len(good)-1],
		envelope.ErrChecksum: append(slices.Clone(good[:len(good)-1]), 0xff),
	} {
		require.NoError(t, os.WriteFile(path, bad, 0o644))
		var logged string
		x := loaded(t, Options{CacheDir: cache, Log: func(line string) { logged += line }}, game)
		assert.False(t, x.Stats().Restored)
		assert.Equal(t, "D/a.png", resolve(x, "d/a", 0))
		assert.Contains(t, logged, path+": "+cause.Error())
		assert.True(t, loaded(t, Options{CacheDir: cache}, game).Stats().Restored)
	}
}

func TestAnInterruptedWriteIsClearedAway(t *testing.T) {
	game, options := tree(t, "a"), Options{CacheDir: t.TempDir()}
	loaded(t, options, game)
	path := onlyFileIn(t, options.CacheDir)
	require.NoError(t, os.Rename(path, path+".123.tmp"))
	require.NoError(t, os.Chtimes(path+".123.tmp", time.Time{}, time.Now().Add(-time.Hour)))
	assert.False(t, loaded(t, options, game).Stats().Restored)
	assert.Equal(t, path, onlyFileIn(t, options.CacheDir))
}

func TestTheSignature(t *testing.T) {
	game, rtp := tree(t), tree(t)
	install := func(folder, member string) string {
		return fileWith(t, folder+"/base.apk", testarchive.Zip(zip.Store, members(member)...))
	}
	nameFor := func(assets string, mounts ...string) string {
		x := mounted(t, Options{}, mounts...)
		require.NoError(t, x.MountListed(assets, "", nil))
		return cacheName(x.all)
	}
	first, second := install("~~Ab-c==/org.game-x-1==", "old"), install("~~Zz==/org.game-Q==", "new")
	assert.Equal(t, nameFor(first+"!assets", first, game), nameFor(second+"!assets", second, game))

	distinct := map[string]bool{}
	sets := [][]string{{game}, {rtp}, {game, rtp}, {rtp, game}, {first}, {install("~~Zz==/org.other-Q==", "new")}}
	for _, mounts := range sets {
		distinct[nameFor("assets", mounts...)] = true
	}
	assert.Len(t, distinct, len(sets))

	options := Options{CacheDir: t.TempDir()}
	testtree.Settle()
	loaded(t, options, first, game)
	x := loaded(t, options, second, game)
	assert.Equal(t, 1, x.Stats().FoldersRead, "after a reinstall, the APK alone is read")
	assert.Equal(t, []string{"new"}, list(x, ""))
}

func TestSizesAndTimesAreKept(t *testing.T) {
	game, options := tree(t, "D/a.png", "D/b.png"), Options{CacheDir: t.TempDir()}
	testtree.Settle()
	entriesIn := func(x *Index) []Entry {
		entries, _ := x.List("D")
		require.Len(t, entries, 2)
		return entries
	}
	x := loaded(t, options, game)
	assert.Equal(t, Entry{Name: "a.png", Kind: File, Size: -1}, entriesIn(x)[0])
	x.Stat("d/A.png")
	require.NoError(t, x.Close())

	x = loaded(t, options, game)
	assert.EqualValues(t, len("D/a.png"), entriesIn(x)[0].Size)
	assert.WithinDuration(t, statOf(t, game+"/D/a.png").ModTime(), entriesIn(x)[0].ModTime, 0)
	assert.Equal(t, Entry{Name: "b.png", Kind: File, Size: -1}, entriesIn(x)[1], "nobody asked")

	require.NoError(t, os.WriteFile(game+"/D/a.png", []byte("x"), 0o644))
	assert.EqualValues(t, 1, x.Stat("d/a.png").Size)
	assert.EqualValues(t, 1, entriesIn(x)[0].Size)
}
