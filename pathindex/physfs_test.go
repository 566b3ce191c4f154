//go:build unix

package pathindex

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testenv"
)

// dump returns the lines that testdata/physfs_dump.c should print.
func dump(t *testing.T, x *Index) []string {
	var lines []string
	require.NoError(t, fs.WalkDir(x.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			lines = append(lines, fmt.Sprintf("%s\t%x\n", path, read(t, x, path)))
		} else if path != "." {
			lines = append(lines, path+"/\n")
		}
		return err
	}))
	return lines
}

func TestZipsAndFoldersReadAsInPhysicsFS(t *testing.T) {
	out := t.TempDir()
	physfsDump := testenv.Compile(t, "testdata/physfs_dump.c", "physfs")

	game := tree(t, "Game.ini", "Graphics/Pokémon/ボス.png", "Graphics/\x83\x41.png", "Empty/", "a b/.hidden")
	require.NoError(t, os.WriteFile(game+"/long.txt", []byte(strings.Repeat("compress me ", 200)), 0o644))
	link := func(target, name string) { require.NoError(t, os.Symlink(target, filepath.Join(game, name))) }
	link("Game.ini", "Graphics/link.ini")
	link("Graphics/../long.txt", "link.txt")
	link("link.txt", "chain")
	mounts := map[string]string{
		"folder":      game,
		"backslashes": fileWith(t, "a.zip", testarchive.Zip(zip.Deflate, members(`Data\Map001.rxdata`, "Data/b")...)),
	}
	for name, option := range map[string]string{"deflated": "-9", "stored": "-0", "no folders": "-D", "zip64": "-fz"} {
		mounts[name] = filepath.Join(out, name+".zip")
		testenv.Run(t, game, "zip", "-qry", option, mounts[name], ".")
	}
	link("self", "self") // PhysicsFS cannot list a zip that holds a broken link
	plain, err := os.ReadFile(mounts["deflated"])
	require.NoError(t, err)
	mounts["after a program"] = fileWith(t, "setup.exe", append([]byte(strings.Repeat("MZ", 500)), plain...))

	for name, path := range mounts {
		for allow, symlinks := range []bool{false, true} {
			want := slices.Collect(strings.Lines(testenv.Run(t, out, physfsDump, path, fmt.Sprint(allow))))
			assert.ElementsMatch(t, want, dump(t, loaded(t, Options{AllowSymlinks: symlinks}, path)), "%s, links %v", name, symlinks)
		}
	}
}
