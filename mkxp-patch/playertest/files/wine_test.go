package files

import (
	"strings"
	"testing"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

func TestWhatOnlyWindowsDoes(t *testing.T) {
	testenv.OnlyForWindowsPlayers(t)
	for _, method := range []string{"other_names", "threads_that_end", "many_fibers", "rtp_without_a_drive"} {
		t.Run(method, func(t *testing.T) {
			game := tree{"Data/Map001.rxdata": marshalled(7), "Graphics/Hero.png": picture(t, 1)}
			// With backslashes, the harness does not add a drive.
			rtp := strings.ReplaceAll(tree{"Graphics/Bat.png": picture(t, 2)}.write(t), "/", `\`)
			agrees(t, player.Run{Game: game.write(t), Script: script(t, "windows.rb", method), Settings: settings{"RTP": []string{rtp}}})
		})
	}
}
