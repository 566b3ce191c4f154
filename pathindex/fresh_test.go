package pathindex

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testtree"
	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

// foldersReadBy returns how many folders were listed during work.
func foldersReadBy(x *Index, work func()) int {
	before := x.Stats().FoldersRead
	work()
	return x.Stats().FoldersRead - before
}

// replaceStat makes the index see another kind of file system during a test.
func replaceStat(t *testing.T, stat func(disk.Path) (disk.Stamp, table.Type, error)) {
	statPath = stat
	t.Cleanup(func() { statPath = disk.Stat })
}

// alterStamps is replaceStat for a file system that differs only in its stamps.
func alterStamps(t *testing.T, alter func(disk.Stamp) disk.Stamp) {
	replaceStat(t, func(path disk.Path) (disk.Stamp, table.Type, error) {
		stamp, kind, err := disk.Stat(path)
		return alter(stamp), kind, err
	})
}

func TestASavedPictureLoadsAtOnce(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game := tree(t, "Graphics/Pictures/Old.png")
		x := loaded(t, options, game)
		for i := range 50 {
			for _, name := range []string{"Graphics/Pictures/New%d", "Graphics/Downloads %d/Deep/New"} {
				name = fmt.Sprintf(name, i)
				assert.Empty(t, resolve(x, name, 0))
				testtree.Write(t, game, name+".png")
				assert.Equal(t, name+".png", resolve(x, strings.ToLower(name), 0))
			}
		}
	})
}

func TestFreshSeesABetterFile(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game := tree(t, "G/23.93.png")
		x := loaded(t, options, game, tree(t, "G/Title.png"))
		assert.Equal(t, "G/Title.png", resolve(x, "G/Title", Fresh))
		testtree.Write(t, game, "G/23.png", "G/title.jpg")
		assert.Equal(t, "G/23.png", resolve(x, "G/23", Fresh))
		assert.Equal(t, "G/title.jpg", resolve(x, "G/Title", Fresh))
	})
}

func TestMissesListNothing(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game, rtp := tree(t, "Graphics/Pictures/a.png"), tree(t, "Graphics/b.png")
		testtree.Settle()
		x := loaded(t, options, game, rtp)
		assert.Zero(t, foldersReadBy(x, func() {
			for range 1000 {
				require.Empty(t, resolve(x, "Graphics/Pictures/absent", 0))
				require.Equal(t, Missing, x.Exists("Graphics/Absent/a.png"))
			}
		}))
	})
}

func TestRefreshReadsOnlyWhatChanged(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game := tree(t, testtree.Names(500)...)
		testtree.Settle()
		x := loaded(t, options, game)
		refresh := func() { require.NoError(t, x.Refresh()) }
		assert.Zero(t, foldersReadBy(x, refresh))
		for i := range 5 {
			name := fmt.Sprintf("Graphics/Pokemon/Set 0/new%d.png", i)
			testtree.Write(t, game, name)
			want := 1
			if i > 0 && x.watcher != nil {
				want = 0 // the folder is watched by now, and its listing is edited
			}
			assert.Equal(t, want, foldersReadBy(x, refresh))
			assert.Equal(t, name, resolve(x, name, 0))
		}
	})
}

func TestWorkGrowsLinearlyWithMounts(t *testing.T) {
	const depth = 12
	deep := strings.Repeat("d/", depth) + "a.png"
	var mounts []string
	for range 5 {
		mounts = append(mounts, tree(t, deep))
	}
	x := loaded(t, Options{}, mounts...)
	assert.Equal(t, 5*(depth+1), x.Stats().FoldersRead)
	assert.Equal(t, 5*(depth+1), x.Stats().Entries)
	assert.Equal(t, []string{deep}, x.Candidates(strings.ToUpper(deep), 0))
}

func TestAFolderSwappedForAnother(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game := tree(t, "Graphics/A/B/old.png", "Update/A/B/new.png")
		x := loaded(t, options, game)
		assert.Equal(t, []string{"old.png"}, list(x, "Graphics/A/B"))
		assert.Equal(t, []string{"new.png"}, list(x, "Update/A/B"))
		require.NoError(t, os.Rename(game+"/Graphics", game+"/Backup"))
		require.NoError(t, os.Rename(game+"/Update", game+"/Graphics"))
		assert.Equal(t, []string{"new.png"}, list(x, "Graphics/A/B"))
		testtree.Write(t, game, "Graphics/A/B/newer.png", "Backup/A/B/older.png")
		assert.Equal(t, []string{"new.png", "newer.png"}, list(x, "Graphics/A/B"))

		require.NoError(t, os.RemoveAll(game))
		assert.Empty(t, list(x, ""))
		testtree.Write(t, game, "again.png")
		assert.Equal(t, []string{"again.png"}, list(x, ""))
	})
}

func TestAFloodOfChanges(t *testing.T) {
	game := tree(t, "D/a", "E/a")
	x := loaded(t, Options{Watch: true}, game)
	require.Len(t, append(list(x, "D"), list(x, "E")...), 2)
	for i := range 2 * fewChanges {
		testtree.Touch(t, game, fmt.Sprint("D/", i))
	}
	assert.Len(t, list(x, "D"), 2*fewChanges+1)

	// Linux queues 16,384 events by default, and drops those about E.
	for range 4200 {
		require.NoError(t, os.Rename(game+"/D/a", game+"/D/b"))
		require.NoError(t, os.Rename(game+"/D/b", game+"/D/a"))
	}
	testtree.Touch(t, game, "E/b")
	assert.Equal(t, []string{"a", "b"}, list(x, "E"))
}

func TestAnUpdaterThatRestoresFolderTimes(t *testing.T) {
	game, options := tree(t, "A/kept", "A/deleted", "B/renamed", "C/same"), Options{CacheDir: t.TempDir()}
	longAgo := time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC)
	restoreTimes := func() {
		for _, folder := range []string{"A", "B"} {
			require.NoError(t, os.Chtimes(filepath.Join(game, folder), longAgo, longAgo))
		}
		testtree.Settle()
	}
	restoreTimes()
	require.NoError(t, loaded(t, options, game).Close())

	testtree.Write(t, game, "A/added")
	require.NoError(t, os.Remove(game+"/A/deleted"))
	require.NoError(t, os.Rename(game+"/B/renamed", game+"/B/other"))
	restoreTimes()

	x := loaded(t, options, game)
	assert.True(t, x.Stats().Restored)
	assert.Equal(t, 2, x.Stats().FoldersRead)
	assert.Empty(t, resolve(x, "A/deleted", 0))
	assert.Empty(t, resolve(x, "B/renamed", 0))
	assert.Equal(t, []string{"added", "kept"}, list(x, "A"))
}

func TestCoarseFolderTimes(t *testing.T) {
	for name, changed := range map[string]int64{
		"within one tick of FAT": time.Now().Truncate(2 * time.Second).Add(2 * time.Second).UnixNano(),
		"no times at all":        0,
	} {
		t.Run(name, func(t *testing.T) {
			alterStamps(t, func(disk.Stamp) disk.Stamp { return disk.Stamp{Modified: changed, Changed: changed} })
			game := tree(t, "D/a")
			x := loaded(t, Options{}, game)
			testtree.Write(t, game, "D/b")
			assert.Equal(t, File, x.Exists("D/b"))
		})
	}
}

func TestACardChangedInAnotherMachine(t *testing.T) {
	longAgo := time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC).UnixNano()
	alterStamps(t, func(disk.Stamp) disk.Stamp { return disk.Stamp{Modified: longAgo, Changed: longAgo} })
	game, options := tree(t, "D/a.jpg", "E/b"), Options{CacheDir: t.TempDir()}
	require.NoError(t, loaded(t, options, game).Close())
	testtree.Write(t, game, "D/a.png")

	x := loaded(t, options, game)
	assert.Equal(t, 1, x.Stats().FoldersRead, "the start reads only the top folder")
	assert.Equal(t, 1, foldersReadBy(x, func() {
		assert.Equal(t, "D/a.png", resolve(x, "D/a", 0))
		assert.Empty(t, resolve(x, "D/absent", 0))
	}))
}

func TestTimesRestoredOnACardDuringARun(t *testing.T) {
	longAgo := time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC).UnixNano()
	alterStamps(t, func(disk.Stamp) disk.Stamp { return disk.Stamp{Modified: longAgo, Changed: longAgo} })
	t.Cleanup(func() { isLocal = disk.IsLocal })
	for _, local := range []bool{true, false} { // Android mounts cards through FUSE
		isLocal = func(disk.Path) bool { return local }
		inBothModes(t, func(t *testing.T, options Options) {
			game := tree(t, "D/E/a")
			x := loaded(t, options, game)
			x.all[0].ignoresCase.Store(true)
			for _, name := range []string{"D/E/b", "D/E/c", "D/d", "D/F/e"} {
				testtree.Write(t, game, name)
				if x.watcher == nil {
					require.NoError(t, x.Refresh())
				}
				assert.Equal(t, File, x.Exists(name), name)
				assert.Zero(t, foldersReadBy(x, func() { x.Exists(name + "2") }))
			}
		})
	}
}

func TestAHitThatFailsToOpenHeals(t *testing.T) {
	// A network share may go on giving a folder's old stamp.
	alterStamps(t, func(disk.Stamp) disk.Stamp { return disk.Stamp{Changed: 1} })
	game := tree(t, "D/a.png", "D/b.png", "D/c.png")
	x := loaded(t, Options{}, game)

	require.NoError(t, os.Rename(game+"/D/a.png", game+"/D/a.jpg"))
	require.Equal(t, "D/a.png", resolve(x, "D/a", Fresh))
	assert.Equal(t, "D/a.jpg", resolve(x, "D/a", Reread))

	require.NoError(t, os.Rename(game+"/D/b.png", game+"/D/B.PNG"))
	assert.Equal(t, "D/b.png", read(t, x, "D/b.png"))

	require.NoError(t, os.Remove(game+"/D/c.png"))
	_, err := x.FS().Stat("D/c.png")
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.Equal(t, Missing, x.Exists("D/c.png"))
}

func TestAFolderThatCannotBeReadForAWhile(t *testing.T) {
	game := tree(t, "D/a")
	var logged []string
	x := loaded(t, Options{Log: func(line string) { logged = append(logged, line) }}, game)
	replaceStat(t, func(path disk.Path) (disk.Stamp, table.Type, error) {
		if filepath.Base(path.Name) == "D" {
			return disk.Stamp{}, 0, &fs.PathError{Op: "stat", Path: path.Name, Err: fs.ErrPermission}
		}
		return disk.Stat(path)
	})
	testtree.Write(t, game, "D/b")
	assert.Equal(t, []string{"a"}, list(x, "D"))
	_, kind := x.Locate(nil, game, "D/b")
	assert.Equal(t, Unknown, kind)
	assert.Equal(t, []string{"stat " + filepath.Join(game, "D") + ": permission denied"}, logged)
	statPath = disk.Stat
	assert.Equal(t, []string{"a", "b"}, list(x, "D"))
}

func TestOneStampSufficesWhereCaseIsIgnored(t *testing.T) {
	game := tree(t, "a/b/c/d.png")
	testtree.Settle()
	stats := 0
	replaceStat(t, func(path disk.Path) (disk.Stamp, table.Type, error) {
		stats++
		return disk.Stat(disk.Path{Name: game + strings.ToLower(path.Name[len(game):])})
	})
	x := loaded(t, Options{}, game)
	stats = 0
	assert.Empty(t, resolve(x, "a/b/c/absent", 0))
	assert.Equal(t, Missing, x.Exists("a/absent/c"))
	_, kind := x.Locate(nil, game, "A/B/C/D.png")
	assert.Equal(t, File, kind)
	assert.Equal(t, 3, stats)

	require.NoError(t, os.Rename(game+"/a/b", game+"/a/e"))
	assert.Equal(t, Missing, x.Exists("a/b/c/d.png"))
	assert.Equal(t, File, x.Exists("a/e/c/d.png"))
}

func TestLookupsDoNotWaitForAnotherFolder(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game := tree(t, "Slow/a.png", "Quick/b.png")
		x := loaded(t, options, game)
		entered, release := make(chan struct{}), make(chan struct{})
		hold := sync.OnceFunc(func() { close(entered); <-release })
		replaceStat(t, func(path disk.Path) (disk.Stamp, table.Type, error) {
			if filepath.Base(path.Name) == "Slow" {
				hold()
			}
			return disk.Stat(path)
		})
		var slow sync.WaitGroup
		slow.Go(func() { assert.Equal(t, "Slow/a.png", resolve(x, "Slow/a", Reread)) })
		<-entered
		testtree.Write(t, game, "Quick/c.png")
		assert.Equal(t, "Quick/c.png", resolve(x, "Quick/c", 0))
		assert.Equal(t, "Slow/a.png", resolve(x, "Slow/a", 0), "nor does a hit in the folder itself")
		close(release)
		slow.Wait()
	})
}

func TestThreadsSeeTheirOwnChanges(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game, other := tree(t, "D/stays.png"), tree(t, "D/other.png")
		options.CacheDir = t.TempDir()
		x := mounted(t, options, game)
		var threads sync.WaitGroup
		for thread := range 4 {
			threads.Go(func() {
				for i := range 150 {
					name := fmt.Sprintf("D/%d-%d.png", thread, i%3)
					err := os.WriteFile(filepath.Join(game, name), nil, 0o644)
					assert.Equal(t, File, x.Exists(name), err)
					err = os.Remove(filepath.Join(game, name))
					assert.Equal(t, Missing, x.Exists(name), err)
					assert.Equal(t, "D/stays.png", resolve(x, "d/stays", 0))
				}
			})
		}
		for range 20 {
			require.NoError(t, x.Mount(other, ""))
			require.NoError(t, x.Refresh())
			x.Stat("D/stays.png")
			require.NoError(t, x.Unmount(other))
		}
		threads.Wait()
	})
}
