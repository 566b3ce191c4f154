package pathindex

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testtree"
	"kirin/pathindex/archive"
	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

func TestMountAndUnmountDuringPlay(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		x := loaded(t, options, tree(t, "mods/own.txt"))
		mod := tree(t, "Pics/A.png")
		pack := fileWith(t, "pack.dat", testarchive.Zip(zip.Store, members("Pics/B.png")...))
		require.NoError(t, x.Mount(mod, `/Mods\One/`))
		require.NoError(t, x.Mount(mod, "elsewhere"))
		require.NoError(t, x.Mount(pack, "Mods/One"))
		assert.Len(t, x.Mounts(), 3)

		path, mount, ok := x.Resolve(nil, "mods/one/pics/a", 0, 0)
		require.True(t, ok)
		assert.Equal(t, "Mods/One/Pics/A.png", string(path))
		assert.Equal(t, MountInfo{Path: mod, Point: "Mods/One/"}, *mount)
		assert.Equal(t, "Pics/A.png", string(mount.Inside(path)))
		assert.Equal(t, "Pics/B.png", read(t, x, "mods/one/pics/b.png"))
		assert.Equal(t, []string{"One", "own.txt"}, list(x, "Mods"))
		assert.Equal(t, Dir, x.Exists("mods/one"))
		assert.Empty(t, resolve(x, "Pics/A", 0))

		require.NoError(t, x.Unmount(mod))
		assert.Equal(t, []string{"B.png"}, list(x, "Mods/One/Pics"))
		require.ErrorIs(t, x.Unmount(mod), ErrNotMounted)
	})
}

func TestARelativeMountSurvivesChdir(t *testing.T) {
	game := tree(t, "Sub/a.png")
	t.Chdir(game)
	x := mounted(t, Options{}, ".")
	t.Chdir("Sub")
	assert.Equal(t, "Sub/a.png", read(t, x, "sub/a.png"))
	checkLocate(t, x, ".", []located{{"sub", "Sub", Dir}})
}

func TestMountRefuses(t *testing.T) {
	x := mounted(t, Options{})
	require.ErrorIs(t, x.Mount(t.TempDir()+"/absent", ""), fs.ErrNotExist)
	require.ErrorIs(t, x.Mount("", ""), fs.ErrNotExist)
	require.ErrorIs(t, x.Mount(fileWith(t, "a.7z", []byte("7z\xbc\xaf\x27\x1c")), ""), ErrUnsupported)
	require.ErrorIs(t, x.Mount(t.TempDir(), "../out"), fs.ErrInvalid)
	require.ErrorIs(t, x.Mount(t.TempDir(), "a\x00b"), fs.ErrInvalid)
	assert.Empty(t, x.Mounts())
}

func TestADamagedArchiveIsNamed(t *testing.T) {
	whole := testarchive.RGSSAD(3, members("a.png")...)
	path := fileWith(t, "Game.rgss3a", whole[:20])
	x := mounted(t, Options{}, path, tree(t, "b.png"))
	err := x.Load()
	require.ErrorIs(t, err, archive.ErrDamaged)
	var named *fs.PathError
	require.ErrorAs(t, err, &named)
	assert.Equal(t, path, named.Path)
	assert.Equal(t, "b.png", resolve(x, "b", 0))
	_, err = x.FS().Open("b.png")
	require.ErrorIs(t, err, archive.ErrDamaged)

	require.NoError(t, os.WriteFile(path, whole, 0o644))
	require.NoError(t, x.Refresh())
	assert.Equal(t, "a.png", resolve(x, "a", 0))
}

func TestNoNameInAnArchiveLeavesItsMount(t *testing.T) {
	files := members("../up", "/abs", "a/../../b", "./c", "d//e", "", strings.Repeat("f/", MaxDepth)+"deep", "ok/file")
	files = append(files, testarchive.File{Name: "ok/file", Data: []byte("second")})
	for _, data := range [][]byte{testarchive.RGSSAD(1, files...), testarchive.RGSSAD(3, files...), testarchive.Zip(zip.Store, files...)} {
		pack := fileWith(t, "pack", data) // first, so that it is closed before it is removed
		x := mounted(t, Options{})
		require.NoError(t, x.Mount(pack, "at"))
		assert.Equal(t, []string{"at"}, list(x, ""))
		assert.Equal(t, []string{"ok"}, list(x, "at"))
		assert.Equal(t, "second", read(t, x, "at/ok/file"), "the later of two equal names")
		assert.EqualValues(t, len("second"), x.Stat("at/ok/file").Size)
	}
}

func TestAHostsList(t *testing.T) {
	x := mounted(t, Options{})
	modified := time.Unix(1700000000, 0)
	require.NoError(t, x.MountListed("assets", "", []Entry{
		{Name: "Audio/SE/Beep.ogg", Kind: File, Size: 12, ModTime: modified},
		{Name: "Empty/", Kind: Dir},
	}))
	assert.Equal(t, Entry{Name: "Beep.ogg", Kind: File, Size: 12, ModTime: modified}, x.Stat("audio/se/beep.ogg"))
	assert.Equal(t, []string{"Audio", "Empty"}, list(x, ""))
	_, err := x.FS().Open("Audio/SE/Beep.ogg")
	require.ErrorContains(t, err, "only the host")
}

func TestListsPastTheLimits(t *testing.T) {
	deep := make([]Entry, maxListedFolders/32+1)
	for i := range deep {
		deep[i] = Entry{Name: fmt.Sprint(i, strings.Repeat("/d", 32)), Kind: File}
	}
	x := mounted(t, Options{})
	require.ErrorContains(t, x.MountListed("deep", "", deep), "mount deep: more than 131072 folders")
	require.ErrorContains(t, x.MountListed("wide", "", make([]Entry, archive.MaxMembers+1)), "more than 1048576 entries")
}

func TestFoldersNestedTooDeeply(t *testing.T) {
	deepest := strings.Repeat("d/", MaxDepth-1) + "a"
	var logged []string
	options := Options{CacheDir: t.TempDir(), Log: func(line string) { logged = append(logged, line) }}
	game := tree(t, deepest, strings.Repeat("d/", MaxDepth+5)+"b")
	for range 2 {
		assert.Equal(t, deepest, resolve(loaded(t, options, game), deepest, 0))
	}
	require.Len(t, logged, 2)
	assert.Contains(t, logged[1], "nested too deeply")
}

func TestCloseCancelsAScan(t *testing.T) {
	game, options := tree(t, testtree.Names(1000)...), Options{CacheDir: t.TempDir()}
	x := mounted(t, options, game)
	entered := make(chan struct{})
	hold := sync.OnceFunc(func() {
		close(entered)
		assert.Eventually(t, x.closed.Load, time.Minute, time.Millisecond)
	})
	replaceStat(t, func(path disk.Path) (disk.Stamp, table.Type, error) {
		hold()
		return disk.Stat(path)
	})
	var scan sync.WaitGroup
	scan.Go(func() { assert.ErrorIs(t, x.Load(), ErrClosed) })
	<-entered
	require.NoError(t, x.Close())
	scan.Wait()
	assert.Equal(t, 1, x.Stats().FoldersRead)
	assert.Empty(t, resolve(x, "Graphics/Pokemon/Set 0/SPECIES_1", 0))
	require.ErrorIs(t, x.Mount(game, ""), ErrClosed)
	require.ErrorIs(t, x.Refresh(), ErrClosed)

	assert.Len(t, list(loaded(t, options, game), "Graphics/Pokemon/Set 0"), 600, "the next run finishes it")
}

func TestAPanicInAScanIsAnError(t *testing.T) {
	x := mounted(t, Options{}, tree(t, "a/1", "b/1", "c/1"))
	replaceStat(t, func(path disk.Path) (disk.Stamp, table.Type, error) {
		if strings.HasSuffix(path.Name, string(os.PathSeparator)+"b") {
			panic("a bug")
		}
		return disk.Stat(path)
	})
	require.ErrorContains(t, x.Load(), "a bug")
}

func TestCloseLeavesNothing(t *testing.T) {
	game, pack := tree(t, "a/b"), fileWith(t, "Game.rgssad", testarchive.RGSSAD(1, members("c")...))
	descriptors := func() int {
		if runtime.GOOS != "linux" { // Wine shows /proc too, with descriptors of its own
			return 0
		}
		open, err := os.ReadDir("/proc/self/fd")
		require.NoError(t, err)
		return len(open)
	}
	before, goroutines := descriptors(), runtime.NumGoroutine()
	x := loaded(t, Options{Watch: true, CacheDir: t.TempDir()}, pack, game)
	assert.Equal(t, "c", read(t, x, "c"))
	assert.Equal(t, "a/b", read(t, x, "a/b"))
	require.NoError(t, x.Close())
	assert.Equal(t, before, descriptors())
	// Eventually runs its condition in a goroutine of its own.
	assert.Eventually(t, func() bool { return runtime.NumGoroutine() <= goroutines+1 }, 5*time.Second, time.Millisecond)
}
