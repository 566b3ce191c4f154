package engine

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testtree"
	"kirin/pathindex"
	"kirin/tilesets"
)

func TestAGameInAnAPK(t *testing.T) {
	p := play(t, tilesets.Exact)
	members := []testarchive.File{{Name: "classes.dex"}, {Name: "assets/"}, {Name: "assets2/Stray.png"}}
	require.NoError(t, fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			members = append(members, testarchive.File{Name: "assets/" + name})
			members[len(members)-1].Data, err = os.ReadFile(filepath.Join(p.Dir, name))
		}
		return err
	}))
	apk, cacheDir := filepath.Join(t.TempDir(), "base.apk"), t.TempDir()
	require.NoError(t, os.WriteFile(apk, testarchive.Zip(zip.Deflate, members...), 0o600))
	testtree.Settle()

	for _, second := range []bool{false, true} {
		r := startRun(t, cacheDir)
		require.NoError(t, r.Index.MountPart(apk, "assets", ""))
		require.NoError(t, r.Refresh())
		assert.Equal(t, second, r.Counters().Index.FoldersRead == 0)
		top, _ := r.Index.List("")
		assert.Len(t, top, 3, "Data, Game.ini and Graphics")

		tileset, err := r.OpenTileset(meadow)
		require.NoError(t, err)
		requirePixels(t, p.original(meadow), tileset)
		require.ErrorIs(t, r.Index.MountPart(p.Dir, "Data", ""), pathindex.ErrUnsupported)
		require.NoError(t, r.Close())
	}

	// The whole archive has another listing.
	r := startRun(t, cacheDir)
	require.NoError(t, r.Index.Mount(apk, ""))
	assert.Equal(t, pathindex.File, r.Index.Exists("classes.dex"))
}
