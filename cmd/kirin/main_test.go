package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/engine/gpu"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testtree"
	"kirin/tilesets"
	"kirin/tilesets/astc"
)

// kirin runs a command, which must end with the given status.
func kirin(tb testing.TB, status int, args ...string) (stdout, stderr string) {
	tb.Helper()
	var out, errs bytes.Buffer
	require.Equal(tb, status, run(args, &out, &errs), "kirin %v\n%s%s", args, &out, &errs)
	return out.String(), errs.String()
}

func kirinJSON(tb testing.TB, result any, args ...string) {
	tb.Helper()
	stdout, _ := kirin(tb, exitDone, append(args, "--json")...)
	require.NoError(tb, json.Unmarshal([]byte(stdout), result))
}

// enterEmptyFolder makes a new folder the working directory, and another the user's cache.
func enterEmptyFolder(tb testing.TB) {
	cache := tb.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		tb.Setenv(variable, cache)
	}
	tb.Chdir(tb.TempDir())
}

// writeDemo puts the demo game in the folder "game".
func writeDemo(tb testing.TB) {
	enterEmptyFolder(tb)
	require.NoError(tb, demogame.Write("game", demogame.Options{TilesetHeight: 4128}))
}

func readPNG(tb testing.TB, path string) *image.NRGBA {
	file, err := os.ReadFile(path)
	require.NoError(tb, err)
	m, err := png.Decode(bytes.NewReader(file))
	require.NoError(tb, err)
	return m.(*image.NRGBA)
}

func TestFromOptimizeToClean(t *testing.T) {
	writeDemo(t)
	_, stderr := kirin(t, exitFailed, "verify", "game")
	assert.Contains(t, stderr, "not optimized")

	stdout, stderr := kirin(t, exitDone, "optimize", "game")
	assert.Contains(t, stdout, "Optimized 4 of 4 maps")
	assert.Contains(t, stdout, "Memory: up to 4.0 MiB")
	assert.Empty(t, stderr, "a pipe gets no progress bar")
	kirin(t, exitDone, "verify", "game")

	var inspection struct {
		Maps []struct {
			ID      int
			Tiles   []int
			Variant string
		}
	}
	var atlas struct {
		Slots         map[int]int
		Variant, File string
	}
	kirinJSON(t, &inspection, "inspect", "game")
	kirinJSON(t, &atlas, "atlas", "--map", "002", "game", "--out", "atlas.png")
	assert.Equal(t, inspection.Maps[1].Variant, atlas.Variant)
	require.Len(t, atlas.Slots, len(inspection.Maps[1].Tiles))
	saved, original := readPNG(t, "atlas.png"), readPNG(t, "game/"+demogame.TilesetPath)
	for _, id := range inspection.Maps[1].Tiles {
		slot, tile := atlas.Slots[id], id-384
		for y := range 32 {
			require.Equal(t, original.Pix[original.PixOffset(tile%8*32, tile/8*32+y):][:128],
				saved.Pix[saved.PixOffset(slot%8*32, slot/8*32+y):][:128])
		}
	}

	require.NoError(t, os.Truncate("game/"+atlas.File, 100))
	stdout, _ = kirin(t, exitFailed, "verify", "game")
	assert.Equal(t, atlas.File+": damaged: wrong length\n", stdout)

	stdout, _ = kirin(t, exitDone, "clean", "game")
	assert.Equal(t, "Removed 7 files.\n", stdout)
	assert.NoDirExists(t, "game/"+tilesets.Dir)
}

func TestSkippedFilesAreNamedAsText(t *testing.T) {
	writeDemo(t)
	require.NoError(t, os.WriteFile("game/Data/Map003.rxdata", []byte("\x04\x08o:\x0a\x1b[2J\xff\x00"), 0o644))
	_, stderr := kirin(t, exitDone, "optimize", "game")
	assert.Equal(t, `kirin: skipped Data/Map003.rxdata: holds \x1b[2J\xff, not a map`+"\n", stderr)
}

func TestASTCStatesItsQuality(t *testing.T) {
	writeDemo(t)
	stdout, _ := kirin(t, exitDone, "optimize", "game", "--encoding", "astc")
	assert.Regexp(t, `Meadow.png \(PSNR \d\d\.\d\d dB, worst error \d+ of 255\)`, stdout)

	stdout, _ = kirin(t, exitDone, "astc", "game/"+demogame.TilesetPath, "out.astc", "--quality")
	assert.Contains(t, stdout, "PSNR")
	blocks, err := astc.Encode(t.Context(), readPNG(t, "game/"+demogame.TilesetPath).Pix, 256, 4128)
	require.NoError(t, err)
	file, err := os.ReadFile("out.astc")
	require.NoError(t, err)
	assert.True(t, bytes.Equal(append([]byte("\x13\xab\xa1\x5c\x04\x04\x01\x00\x01\x00\x20\x10\x00\x01\x00\x00"), blocks...), file))

	_, stderr := kirin(t, exitFailed, "astc", "out.astc", "./out.astc")
	assert.Contains(t, stderr, "both the input and the output")
}

func TestASTCNamesItsInputAsGiven(t *testing.T) {
	writeDemo(t)
	for in, cause := range map[string]string{"game/absent.png": "open ", "game/": "not a regular file", "game/Game.ini": "not a PNG"} {
		_, stderr := kirin(t, exitFailed, "astc", in, "out.astc")
		assert.Contains(t, stderr, in+":")
		assert.Contains(t, stderr, cause)
	}
}

func TestNoOutputReplacesArt(t *testing.T) {
	writeDemo(t)
	require.NoError(t, os.CopyFS("rtp", os.DirFS("game")))
	kirin(t, exitDone, "optimize", "game")
	for range 2 { // our own pictures may be replaced
		kirin(t, exitDone, "atlas", "game", "--map", "1", "--out", "Meadow.png")
	}
	for _, mount := range []string{"game/", "rtp/"} {
		tileset := mount + demogame.TilesetPath
		before := readPNG(t, tileset)
		for _, line := range []string{"inspect game --rtp rtp --tileset Meadow --out", "atlas game --rtp rtp --map 1 --out", "astc Meadow.png"} {
			_, stderr := kirin(t, exitFailed, append(strings.Fields(line), tileset)...)
			assert.Contains(t, stderr, tileset+" is ", line)
			assert.True(t, bytes.Equal(before.Pix, readPNG(t, tileset).Pix), line)
		}
	}
}

func TestVerifyOnTheGPU(t *testing.T) {
	writeDemo(t)
	device, err := gpu.Open()
	if errors.Is(err, gpu.ErrNotBuilt) {
		_, stderr := kirin(t, exitFailed, "verify", "game", "--gpu")
		assert.Contains(t, stderr, "-tags gl")
		return
	}
	require.NoError(t, err)
	require.NoError(t, device.Close())
	for _, encoding := range []string{"exact", "astc"} {
		kirin(t, exitDone, "optimize", "game", "--encoding", encoding)
		stdout, _ := kirin(t, exitDone, "verify", "game", "--gpu")
		assert.Contains(t, stdout, "GL_MAX_TEXTURE_SIZE")
		assert.Contains(t, stdout, "4 of 4 variants")
	}
}

func TestInspectTellsWhatToFix(t *testing.T) {
	writeDemo(t)
	stdout, _ := kirin(t, exitDone, "inspect", "game")
	assert.Contains(t, stdout, "Meadow.png: too tall for a GPU whose limit is 4096")
	kirin(t, exitDone, "inspect", "game", "--tileset", "meadow", "--out", "usage.png")
	assert.Equal(t, image.Rect(0, 0, 256, 4128), readPNG(t, "usage.png").Rect)
	assert.NoDirExists(t, "game/"+tilesets.Dir)

	_, stderr := kirin(t, exitFailed, "inspect", ".")
	assert.Equal(t, `kirin: .: not an RPG Maker XP game, but its subfolder "game" is one`+"\n", stderr)
}

func TestResolveAndList(t *testing.T) {
	enterEmptyFolder(t)
	testtree.Touch(t, ".", "game/Graphics/spider.png", "game/Graphics/Title.png", "game/Graphics/Fogs/a.png",
		"rtp/graphics/Spider.png", "rtp/graphics/Bat.png", "a,patch/GRAPHICS/title.jpg")
	stdout, stderr := kirin(t, exitFailed, "resolve", "--patch", "a,patch", "game", "--rtp", "rtp",
		"graphics/SPIDER", "nothing", `Graphics\bat`, "Graphics/Title")
	assert.Equal(t, "Graphics/spider.png\n\ngraphics/Bat.png\nGRAPHICS/title.jpg\n", stdout)
	assert.Equal(t, "kirin: nothing: not found\n", stderr)

	stdout, _ = kirin(t, exitDone, "ls", "game", "graphics", "--rtp", "rtp", "-F")
	assert.Equal(t, "Bat.png\nFogs/\nTitle.png\nspider.png\n", stdout)
	stdout, _ = kirin(t, exitDone, "ls", "game")
	assert.Equal(t, "Graphics\n", stdout)
	require.NoError(t, os.WriteFile("game/Graphics/Title.png", make([]byte, 1234), 0o644))
	for _, name := range []string{"Title.png", "spider.png"} {
		require.NoError(t, os.Chtimes("game/Graphics/"+name, time.Time{}, time.Date(2020, 1, 2, 3, 4, 6, 0, time.Local)))
	}
	stdout, _ = kirin(t, exitDone, "ls", "game", "graphics", "-lF")
	assert.Equal(t, "         -  -                    Fogs/\n      1234  2020-01-02 03:04:06  Title.png\n"+
		"         0  2020-01-02 03:04:06  spider.png\n", stdout)
	kirin(t, exitFailed, "ls", "game", "Audio")
	kirin(t, exitFailed, "ls", "no-such-game")

	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	assert.DirExists(t, filepath.Join(cache, "kirin"))
}

func TestCacheShowsAndClears(t *testing.T) {
	writeDemo(t)
	kirin(t, exitDone, "ls", "game")
	game, err := engine.Open(engine.Options{Dir: "game", CacheDir: engine.UserCacheDir()})
	require.NoError(t, err)
	_, err = game.OpenImage(engine.ImageFile{Data: demogame.PNG(demogame.Image(100, 1)), TextureLimit: 64})
	require.NoError(t, errors.Join(err, game.Close()))
	stray := filepath.Join(engine.UserCacheDir(), "notes.txt")
	require.NoError(t, os.WriteFile(stray, nil, 0o600))

	stdout, _ := kirin(t, exitDone, "cache")
	assert.Regexp(t, `kirin holds 1 image \(1 KiB\) and 1 index file \(\d+ KiB\)\.\n$`, stdout)
	stdout, _ = kirin(t, exitDone, "cache", "--clear")
	assert.Contains(t, stdout, "no longer holds 1 image")
	var usage engine.CacheUsage
	kirinJSON(t, &usage, "cache")
	assert.Equal(t, engine.CacheUsage{Folder: engine.UserCacheDir()}, usage)
	assert.FileExists(t, stray)
}

func TestWrongUsage(t *testing.T) {
	for _, line := range []string{"", "optimise game", "optimize", "optimize a b", "optimize a --encoding dxt", "optimize a --fast",
		"atlas a --map 1", "atlas a --map one --out f", "inspect a --out f", "resolve a", "ls a b c", "astc a"} {
		stdout, stderr := kirin(t, exitUsage, strings.Fields(line)...)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, "--help", line)
	}
}

func TestHelpAndVersion(t *testing.T) {
	for _, command := range strings.Fields("optimize verify inspect atlas clean resolve ls astc") {
		stdout, _ := kirin(t, exitDone, command, "--help")
		assert.Contains(t, stdout, "Examples:\n  kirin "+command)
	}
	stdout, _ := kirin(t, exitDone, "--version")
	assert.Regexp(t, `^kirin version \S+\n$`, stdout)
}

type fullDevice struct{}

func (fullDevice) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostResultsFailTheCommand(t *testing.T) {
	writeDemo(t)
	var stderr bytes.Buffer
	assert.Equal(t, exitFailed, run([]string{"resolve", "game", "Game.ini"}, fullDevice{}, &stderr))
	assert.Contains(t, stderr.String(), "no space left")
}

func TestProgressBarDrawsChangesAndErasesItself(t *testing.T) {
	var terminal bytes.Buffer
	bar := &progressBar{terminal: &terminal}
	bar.show(500, 1000)
	bar.show(501, 1000)
	bar.erase()
	line := "Optimizing [###############               ]  50%"
	assert.Equal(t, "\r"+line+"\r"+strings.Repeat(" ", len(line))+"\r", terminal.String())
}
