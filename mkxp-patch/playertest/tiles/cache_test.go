package tiles

import (
	"bytes"
	"fmt"
	"image"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"
	"kirin/tilesets/grid"
)

// unoptimizedDemo writes the demo game, with further images by their paths.
func unoptimizedDemo(tb testing.TB, images map[string]image.Point) string {
	patchedPlayer(tb)
	dir := tb.TempDir()
	require.NoError(tb, demogame.Write(dir, demogame.Options{TilesetHeight: 16000}))
	for path, size := range images {
		write(tb, filepath.Join(dir, path+".png"), demogame.PNG(demogame.Image(size.X, size.Y)))
	}
	return dir
}

func cacheOf(run player.Run) engine.CacheDir {
	return engine.CacheDir(filepath.Join(run.Home, "cache", "kirin"))
}

// twice requires stock's pictures of a first run, which fills the cache, and of a
// second, which decodes nothing. It returns the second one's report.
func twice(t *testing.T, stock *player.Report, run player.Run) *player.Report {
	t.Helper()
	run.Home = t.TempDir()
	first, second := runIn(t, patchedPlayer(t), run), runIn(t, patchedPlayer(t), run)
	requireSamePictures(t, stock, first)
	requireSamePictures(t, stock, second)
	require.NotEqual(t, "0", first.Notes["images_decoded"])
	require.Equal(t, "0", second.Notes["images_decoded"])
	require.Empty(t, append(kirinLines(first), kirinLines(second)...))
	return second
}

func TestRandomOperationsOnCachedImages(t *testing.T) {
	for name, c := range map[string]struct {
		size   image.Point
		styles string
	}{
		"Graphics/Tilesets/tall":  {image.Pt(256, 9000), "plain columns wild copy"},
		"Graphics/Tilesets/short": {image.Pt(256, 2000), "plain columns wild"},
		"Graphics/Tilesets/odd":   {image.Pt(258, 6256), "plain wild"},
		"sheet":                   {image.Pt(960, 1000), "plain wild"},
		"strip":                   {image.Pt(9600, 96), "plain wild"},
		"panorama":                {image.Pt(640, 8000), "plain wild"},
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			longest := max(c.size.X, c.size.Y)
			if os.Getenv("KIRIN_SKIP_SHUTDOWN") != "" && longest > 4096 && c.size.X != 256 {
				t.Skip("an older stock player cannot show this; TestImagesOverTheLimit has it")
			}
			run := player.Run{
				Game: unoptimizedDemo(t, map[string]image.Point{name: c.size}), Script: script(t, "random.rb"), Settings: settings{"maxTextureSize": 4096},
				Env: append(seeds(), "IMAGE="+name, "STYLES="+c.styles, fmt.Sprint("HEIGHT=", longest)),
			}
			twice(t, runIn(t, stockPlayer(t), run), run)
		})
	}
}

// Stock shows them where they fit in a texture.
func TestImagesOverTheLimit(t *testing.T) {
	for _, size := range []image.Point{{258, 6256}, {9600, 96}, {640, 8000}, {4500, 4200}} {
		t.Run(fmt.Sprint(size.X, "x", size.Y), func(t *testing.T) {
			const name = "Graphics/Tilesets/image"
			run := player.Run{
				Game: unoptimizedDemo(t, map[string]image.Point{name: size}), Script: script(t, "over.rb"),
				Settings: settings{"maxTextureSize": 16384}, Env: []string{"IMAGE=" + name},
			}
			stock := runIn(t, stockPlayer(t), run)
			run.Settings = settings{"maxTextureSize": 4096}
			twice(t, stock, run)
		})
	}
}

func TestAPlainSpriteOverTheLimitLoadsOnlyWhatItShows(t *testing.T) {
	for _, size := range []image.Point{{9600, 96}, {640, 8000}, {4500, 4200}} {
		t.Run(fmt.Sprint(size.X, "x", size.Y), func(t *testing.T) {
			run := player.Run{Game: unoptimizedDemo(t, map[string]image.Point{"image": size}), Script: script(t, "scroll.rb")}
			if run.Settings = (settings{"maxTextureSize": 4096}); os.Getenv("KIRIN_SKIP_SHUTDOWN") != "" {
				run.Settings = settings{"maxTextureSize": 16384} // an older stock player cannot show it otherwise
			}
			stock := runIn(t, stockPlayer(t), run)
			run.Settings = settings{"maxTextureSize": 4096}
			notes := twice(t, stock, run).Notes
			require.Equal(t, []string{"[1, 0]", "0"}, []string{notes["at the corner"], notes["whole loads"]})
		})
	}
}

// Stock is given a short tileset of the same tiles.
func TestTilesetsOfAnySize(t *testing.T) {
	for _, size := range []image.Point{{258, 6256}, {512, 70016}, {128, 9000}, {521, 1000}} {
		t.Run(fmt.Sprint(size.X, "x", size.Y), func(t *testing.T) {
			const count = 160
			long, short := demogame.Image(size.X, size.Y), image.NewNRGBA(image.Rect(0, 0, tilesets.Width, count/8*32))
			random, layout := rand.New(rand.NewPCG(1, 2)), grid.Size{Width: tilesets.Width}
			var longIDs, shortIDs []int32
			for i := range count {
				tile := size.Y/32*8 - 1 - random.IntN(size.Y/32*8/(1+i%2*20))
				to := layout.Bounds(i)
				draw.Draw((*image.RGBA)(short), to, (*image.RGBA)(long), layout.Bounds(tile).Min, draw.Src)
				if layout.Bounds(tile).In(long.Rect) {
					longIDs, shortIDs = append(longIDs, tilesets.TileID(tile)), append(shortIDs, tilesets.TileID(i))
				}
			}
			showing := func(m image.Image, ids []int32) player.Run {
				run := player.Run{Game: t.TempDir(), Settings: settings{"maxTextureSize": 4096}}
				write(t, filepath.Join(run.Game, demogame.TilesetPath), demogame.PNG(m))
				run.Script = script(t, "") + fmt.Sprintf(`Probe.run { show_tiles("tiles", Bitmap.new(TILESET), %%w%v.map(&:to_i)) }`, ids)
				return run
			}
			twice(t, runIn(t, stockPlayer(t), showing(short, shortIDs)), showing(long, longIDs))
		})
	}
}

func TestEachFrameOfASheetIsReadOnce(t *testing.T) {
	for _, rows := range []int{10, 30} {
		run := player.Run{
			Game: unoptimizedDemo(t, map[string]image.Point{"image": {960, 192 * rows}}), Script: script(t, "frames.rb"),
			Settings: settings{"maxTextureSize": 16384},
		}
		stock := runIn(t, stockPlayer(t), run)
		run.Settings = settings{"maxTextureSize": 4096}
		report := twice(t, stock, run)
		require.Equal(t, fmt.Sprintf("[%d, 0, %d]", 5*rows, 5*rows*36), report.Notes["stepping"])
		require.Less(t, len(report.Notes["cutouts"]), 4)
		require.NotEqual(t, fmt.Sprint(5*rows+200), report.Notes["cutouts"], "scrolling must end in the whole image")
	}
}

func TestClonesThatAreDrawnIntoEndInOneTexture(t *testing.T) {
	run := player.Run{Game: unoptimizedDemo(t, map[string]image.Point{"sheet": {960, 960}}), Script: `Probe.run do
  sheet = Bitmap.new("sheet")
  10.times { |n| Probe.picture("hue #{n}", sheet.clone.tap { |copy| copy.hue_change(30 * (n + 1)) }) }
end`}
	require.Equal(t, "2", twice(t, runIn(t, stockPlayer(t), run), run).Notes["whole_loads"])
}

func TestOnlyATilesetDeniesBeingMega(t *testing.T) {
	dir := unoptimizedDemo(t, map[string]image.Point{
		"strip": {9600, 96}, "sheet": {960, 960}, "narrow": {256, 5000}, "Graphics/Tilesets/wide": {512, 12000},
	})
	run := player.Run{Game: dir, Script: script(t, "mega.rb"), Settings: settings{"maxTextureSize": 16384}}
	stock := runIn(t, stockPlayer(t), run)
	run.Settings = settings{"maxTextureSize": 4096}
	report := twice(t, stock, run)
	require.Equal(t, []string{"[true, false, true]", "false", "0"}, []string{report.Notes["others"], report.Notes["tileset"], report.Notes["whole_loads"]})
}

func TestEveryFormatHasThePlayersPixels(t *testing.T) {
	source := demogame.Image(256, tall)
	paletted := image.NewPaletted(source.Rect, palette.Plan9)
	draw.Draw(paletted, source.Rect, source, image.Point{}, draw.Src)
	grey := image.NewGray(source.Rect)
	draw.Draw(grey, source.Rect, source, image.Point{}, draw.Src)
	for name, encode := range map[string]func(io.Writer) error{
		"JPEG":         func(w io.Writer) error { return jpeg.Encode(w, source, nil) },
		"grey JPEG":    func(w io.Writer) error { return jpeg.Encode(w, grey, nil) },
		"BMP":          func(w io.Writer) error { return bmp.Encode(w, source) },
		"paletted BMP": func(w io.Writer) error { return bmp.Encode(w, paletted) },
		"TIFF":         func(w io.Writer) error { return tiff.Encode(w, source, nil) },
		"GIF":          func(w io.Writer) error { return gif.Encode(w, paletted, nil) },
		"paletted PNG": func(w io.Writer) error { _, err := w.Write(demogame.PNG(paletted)); return err },
	} {
		t.Run(name, func(t *testing.T) {
			if name == "TIFF" {
				testenv.NotForWindowsPlayers(t, "its SDL_image is built without TIFF")
			}
			var file bytes.Buffer
			require.NoError(t, encode(&file))
			run := player.Run{Game: unoptimizedDemo(t, nil), Script: script(t, "show.rb"), Settings: settings{"maxTextureSize": 16384}}
			write(t, filepath.Join(run.Game, demogame.TilesetPath), file.Bytes())
			stock := runIn(t, stockPlayer(t), run)
			run.Settings = settings{"maxTextureSize": 4096}
			twice(t, stock, run)
		})
	}
}

func TestWhatIsNotCached(t *testing.T) {
	frame := image.NewPaletted(image.Rect(0, 0, 900, 900), palette.Plan9)
	var animated bytes.Buffer
	require.NoError(t, gif.EncodeAll(&animated, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{5, 5}}))
	whole := demogame.PNG(demogame.Image(900, 900))
	run := player.Run{Game: unoptimizedDemo(t, map[string]image.Point{"small": {600, 600}}), Script: `Probe.run do
  Probe.picture("small", Bitmap.new("small"))
  Probe.note("frames", Bitmap.new("animated").frame_count)
  ["cut", "small and cut"].each do |name|
    Bitmap.new(name)
  rescue SDLError => e
    Probe.note(name, e.inspect)
  end
end`}
	write(t, filepath.Join(run.Game, "animated.gif"), animated.Bytes())
	write(t, filepath.Join(run.Game, "cut.png"), whole[:len(whole)/2])
	write(t, filepath.Join(run.Game, "small and cut.png"), demogame.PNG(demogame.Image(90, 90))[:200])
	stock, patched := runIn(t, stockPlayer(t), run), both(t, run)
	require.Equal(t, []string{"2", "0"}, []string{patched.Notes["frames"], patched.Notes["images_decoded"]})
	for _, name := range []string{"cut", "small and cut"} {
		require.Contains(t, patched.Notes[name], "Error loading image")
		require.Equal(t, stock.Notes[name], patched.Notes[name])
	}
}

func TestAGameInA7z(t *testing.T) {
	packed, dir := unoptimizedDemo(t, nil), t.TempDir()
	testenv.Run(t, packed, "7z", "a", filepath.Join(dir, "game.7z"), "Graphics", "Data")
	for _, pathCache := range []bool{true, false} {
		run := player.Run{Game: dir, Script: script(t, "show.rb"), Settings: settings{"RTP": []string{filepath.Join(dir, "game.7z")}, "pathCache": pathCache}}
		twice(t, runIn(t, stockPlayer(t), run), run)
	}
}

func TestTheCachesSettings(t *testing.T) {
	run := player.Run{Game: unoptimizedDemo(t, nil), Script: script(t, "show.rb")}
	for name, c := range map[string]struct {
		settings settings
		decoded  bool
		kept     int
	}{
		"default":   {nil, true, 1},
		"off":       {settings{"kirinCache": false}, false, 0},
		"too small": {settings{"kirinCacheSize": 0.01}, true, 0},
	} {
		run.Home, run.Settings = t.TempDir(), c.settings
		require.Equal(t, c.decoded, both(t, run).Notes["images_decoded"] != "0", name)
		require.Equal(t, c.kept, cacheOf(run).Usage().Images, name)
	}
}

func TestACacheThatIsSpoiledDuringPlay(t *testing.T) {
	dir := unoptimizedDemo(t, nil)
	for _, env := range [][]string{{"SPOIL=remove"}, {"SPOIL=cut"}, {"SPOIL=overwrite"}, {"SPOIL=cut", "READ=1"}} {
		run := player.Run{Game: dir, Script: script(t, "show.rb"), Home: t.TempDir(), Env: env}
		runIn(t, patchedPlayer(t), run)
		require.Equal(t, 1, cacheOf(run).Usage().Images)

		run.Script = script(t, "spoil.rb")
		patched := runIn(t, patchedPlayer(t), run)
		requireSamePictures(t, runIn(t, stockPlayer(t), run), patched)
		// On Windows an open image has its tiles in memory.
		require.Equal(t, env[0] != "SPOIL=remove" && !testenv.WindowsPlayers(), patched.Notes["images_decoded"] == "1", "%v", env)
	}
}
