package tiles

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testarchive"
	"kirin/tilesets"
	"kirin/tilesets/picture"

	"github.com/stretchr/testify/require"
)

const tall = 8192

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, data, 0o666))
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

// inverted returns the game's tileset with other colours.
func inverted(t *testing.T, dir string) []byte {
	img, err := picture.Decode(read(t, filepath.Join(dir, demogame.TilesetPath)))
	require.NoError(t, err)
	for i := 0; i < len(img.Pix); i += 4 {
		img.Pix[i] ^= 0xff
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	return file.Bytes()
}

// outputs returns the paths of index.kgi, the whole tileset's file and map 1's variant.
func outputs(t *testing.T, dir string) (index, whole, variant string) {
	x, err := tilesets.Open(os.DirFS(dir))
	require.NoError(t, err)
	folder := filepath.Join(dir, tilesets.Dir)
	return filepath.Join(dir, tilesets.IndexPath),
		filepath.Join(folder, x.Map(1).Tileset.FileName()), filepath.Join(folder, x.Map(1).FileName())
}

func kirinLines(report *player.Report) (lines []string) {
	for line := range strings.Lines(report.Log) {
		if strings.HasPrefix(line, "Kirin:") {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestWhatCannotBeTrustedGivesOneLineAndTheRightPicture(t *testing.T) {
	spoil := func(t *testing.T, path string, from int) {
		data := read(t, path)
		for i := len(data) * from / 100; i < len(data); i++ {
			data[i] ^= 0x55
		}
		write(t, path, data)
	}
	for name, c := range map[string]struct {
		change func(t *testing.T, dir, index, whole, variant string)
		says   string
		opened string // of the two loads; damage found while drawing spares the first
	}{
		"edited image": {func(t *testing.T, dir, _, _, _ string) {
			write(t, filepath.Join(dir, demogame.TilesetPath), inverted(t, dir))
		}, "Meadow.png: changed since it was optimized", "0"},
		"patched image": {func(t *testing.T, dir, _, _, _ string) {
			write(t, filepath.Join(dir, "patch", demogame.TilesetPath), inverted(t, dir))
			write(t, filepath.Join(dir, "mkxp.json"), []byte(`{"patches": ["patch"]}`))
		}, "Meadow.png: changed since it was optimized", "0"},
		"damaged index":   {func(t *testing.T, _, index, _, _ string) { spoil(t, index, 50) }, "index.kgi: damaged", "0"},
		"foreign index":   {func(t *testing.T, _, index, _, _ string) { write(t, index, []byte("KGI1 of another program")) }, "index.kgi: not written by", "0"},
		"missing tiles":   {func(t *testing.T, _, _, whole, _ string) { require.NoError(t, os.Remove(whole)) }, ".kal4", "0"},
		"damaged tiles":   {func(t *testing.T, _, _, whole, _ string) { spoil(t, whole, 25) }, ".kal4: ", "1"},
		"missing variant": {func(t *testing.T, _, _, _, variant string) { require.NoError(t, os.Remove(variant)) }, ".kal4", "1"},
		"damaged variant": {func(t *testing.T, _, _, _, variant string) { spoil(t, variant, 90) }, ".kal4: ", "1"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := demo(t, tall, tilesets.Exact)
			index, whole, variant := outputs(t, dir)
			c.change(t, dir, index, whole, variant)
			report := both(t, player.Run{Game: dir, Script: script(t, "show.rb")})
			lines := kirinLines(report)
			require.Len(t, lines, 1)
			require.Contains(t, lines[0], c.says)
			require.Equal(t, c.opened, report.Notes["tilesets_opened"])
		})
	}
}

func TestWhatStaysOptimized(t *testing.T) {
	pack := func(name string, archive func(...testarchive.File) []byte, config string) func(*testing.T, string) {
		return func(t *testing.T, dir string) {
			data := archive(testarchive.FromFolder(t, dir)...)
			require.NoError(t, os.RemoveAll(filepath.Join(dir, "Graphics")))
			require.NoError(t, os.RemoveAll(filepath.Join(dir, "Data")))
			write(t, filepath.Join(dir, name), data)
			write(t, filepath.Join(dir, "mkxp.json"), []byte(config))
		}
	}
	for name, change := range map[string]func(t *testing.T, dir string){
		"copied, with new times": func(t *testing.T, dir string) {
			require.NoError(t, os.Chtimes(filepath.Join(dir, demogame.TilesetPath), time.Time{}, time.Unix(1e9, 0)))
		},
		"edited map": func(t *testing.T, dir string) {
			write(t, filepath.Join(dir, "Data/Map001.rxdata"), read(t, filepath.Join(dir, "Data/Map003.rxdata")))
		},
		"path cache off": func(t *testing.T, dir string) {
			write(t, filepath.Join(dir, "mkxp.json"), []byte(`{"pathCache": false}`))
		},
		"hires, with no replacement": func(t *testing.T, dir string) {
			write(t, filepath.Join(dir, "mkxp.json"), []byte(`{"enableHires": true, "textureScalingFactor": 2, "framebufferScalingFactor": 2}`))
		},
		"in Game.rgssad": pack("Game.rgssad", func(f ...testarchive.File) []byte { return testarchive.RGSSAD(1, f...) }, "{}"),
		"in a zip":       pack("game.zip", func(f ...testarchive.File) []byte { return testarchive.Zip(8, f...) }, `{"RTP": ["game.zip"]}`),
	} {
		t.Run(name, func(t *testing.T) {
			dir := demo(t, tall, tilesets.Exact)
			change(t, dir)
			report := both(t, player.Run{Game: dir, Script: script(t, "show.rb")})
			require.Empty(t, kirinLines(report))
			require.Equal(t, "2", report.Notes["tilesets_opened"])
		})
	}
}

// A Bitmap keeps the picture that it was loaded with; the next one has the new.
func TestImageReplacedDuringPlay(t *testing.T) {
	var reports []*player.Report
	for _, executable := range []string{stockPlayer(t), patchedPlayer(t)} {
		dir := demo(t, tall, tilesets.Exact)
		write(t, filepath.Join(dir, "new.png"), inverted(t, dir))
		reports = append(reports, runIn(t, executable, player.Run{Game: dir, Script: script(t, "show.rb"), Env: []string{
			fmt.Sprintf("BETWEEN=File.rename('new.png', %q)", demogame.TilesetPath),
			"AFTER=first.fill_rect(0, 0, 9, 9, Color.new(1, 2, 3)); show_tiles('drawn into', first)",
		}}))
	}
	requireSamePictures(t, reports[0], reports[1])
	require.Equal(t, "1", reports[1].Notes["tilesets_opened"])
}

func TestHiresReplacementTakesTheNormalPath(t *testing.T) {
	dir := demo(t, tall, tilesets.Exact)
	write(t, filepath.Join(dir, "Hires", demogame.TilesetPath), inverted(t, dir))
	report := both(t, player.Run{Game: dir, Script: script(t, "show.rb"), Settings: settings{"enableHires": true}})
	require.Contains(t, report.Notes["fallback causes"], "Hires")
}

func TestSwitches(t *testing.T) {
	dir := demo(t, tall, tilesets.Exact)
	for _, run := range []player.Run{{Settings: settings{"kirin": false}}, {Env: []string{"KIRIN_DISABLE=1"}}} {
		run.Game, run.Script = dir, script(t, "show.rb")
		report := both(t, run)
		require.Equal(t, "0", report.Notes["tilesets_opened"])
		require.Contains(t, report.Log, "Loading path cache")
	}
}
