package files

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"kirin/internal/player"
)

// bothPass runs a script that each player must pass, in a game of its own.
func bothPass(t *testing.T, prepare func() player.Run) (fromStock, fromPatched *player.Report) {
	t.Helper()
	fromPatched = passes(t, prepare())
	run := prepare()
	run.Player = stock(t)
	fromStock = play(t, run)
	assert.Empty(t, checks(t, fromStock), "in the stock player")
	return fromStock, fromPatched
}

func TestNoSaveIsLost(t *testing.T) {
	folders := tree{"Saves/1": []byte("one"), "saves/": nil}
	files := tree{"Save": []byte("upper"), "save": []byte("lower")}
	for method, game := range map[string]tree{
		"move_between_twin_folders": folders, "write_into_twin_folder": folders,
		"write_where_a_twin_was": files, "write_where_another_program_took_a_twin": files, "rename_a_twin": files,
		"names_that_windows_keeps_apart": {},
	} {
		t.Run(method, func(t *testing.T) {
			bothPass(t, func() player.Run { return player.Run{Game: game.write(t), Script: script(t, "saves.rb", method)} })
		})
	}
}

func TestBackslashes(t *testing.T) {
	game := tree{"Data/notes.txt": []byte("notes"), `Data\old.rxdata`: marshalled(7), "Data/old.rxdata": marshalled(9)}
	passes(t, player.Run{Game: game.write(t), Script: script(t, "saves.rb", "backslashes")})
}

func TestRandomSaves(t *testing.T) {
	for seed := range 4 {
		body := fmt.Sprintf("RandomSaves.new(%d, twins: %t).run(8, 50)", seed, seed%2 == 0)
		t.Run(body, func(t *testing.T) {
			passes(t, player.Run{Game: t.TempDir(), Script: script(t, "random_saves.rb", body), Env: []string{"OUTSIDE=" + t.TempDir()}})
		})
	}
}
