package tiles

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets/grid"
	"kirin/tilesets/picture"
)

// imagesOf returns up to most of a game's PNG images whose size suits, evenly spread.
func imagesOf(tb testing.TB, game string, most int, suits func(width, height int) bool) (names []string) {
	files := os.DirFS(game)
	require.NoError(tb, fs.WalkDir(files, "Graphics", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".png") {
			file, err := files.Open(path)
			require.NoError(tb, err)
			defer file.Close()
			if h, err := picture.ReadHeader(file); err == nil && suits(h.Width, h.Height) {
				names = append(names, path)
			}
		}
		return err
	}))
	require.NotEmpty(tb, names)
	var spread []string
	for chunk := range slices.Chunk(names, (len(names)+most-1)/most) {
		spread = append(spread, chunk[0])
	}
	return spread
}

// timeLoads times the showing of images, one by one.
func timeLoads(b *testing.B, game string, names []string, env ...string) {
	list := filepath.Join(b.TempDir(), "list")
	write(b, list, []byte(strings.Join(names, "\n")))
	run := player.Run{Game: game, Script: script(b, "load.rb"), Settings: settings{"maxTextureSize": 4096}, Env: append(env, "LIST="+list)}
	best := timeCaching(b, run, map[string]string{"ms": "ms", "MiB": "MiB", "new-ms": "new-ms", "frame-ms": "frame-ms"})
	for _, who := range []string{"", "first-", "stock-"} {
		b.ReportMetric(best.mean(who+"ms")-best.mean(who+"frame-ms"), who+"load-ms")
	}
}

func BenchmarkImages(b *testing.B) {
	patchedPlayer(b)
	whole := testenv.Path(b, "KIRIN_WHOLE_GAMES")
	god := filepath.Join(whole, "god")
	between := func(least, most int) func(width, height int) bool {
		return func(width, height int) bool {
			return width*height >= least && width*height < most && max(width, height) <= 4096 && width != 256
		}
	}
	for _, c := range []struct {
		name, game string
		suits      func(width, height int) bool
	}{
		{"small", god, between(0, 400_000)},
		{"medium", god, between(400_000, 1<<20)},
		{"large", god, between(1<<20, 1<<30)},
		{"strips", filepath.Join(whole, "burning-scales"), func(width, _ int) bool { return width > 4096 }},
	} {
		b.Run(c.name, func(b *testing.B) { timeLoads(b, c.game, imagesOf(b, c.game, 40, c.suits)) })
	}
	b.Run("small-again", func(b *testing.B) { timeLoads(b, god, imagesOf(b, god, 40, between(0, 400_000)), "AGAIN=1") })

	// The sheet is god's own, one below another.
	sheet, top := image.NewNRGBA(image.Rect(0, 0, 960, 16512)), 0
	for _, name := range imagesOf(b, god, 40, func(width, _ int) bool { return width == 960 }) {
		part, err := picture.ReadFile(os.DirFS(god), name)
		require.NoError(b, err)
		part.Rect = part.Rect.Add(image.Pt(0, top))
		grid.Copy(sheet, part)
		top = part.Rect.Max.Y
	}
	require.Greater(b, top, sheet.Rect.Dy())
	dir := b.TempDir()
	write(b, filepath.Join(dir, "sheet.png"), demogame.PNG(sheet))
	b.Run("cell", func(b *testing.B) { timeLoads(b, dir, []string{"sheet"}, "CELL=1") })
}
