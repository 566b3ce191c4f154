package files

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
)

func faultRun(t *testing.T, method string, game tree) player.Run {
	return player.Run{Game: game.write(t), Script: script(t, "faults.rb", method)}
}

// isFixed shows that a script tells the players apart: it must fail in the stock one.
func isFixed(t *testing.T, method string, game tree, set settings) {
	run := faultRun(t, method, game)
	run.Settings = set
	passes(t, run)
	run.Game = game.write(t)
	assert.NotEmpty(t, checks(t, play(t, plainRuby(t, run))))
}

// isFixedOnLinux is isFixed for a fault that the stock player has only where case counts.
func isFixedOnLinux(t *testing.T, method string, game tree, set settings) {
	if !testenv.WindowsPlayers() {
		isFixed(t, method, game, set)
		return
	}
	run := faultRun(t, method, game)
	run.Settings = set
	agrees(t, run)
}

func TestSavedPictureLoadsAtOnce(t *testing.T) {
	isFixed(t, "saved_then_loaded", tree{"Graphics/": nil}, nil)
}

func TestDataInTheWrongCase(t *testing.T) {
	isFixedOnLinux(t, "wrong_case", tree{"Data/Items.rxdata": marshalled(7)}, nil)
}

func TestGameWinsOverRTP(t *testing.T) {
	rtp := tree{"Graphics/Spider.png": picture(t, 2), "Graphics/Bat.png": picture(t, 3)}.write(t)
	isFixedOnLinux(t, "game_over_rtp", tree{"Graphics/spider.png": picture(t, 1)}, settings{"RTP": []string{rtp}})
}

func TestFiveDeepMounts(t *testing.T) {
	deep := func(width int) tree { return tree{"A/B/C/D/E/F/G/Leaf.png": picture(t, width)} }
	run := faultRun(t, "deep_mounts", deep(1))
	run.Settings = settings{"RTP": []string{deep(2).write(t), deep(3).write(t), deep(4).write(t), deep(5).write(t)}}
	passes(t, run)
}

func TestJapaneseInEitherForm(t *testing.T) {
	isFixed(t, "japanese_forms", tree{"Graphics/\u304B\u3099.png": picture(t, 1), "Graphics/\u30D1.png": picture(t, 2)}, nil)
}

func TestUsableFileFirst(t *testing.T) {
	text := []byte("only some notes")
	report := passes(t, faultRun(t, "usable_first", tree{
		"Graphics/Dungeon.txt": text, "Graphics/Dungeon.png": picture(t, 1),
		"Graphics/23.png": picture(t, 2), "Graphics/23.93.png": picture(t, 3),
		"Graphics/Broken.png": text, "Graphics/Broken.xcf": picture(t, 4),
		"Audio/Door.txt": text, "Audio/Door.wav": wave(),
	}))
	assert.NotContains(t, report.Log, undecoded)
}

func TestUpdaterBetweenRuns(t *testing.T) {
	run := faultRun(t, `expect("old", 1) { width("Graphics/Old") }`,
		tree{"Graphics/Old.png": picture(t, 1), "Graphics/Deleted.png": picture(t, 2)})
	run.Home = t.TempDir()
	graphics, then := filepath.Join(run.Game, "Graphics"), time.Now().Add(-time.Hour)
	require.NoError(t, os.Chtimes(graphics, then, then))
	testtree.Settle()
	passes(t, run)

	tree{"Added.png": picture(t, 3)}.writeTo(t, graphics)
	require.NoError(t, os.Rename(filepath.Join(graphics, "Old.png"), filepath.Join(graphics, "Renamed.png")))
	require.NoError(t, os.Remove(filepath.Join(graphics, "Deleted.png")))
	require.NoError(t, os.Chtimes(graphics, then, then))
	run.Script = script(t, "faults.rb", "after_update")
	passes(t, run)
}

func TestRepeatedMissListsNothing(t *testing.T) {
	passes(t, faultRun(t, "repeated_miss", tree{"Graphics/Hero.png": picture(t, 1)}))
}

func TestReloadReadsOnlyWhatChanged(t *testing.T) {
	run := faultRun(t, "reload_after_each_file", tree{})
	testtree.Touch(t, run.Game, testtree.Names(2000)...)
	testtree.Settle()
	passes(t, run)
}

func TestSymbolicLinks(t *testing.T) {
	testenv.NotForWindowsPlayers(t, noLinks)
	for _, allowed := range []bool{true, false} {
		t.Run(fmt.Sprint("allowSymlinks ", allowed), func(t *testing.T) {
			run := faultRun(t, fmt.Sprintf("links(%t)", allowed), tree{"Graphics/Real.png": picture(t, 1)})
			for link, target := range map[string]string{
				"ToFile.png": "Graphics/Real.png", "ToFolder": "Graphics", "Loop": ".",
				"Dangling.png": "Nowhere.png", "Self.png": "Self.png",
			} {
				require.NoError(t, os.Symlink(target, filepath.Join(run.Game, link)))
			}
			run.Settings = settings{"allowSymlinks": allowed}
			passes(t, run)
		})
	}
}
