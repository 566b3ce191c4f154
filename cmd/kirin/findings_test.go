package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/demogame/rxdata"
	"kirin/internal/dev/testarchive"
	"kirin/tilesets"
)

// addTileset gives the demo game a fifth map, on a blank tileset.
func addTileset(t *testing.T, width, height int) {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	write(t, "game/Graphics/Tilesets/Other.png", file.Bytes())
	write(t, "game/Data/Tilesets.rxdata", rxdata.Dump(rxdata.Tilesets(1, "Meadow", "Other")))
	write(t, "game/Data/Map005.rxdata", rxdata.Dump(rxdata.Map(2, 1, 1, []int16{400, 0, 0})))
}

func TestTheSummaryCountsTilesetsThatStillLoadWhole(t *testing.T) {
	for size, want := range map[image.Point]string{
		{256, 2048}:  "up to 4.0 MiB for a map's tileset before, up to 2.0 MiB after",
		{258, 16000}: "up to 15.7 MiB for a map's tileset before, up to 15.7 MiB after",
	} {
		writeDemo(t)
		addTileset(t, size.X, size.Y)
		stdout, _ := kirin(t, exitDone, "optimize", "game")
		assert.Contains(t, stdout, want)
	}
}

func TestEachFindingHasItsCauseAndItsRemedy(t *testing.T) {
	const rerun = "run kirin optimize"
	optimized := func(change func(*testing.T)) func(*testing.T) {
		return func(t *testing.T) {
			change(t)
			kirin(t, exitDone, "optimize", "game")
		}
	}
	for _, c := range []struct {
		change              func(*testing.T)
		file, cause, remedy string
	}{
		{func(t *testing.T) { addTileset(t, 256, 128) }, tilesets.IndexPath, "a map or a tileset has changed", rerun},
		{func(t *testing.T) {
			stored, _ := filepath.Glob("game/" + tilesets.Dir + "/*.kal4")
			require.NoError(t, os.Remove(stored[0]))
		}, tilesets.IndexPath, ".kal4: file does not exist", rerun},
		{func(t *testing.T) { write(t, "game/Game.ini", []byte("[Game]\r\nRTP1=\r\nrtp2 = Standard\r\n")) },
			"Game.ini", `the RTP "Standard"`, "RTP in mkxp.json, or clear RTP2"},
		{func(t *testing.T) {
			write(t, "game/Game.rgssad", testarchive.RGSSAD(1, testarchive.File{Name: "Audio/H\xe9ros.ogg"}))
		}, "Audio/H\ufffdros.ogg", "not UTF-8", "rename"},
		{optimized(func(t *testing.T) { addTileset(t, 258, 5000) }), "Graphics/Tilesets/Other.png", "258 pixels wide", "pad it to 256"},
		{optimized(func(t *testing.T) { addTileset(t, 256, 32) }), "Data/Map005.rxdata", "past the end", "paint over"},
		{optimized(func(t *testing.T) { write(t, "game/Data/Map001.rxdata", nil) }), "Data/Map001.rxdata", "", "backup"},
		{optimized(func(t *testing.T) { require.NoError(t, os.Remove("game/"+demogame.TilesetPath)) }),
			"Graphics/Tilesets/Meadow", "no such image", "add the image"},
		{optimized(func(t *testing.T) { require.NoError(t, os.Truncate("game/"+demogame.TilesetPath, 2000)) }),
			demogame.TilesetPath, "too tall", "save it again"},
	} {
		t.Run(c.file, func(t *testing.T) {
			writeDemo(t)
			kirin(t, exitDone, "optimize", "game")
			stdout, _ := kirin(t, exitDone, "inspect", "game")
			require.Contains(t, stdout, "Nothing to fix")

			c.change(t)
			var inspection struct{ Findings []engine.Finding }
			kirinJSON(t, &inspection, "inspect", "game")
			require.NotEmpty(t, inspection.Findings)
			found := inspection.Findings[0]
			assert.Equal(t, c.file, found.File)
			assert.Contains(t, found.Cause, c.cause)
			assert.Contains(t, found.Remedy, c.remedy)
			stdout, _ = kirin(t, exitDone, "inspect", "game")
			assert.Contains(t, stdout, "Remedy: "+found.Remedy)
		})
	}
}

func TestAMountedRTPIsNoFinding(t *testing.T) {
	writeDemo(t)
	write(t, "game/Game.ini", []byte("[Game]\nRTP1=Standard\n"))
	kirin(t, exitDone, "optimize", "game")
	stdout, _ := kirin(t, exitDone, "inspect", "game", "--rtp", t.TempDir())
	assert.Contains(t, stdout, "Nothing to fix")
}
