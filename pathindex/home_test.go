package pathindex

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testtree"
)

// following changes into a game, and mounts as the player does.
func following(t *testing.T, options Options, game string, mounts ...string) *Index {
	t.Chdir(game)
	options.Follow = true
	return loaded(t, options, mounts...)
}

type finding struct {
	path string
	Found
}

func find(x *Index, name string, flags Flags) finding {
	path, found := x.Find(nil, name, flags, 0)
	if found.Kind == Missing {
		return finding{}
	}
	return finding{string(path), found}
}

func TestFindFollowsTheWorkingDirectory(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game := tree(t, "Data/Map001.rxdata", "Hero.png", "Two/Hero.jpg")
		require.NoError(t, os.WriteFile(game+"/Game.rgssad", testarchive.RGSSAD(1, members("Packed.png")...), 0o644))
		x := following(t, options, game, "Game.rgssad", ".", tree(t, "Rtp.png"))
		require.NoError(t, os.Chdir("Data"))
		assert.Equal(t, finding{"Map001.rxdata", Found{File, InVisitedFolder}}, find(x, "MAP001.rxdata", Exact))
		assert.Equal(t, []string{"", "Rtp.png", "Packed.png"},
			[]string{find(x, "Hero", 0).path, find(x, "rtp", 0).path, find(x, "packed.png", Exact).path})
		assert.Equal(t, "Hero.png", read(t, x, "hero.png"), "a job in the background stays with the game")
		require.NoError(t, os.Chdir(".."))
		assert.Equal(t, finding{"Hero.png", Found{File, InGame}}, find(x, "hero", 0))

		require.NoError(t, x.Unmount("Game.rgssad"))
		require.NoError(t, os.Chdir("Two"))
		require.NoError(t, x.Refresh())
		assert.Equal(t, finding{"Hero.jpg", Found{File, InGame}}, find(x, "hero", 0))
		assert.Equal(t, "Two/Hero.jpg", read(t, x, "hero.jpg"))
	})
}

func TestALaunchedGameHasItsOwnIndexFile(t *testing.T) {
	game, options := tree(t, "Two/D/a.png"), Options{CacheDir: t.TempDir()}
	testtree.Settle()
	for _, want := range []int{2, 0} {
		x := following(t, options, game, ".")
		require.NoError(t, os.Chdir("Two"))
		before := int(x.foldersRead.Load())
		require.NoError(t, x.Refresh())
		assert.Equal(t, want, x.Stats().FoldersRead-before)
		require.NoError(t, x.Close())
	}
}

func TestFindOutsideTheMounts(t *testing.T) {
	game, outside := tree(t, "Data/a.png"), tree(t, "Shot.png", "Shot.txt")
	x := following(t, Options{}, game, ".")
	here, err := Absolute(".")
	require.NoError(t, err)
	shot := finding{filepath.Join(outside, "Shot.png"), Found{File, OnDisk}}
	assert.Equal(t, finding{"Data/a.png", Found{File, InGame}}, find(x, filepath.Join(here, "DATA", "A"), 0))
	assert.Equal(t, shot, find(x, filepath.Join(outside, "shot"), 0))
	assert.Equal(t, shot, find(x, filepath.Join(outside, "Shot.png"), Exact))
	assert.Zero(t, find(x, filepath.Join(outside, "Shot"), Exact))
	assert.Zero(t, find(x, outside, Exact))
	assert.Equal(t, Found{Dir, OnDisk}, find(x, outside, Exact|OrFolder).Found)
	second, _ := x.Find(nil, filepath.Join(outside, "Shot"), 0, 1)
	assert.Equal(t, filepath.Join(outside, "Shot.txt"), string(second))

	climbing := "../" + filepath.Base(outside) + "/Shot.png"
	assert.Equal(t, shot.Found, find(x, climbing, Exact).Found)
	// This is all that the optimizer has, so no name in a map or an archive leads it out.
	for _, name := range []string{shot.path, climbing, "Data/../" + climbing} {
		assert.Empty(t, x.FS().Candidates(name), name)
		_, err := fs.Stat(x.FS(), name)
		assert.Error(t, err, name)
	}
}

func TestAMountDoesNotStartFromPWD(t *testing.T) {
	link := filepath.Join(t.TempDir(), "current")
	if runtime.GOOS == "windows" || os.Symlink(tree(t, "first"), link) != nil {
		t.Skip("no $PWD or no links here")
	}
	t.Chdir(link)
	x := loaded(t, Options{}, ".")
	require.NoError(t, os.Remove(link))
	require.NoError(t, os.Symlink(tree(t, "second"), link))
	assert.Equal(t, []string{"first"}, list(x, ""))
}

func TestSpellPatterns(t *testing.T) {
	needTwins(t)
	x := following(t, Options{}, tree(t, "Data/[1]/Notes.txt"), ".")
	for pattern, want := range map[string][]string{
		"data/*.txt":          {"Data/*.[tT][xX][tT]"},
		`data/\[1\]/n*`:       {`Data/\[1\]/[nN]*`},
		"data/[^a-c1]":        {"Data/[^A-Ca-c1]"},
		"*/*.{png,PNG,é}":     {"*/*.{[pP][nN][gG],é}"},
		"{data,none,/tmp}/x*": {"Data/[xX]*", "none/x*", "/tmp/x*"},
		"data/[a":             {"data/[a"},
		"data/{a,":            {"data/{a,"},
	} {
		assert.Equal(t, want, x.SpellPatterns("", []string{pattern}, 0), pattern)
	}
}

func FuzzSpellPatterns(f *testing.F) {
	for _, seed := range []string{"a/{b,[c-e]}/\\*", "{{{,}}}[", "[!\\", "[a-\\"} {
		f.Add(seed, true)
	}
	x := New(Options{Follow: true})
	f.Cleanup(func() { require.NoError(f, x.Close()) })
	f.Fuzz(func(t *testing.T, pattern string, escapes bool) {
		flags := NoEscapes
		if escapes {
			flags = 0
		}
		if len(pattern) < 40 {
			assert.NotEmpty(t, x.SpellPatterns("", []string{pattern}, flags))
		}
	})
}
