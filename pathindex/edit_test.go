package pathindex

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testtree"
	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

// crowded returns a game with one folder of many files.
func crowded(t *testing.T, files int) string {
	names := make([]string, files)
	for i := range names {
		names[i] = fmt.Sprintf("d/old%d.png", i)
	}
	game := testtree.Touch(t, t.TempDir(), names...)
	testtree.Settle()
	return game
}

// asOnFUSE makes every watch a partial one.
func asOnFUSE(t *testing.T) {
	isLocal = func(disk.Path) bool { return false }
	t.Cleanup(func() { isLocal = disk.IsLocal })
}

// asOnWindows gives a file system that ignores case, and is asked about stems, the
// names in a game that are all in lower case.
func asOnWindows(t *testing.T, x *Index) {
	x.all[0].ignoresCase.Store(true)
	if findsStems {
		return
	}
	findsStems, namedOnDisk = true, func(folder disk.Path, name string) ([]string, error) {
		name = strings.ToLower(name)
		names, err := filepath.Glob(folder.Join(name + ".*").Name)
		for i := range names {
			names[i] = filepath.Base(names[i])
		}
		return append(names, name), err
	}
	t.Cleanup(func() { findsStems, namedOnDisk = disk.FindsStems, disk.Named })
}

// onEachFileSystem gives a test a loaded index for each way of seeing changes.
func onEachFileSystem(t *testing.T, files int, test func(t *testing.T, x *Index, game string)) {
	for _, name := range []string{"local", "FUSE", "NTFS", "FAT"} {
		t.Run(name, func(t *testing.T) {
			watched := name == "local" || name == "FUSE"
			switch name {
			case "FUSE":
				asOnFUSE(t)
			case "FAT":
				alterStamps(t, func(disk.Stamp) disk.Stamp { return disk.Stamp{} })
			}
			game := crowded(t, files)
			x := loaded(t, Options{Watch: watched}, game)
			if !watched {
				asOnWindows(t, x)
			} else if x.watcher == nil {
				t.Skip("no change notification here")
			}
			test(t, x, game)
		})
	}
}

func TestChangesInALargeFolderSeldomReadIt(t *testing.T) {
	const files = 2000
	onEachFileSystem(t, files, func(t *testing.T, x *Index, game string) {
		require.Equal(t, File, x.Exists("d/old1.png"))
		read := foldersReadBy(x, func() {
			for i := range files / 4 {
				name := fmt.Sprintf("d/new%d.png", i)
				require.Equal(t, Missing, x.Exists(name))
				testtree.Touch(t, game, name)
				require.Equal(t, name, resolve(x, fmt.Sprint("D/NEW", i), Fresh))
				require.NoError(t, os.Remove(fmt.Sprintf("%s/d/old%d.png", game, i)))
				require.Empty(t, resolve(x, fmt.Sprint("d/old", i), Fresh))
			}
		})
		assert.LessOrEqual(t, read, 6)
		assert.Len(t, list(x, "d"), files)
	})
}

func TestLoadsOnFATListNoFolder(t *testing.T) {
	alterStamps(t, func(disk.Stamp) disk.Stamp { return disk.Stamp{} })
	game := tree(t, "graphics/pictures/a.jpg")
	x := loaded(t, Options{}, game)
	asOnWindows(t, x)
	assert.Zero(t, foldersReadBy(x, func() {
		for range 50 {
			require.Equal(t, "graphics/pictures/a.jpg", resolve(x, "Graphics/Pictures/A", Fresh))
			require.Empty(t, resolve(x, "Graphics/Sounds/b", 0))
		}
		testtree.Write(t, game, "graphics/pictures/a.png")
		assert.Equal(t, "graphics/pictures/a.png", resolve(x, "Graphics/Pictures/A", Fresh))
	}))
}

func TestEditedListingsAgreeWithTheDisk(t *testing.T) {
	onEachFileSystem(t, 120, func(t *testing.T, x *Index, game string) {
		random := rand.New(rand.NewPCG(1, 2))
		some := func() string {
			return fmt.Sprintf("d/old%d%s", 100+random.IntN(40), []string{".png", ".png", "", "/a.png"}[random.IntN(4)])
		}
		for range 1500 {
			switch path := filepath.Join(game, some()); random.IntN(6) {
			case 0:
				_ = os.RemoveAll(path)
			case 1:
				_ = os.Rename(path, filepath.Join(game, some())) // many tries fail, which is harmless
			case 2:
				_ = os.Mkdir(path, 0o755)
			case 3:
				_ = os.WriteFile(path, nil, 0o644)
			}
			name, want := some(), Missing
			if _, kind, err := disk.Stat(disk.Path{Name: filepath.Join(game, name)}); err == nil {
				want = physicalKinds[kind]
			}
			require.Equal(t, want, x.Exists(name), name)
		}
		require.NoError(t, x.Refresh())
		assert.Equal(t, shuffledGame{t: t, root: game}.walk(), held(x))
	})
}

// On a network or FUSE file system, another machine's change comes with no event.
func TestAChangeFromElsewhereBesideOurOwn(t *testing.T) {
	asOnFUSE(t)
	game := crowded(t, 200)
	x := loaded(t, Options{Watch: true}, game)
	if x.watcher == nil {
		t.Skip("no change notification here")
	}
	elsewhere := func(name string) {
		x.Exists("d/absent")
		testtree.Settle()
		testtree.Touch(t, game, name)
		x.watcher.notifier.Drain(func(disk.Event) {})
	}
	elsewhere("d/Alone.png")
	assert.Equal(t, "d/Alone.png", resolve(x, "d/alone", 0))
	elsewhere("d/Theirs.png")
	testtree.Touch(t, game, "d/ours.png")
	assert.Equal(t, File, x.Exists("d/Theirs.png"))
}

func TestALinkMadeOnFUSEIsNoFile(t *testing.T) {
	asOnFUSE(t)
	game := crowded(t, 200)
	x := loaded(t, Options{Watch: true}, game)
	if x.Exists("d/absent"); x.watcher == nil || os.Symlink("old1.png", game+"/d/link.png") != nil {
		t.Skip("no change notification or no links here")
	}
	require.Equal(t, File, x.Exists("d/old2.png"))
	assert.Empty(t, resolve(x, "d/link", Fresh))
}

func TestSavingOneFileAgainAndAgainUsesUpNothing(t *testing.T) {
	var b table.Builder
	b.Add("save", table.File)
	built, err := b.Build()
	require.NoError(t, err)
	names := built.Editable()
	names.Add("save.tmp", table.File)
	room := names.Room()
	for range 100 {
		names.Remove(1)
		names.Add("save.tmp", table.File)
	}
	assert.Equal(t, []int{room, 2}, []int{names.Room(), names.Len()})
}
