package files

import (
	"fmt"
	"testing"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

func TestNoSaveIsLost(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "Windows holds no names that differ only in case")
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
	testenv.NotForWindowsPlayers(t, "Windows holds no name with a backslash")
	game := tree{"Data/notes.txt": []byte("notes"), `Data\old.rxdata`: marshalled(7), "Data/old.rxdata": marshalled(9)}
	passes(t, player.Run{Game: game.write(t), Script: script(t, "saves.rb", "backslashes")})
}

func TestRandomSaves(t *testing.T) {
	testenv.NotForWindowsPlayers(t, rubyIsStock)
	for seed := range 4 {
		body := fmt.Sprintf("RandomSaves.new(%d, twins: %t).run(8, 50)", seed, seed%2 == 0)
		t.Run(body, func(t *testing.T) {
			passes(t, player.Run{Game: t.TempDir(), Script: script(t, "random_saves.rb", body), Env: []string{"OUTSIDE=" + t.TempDir()}})
		})
	}
}
