package files

import (
	"bytes"
	"compress/zlib"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame/rxdata"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

func anywhereRun(t *testing.T, method string, game tree) player.Run {
	outside := tree{
		"Far.png": picture(t, 2), "Broken.png": []byte("text"), "Broken.xcf": picture(t, 3), "N.rxdata": marshalled(8), "Door.wav": wave(),
	}
	return player.Run{Game: game.write(t), Script: script(t, "anywhere.rb", method), Env: []string{"OUTSIDE=" + outside.write(t)}}
}

func TestPathsInsideAndOutside(t *testing.T) {
	game := tree{
		"Graphics/Hero.png": picture(t, 1), "Data/N.rxdata": marshalled(7), "Audio/Door.wav": wave(),
		"Game.rgssad": tree{"Graphics/Packed.png": picture(t, 5)}.packed(),
	}
	for _, method := range []string{"absolute_inside", "outside"} {
		t.Run(method, func(t *testing.T) { assert.NotContains(t, passes(t, anywhereRun(t, method, game)).Log, undecoded) })
	}
}

func TestNamesInOldEncodings(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "its names on disk are all Unicode")
	game := tree{
		"Graphics/H\xe9ros.png": picture(t, 1), "Graphics/Empty/.png": picture(t, 3), "Graphics/\x94\\.png": picture(t, 4),
		"Game.rgssad": tree{"Graphics/\x95/.png": picture(t, 2)}.packed(), // an archive takes that byte for a separator
	}
	bothPass(t, func() player.Run { return anywhereRun(t, "legacy_names", game) })
	passes(t, anywhereRun(t, "loose_shift_jis", game))
}

func TestStartFilesInAnyCase(t *testing.T) {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write([]byte(script(t, "faults.rb", `expect("its title", "Odd") { System.game_title }`)))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	scripts := tree{"Data/Scripts.rxdata": rxdata.Dump([]any{[]any{1, "Main", packed.String()}})}
	for _, names := range [][2]string{{"game.ini", "Game.rgssad"}, {"Game.ini", "Game.RGSSAD"}, {"GAME.INI", "game.rgssad"}} {
		t.Run(names[0]+" "+names[1], func(t *testing.T) {
			game := tree{
				names[0]: []byte("[Game]\r\nScripts=Data\\Scripts.rxdata\r\nTitle=Odd\r\n"),
				names[1]: scripts.packed(),
			}
			passes(t, player.Run{Game: game.write(t), Preload: true})
		})
	}
}

// Such a game starts in a stock player, and has its saves in a folder named after no title.
func TestACustomScriptKeepsItsSaveFolder(t *testing.T) {
	want, got := playBoth(t, player.Run{
		Game: tree{"game.ini": []byte("[Game]\nTitle=Odd\n")}.write(t), Home: t.TempDir(),
		Script: script(t, "faults.rb", `Probe.note("saves", System.data_directory)`),
	})
	require.NotEmpty(t, want.Notes["saves"])
	assert.Equal(t, want.Notes["saves"], got.Notes["saves"])
}
