package files

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

func folderRun(t *testing.T, method string, game tree) player.Run {
	return player.Run{Game: game.writeTo(t, filepath.Join(t.TempDir(), "parent", "game")), Script: script(t, "folder.rb", method)}
}

func TestLauncherShowsTheOtherGamesTileset(t *testing.T) {
	needsPlayers(t)
	root := t.TempDir()
	for n, dir := range []string{root, filepath.Join(root, "other")} {
		require.NoError(t, demogame.Write(dir, demogame.Options{Seed: uint64(n), TilesetHeight: 4200}))
		game, err := engine.OpenFolder(engine.FolderOptions{Options: engine.Options{Dir: tree{"N.rxdata": marshalled(byte(n + 1))}.writeTo(t, dir)}})
		require.NoError(t, err)
		_, err = game.Optimize(t.Context(), engine.OptimizeOptions{})
		require.NoError(t, errors.Join(err, game.Close()))
	}
	for _, pathCache := range []bool{true, false} {
		got := bothPass(t, func() player.Run {
			return player.Run{Game: root, Script: script(t, "folder.rb", "launcher_with_tilesets"), Settings: settings{"pathCache": pathCache}}
		})
		assert.Equal(t, []string{"3", "0"}, []string{got.Notes["tilesets_opened"], got.Notes["fallbacks"]})
	}
}

func TestNativeChangeOfFolder(t *testing.T) {
	bothPass(t, func() player.Run { return folderRun(t, "native_change", tree{"Data/Map001.rxdata": marshalled(1)}) })
}

func TestFolderIsRenamed(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "Windows lets nobody rename a working directory")
	bothPass(t, func() player.Run {
		return folderRun(t, "renamed", tree{"Graphics/Hero.png": picture(t, 1), "Data/": nil})
	})
}

func TestStartedThroughALink(t *testing.T) {
	testenv.NotForWindowsPlayers(t, noLinks)
	bothPass(t, func() player.Run {
		run := folderRun(t, "started_through_a_link", tree{"Graphics/Hero.png": picture(t, 1)})
		link := filepath.Join(t.TempDir(), "current")
		require.NoError(t, os.Symlink(run.Game, link))
		run.Game, run.Env = link, []string{"PWD=" + link, "OTHER=" + tree{"Other": nil}.write(t)}
		return run
	})
}

func TestLinkToAPatchIsRetargeted(t *testing.T) {
	testenv.NotForWindowsPlayers(t, noLinks)
	for _, link := range []string{"patch", "../patch", "/patch"} {
		t.Run(link, func(t *testing.T) {
			bothPass(t, func() player.Run {
				path := link
				if filepath.IsAbs(link) {
					path = t.TempDir() + link
				}
				run := folderRun(t, fmt.Sprintf("retargeted_patch(%q)", path), tree{"Graphics/Hero.png": picture(t, 1)})
				first, second := tree{"Graphics/Hero.png": picture(t, 2)}, tree{"Graphics/New.png": picture(t, 3)}
				at := path
				if !filepath.IsAbs(link) {
					at = filepath.Join(run.Game, link)
				}
				require.NoError(t, os.Symlink(first.write(t), at))
				run.Settings, run.Env = settings{"patches": []string{path}}, []string{"OTHER=" + second.write(t)}
				return run
			})
		})
	}
}

func TestFileSystemMountedOverAFolder(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "it cannot run mount")
	patched(t)
	if folder := t.TempDir(); exec.Command("unshare", "--mount", "mount", "--bind", folder, folder).Run() != nil {
		t.Skip("this user may not mount")
	}
	bothPass(t, func() player.Run {
		run := folderRun(t, "mounted_over", tree{"Graphics/Hero.png": picture(t, 1)})
		run.Env = []string{"OTHER=" + tree{"New.png": picture(t, 3)}.write(t)}
		return run
	})
}
