package optimizer

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testarchive"
	"kirin/tilesets"
	"kirin/tilesets/astc"
	"kirin/tilesets/audit"
	"kirin/tilesets/output"
	"kirin/tilesets/survey"
)

func decodePNG(tb testing.TB, file []byte) *image.NRGBA {
	tb.Helper()
	m, err := png.Decode(bytes.NewReader(file))
	require.NoError(tb, err)
	return m.(*image.NRGBA)
}

func encodePNG(tb testing.TB, m image.Image) []byte {
	var file bytes.Buffer
	require.NoError(tb, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, m))
	return file.Bytes()
}

func blankPNG(tb testing.TB, width, height int) []byte {
	return encodePNG(tb, image.NewNRGBA(image.Rect(0, 0, width, height)))
}

func TestEveryTileIsTheOriginals(t *testing.T) {
	g := newGame(t)
	g.writeMap(5, 1, 384, 1408, 1415, 1416, 30000) // the partial row, and past it
	g.writeMap(6, 1, 0, 48)
	assert.Equal(t, 6, g.optimize(Options{}).MapsOptimized)

	index := g.index()
	assert.Equal(t, []int32{384, 1408, 1415, 1416, 30000}, index.Map(5).Tiles())
	empty, err := index.Map(6).Atlas(tilesets.RGBA)
	require.NoError(t, err)
	assert.Equal(t, make([]byte, 256*32*4), empty.Data)

	for _, tileset := range index.Tilesets() {
		original := decodePNG(t, g.read(tileset.Path))
		for _, v := range tileset.Variants() {
			requireVariant(t, v, original)
		}
		var ids []int32
		for id := int32(1420); id >= 384; id-- {
			ids = append(ids, id)
		}
		stored := g.openImage(tileset)
		assert.True(t, bytes.Equal(tilesOf(original, ids), readTiles(t, stored, ids)))
		stored.Close()
	}
	assert.Empty(t, g.faults())
}

func TestASTC(t *testing.T) {
	g := newGame(t)
	exact := g.optimize(Options{})
	report := g.optimize(Options{Encoding: tilesets.ASTC})
	assert.Equal(t, exact.FilesWritten-1, report.FilesRemoved)
	assert.Greater(t, report.Tilesets[0].PSNR, 35.0)
	assert.Equal(t, exact.Tilesets[0].LargestAtlasBytes, 4*report.Tilesets[0].LargestAtlasBytes)

	v := g.index().Map(1)
	want, err := astc.Encode(t.Context(), tilesOf(decodePNG(t, g.read(v.Tileset.Path)), v.Tiles()), 32, 32*v.Len())
	require.NoError(t, err)
	got := make([]byte, len(want))
	require.NoError(t, v.File().Decode(got, tilesets.Blocks))
	assert.Equal(t, want, got)
	assert.Empty(t, g.faults())

	again := g.optimize(Options{Encoding: tilesets.ASTC})
	assert.Zero(t, again.FilesWritten)
	assert.Equal(t, report.Summary, again.Summary)
}

func TestMapsShareVariants(t *testing.T) {
	g := newGame(t)
	g.nameTilesets("Meadow", "Meadow2", "MEADOW.png")
	g.writeMap(1, 1, 400, 500)
	g.writeMap(2, 2, 400, 500)
	g.writeMap(3, 3, 500, 400, 500)
	g.writeMap(4, 1, 400)
	g.optimize(Options{})
	index := g.index()
	assert.Len(t, index.Tilesets(), 2)
	assert.Same(t, index.Map(1), index.Map(3))
	assert.NotEqual(t, index.Map(1).Signature, index.Map(2).Signature)
	assert.NotEqual(t, index.Map(1).Signature, index.Map(4).Signature)
}

func TestWhatIsSkipped(t *testing.T) {
	g := newGame(t)
	g.nameTilesets("Meadow", "Meadow2", "Missing", "Narrow", "Small", "Text", "")
	g.write("Graphics/Tilesets/Narrow.png", blankPNG(t, 128, 4097))
	g.write("Graphics/Tilesets/Small.png", blankPNG(t, 256, 4096))
	g.write("Graphics/Tilesets/Text.png", []byte("not a picture"))
	g.flip(secondTileset, -100)
	for id := 5; id <= 10; id++ {
		g.writeMap(id, id-2, 400)
	}
	g.write("Data/Map011.rxdata", []byte("\x04\x080"))
	g.write("Data/Map001_backup.rxdata", nil)

	report := g.optimize(Options{})
	assert.Equal(t, []survey.Problem{
		{File: "Data/Map010.rxdata", Reason: "its tileset 8 is not in Data/Tilesets.rxdata"},
		{File: "Data/Map011.rxdata", Reason: "holds nil, not a map"},
		{File: secondTileset, Reason: `cannot decode the PNG image: wrong checksum on its "IDAT" chunk`},
		{File: "Graphics/Tilesets/Missing", Reason: "no such image in the game or its RTP"},
		{File: "Graphics/Tilesets/Narrow.png", Reason: "128 pixels wide, not 256"},
		{File: "Graphics/Tilesets/Text.png", Reason: "not a PNG, BMP, JPEG or GIF image"},
	}, report.Skipped)
	assert.Equal(t, []string{"Graphics/Tilesets/Small.png"}, report.SmallTilesets)
	assert.Equal(t, []int{11, 2}, []int{report.Maps, report.MapsOptimized})
	assert.Nil(t, g.index().Map(2))
	assert.Equal(t, audit.UpToDate, g.status())
	assert.Empty(t, g.faults())

	var recorded struct {
		Finished bool
		output.Summary
	}
	require.NoError(t, json.Unmarshal(g.read(inOutput(output.ManifestName)), &recorded))
	assert.True(t, recorded.Finished)
	assert.Equal(t, report.Summary, recorded.Summary)

	// Maps that were passed over are taken up once their image is mended.
	g.flip(secondTileset, -100)
	assert.Equal(t, []string{secondTileset}, g.faults())
	assert.Equal(t, 4, g.optimize(Options{}).MapsOptimized)
	assert.Empty(t, g.faults())
}

func TestARerunRedoesOnlyWhatItMust(t *testing.T) {
	variant := func(g *game) string { return inOutput(g.index().Map(1).FileName()) }
	for name, c := range map[string]struct {
		change           func(*game) (faults []string)
		written, removed int
	}{
		"an edited map": {func(g *game) []string {
			g.writeMap(1, 1, 400)
			return []string{"Data/Map001.rxdata"}
		}, 2, 1},
		"a new map": {func(g *game) []string {
			g.write("Data/Map009.rxdata", g.read("Data/Map001.rxdata"))
			return []string{"Data/Map009.rxdata"}
		}, 1, 0},
		"a deleted map": {func(g *game) []string {
			g.remove("Data/Map003.rxdata")
			return []string{"Data/Map003.rxdata"}
		}, 1, 1},
		"a tileset given up": {func(g *game) []string {
			g.nameTilesets("Meadow", "Meadow")
			return []string{"Data/Map002.rxdata", "Data/Map004.rxdata"}
		}, 3, 3},
		"an unused tile repainted": {func(g *game) []string {
			m := decodePNG(g.tb, g.read(secondTileset))
			m.Pix[len(m.Pix)-1]++
			g.write(secondTileset, encodePNG(g.tb, m))
			return []string{secondTileset}
		}, 2, 1},
		"a damaged variant":  {func(g *game) []string { g.flip(variant(g), -1); return []string{variant(g)} }, 1, 0},
		"a variant's magic":  {func(g *game) []string { g.flip(variant(g), 0); return []string{variant(g)} }, 1, 0},
		"a missing variant":  {func(g *game) []string { g.remove(variant(g)); return []string{variant(g)} }, 1, 0},
		"a damaged index":    {func(g *game) []string { g.flip(tilesets.IndexPath, 99); return []string{tilesets.IndexPath} }, 1, 0},
		"an index cut short": {func(g *game) []string { g.write(tilesets.IndexPath, nil); return []string{tilesets.IndexPath} }, 1, 0},
		"a swapped variant": {func(g *game) []string {
			g.write(variant(g), g.read(inOutput(g.index().Map(3).FileName())))
			return []string{variant(g)}
		}, 1, 0},
		"a damaged whole tileset": {func(g *game) []string {
			name := inOutput(g.index().Tilesets()[0].FileName())
			g.flip(name, -1)
			return []string{name}
		}, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			g.optimize(Options{})
			faults := c.change(g)
			assert.Equal(t, audit.Stale, g.status())
			assert.Equal(t, faults, g.faults())

			report := g.optimize(Options{})
			assert.Equal(t, []int{c.written, c.removed}, []int{report.FilesWritten, report.FilesRemoved})
			assert.Equal(t, audit.UpToDate, g.status())

			incremental := g.snapshot(".")
			g.clean()
			assert.Equal(t, audit.Absent, g.status())
			g.optimize(Options{})
			assert.Equal(t, g.snapshot("."), incremental, "a rerun gives what a first run gives")
		})
	}
}

func TestTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, encoding := range []tilesets.Encoding{tilesets.Exact, tilesets.ASTC} {
		var outputs []map[string]string
		for _, cores := range []int{1, 7} {
			runtime.GOMAXPROCS(cores)
			g := newGame(t)
			g.optimize(Options{Encoding: encoding})
			outputs = append(outputs, g.snapshot("."))
		}
		assert.Equal(t, outputs[0], outputs[1])
	}
}

func TestProgressRisesToItsTotal(t *testing.T) {
	var seen []int
	newGame(t).optimize(Options{Progress: func(done, total int) { seen = append(seen, 100*done/total) }})
	assert.True(t, slices.IsSorted(seen))
	assert.Greater(t, len(seen), 10)
	assert.Equal(t, len(seen)-1, slices.Index(seen, 100))
}

// pack moves a game's Data and Graphics into Game.rgssad.
func pack(g *game) *game {
	g.write("Game.rgssad", testarchive.RGSSAD(1, testarchive.FromFolder(g.tb, g.dir)...))
	g.remove("Data")
	g.remove("Graphics")
	return mount(g.tb, g.dir, g.path("Game.rgssad"), g.dir)
}

func TestAPackedGameGivesTheSameAtlases(t *testing.T) {
	loose, packed := newGame(t), pack(newGame(t))
	before := packed.snapshot(".")
	loose.optimize(Options{})
	assert.Empty(t, packed.optimize(Options{}).Warnings)
	want, got := loose.snapshot(tilesets.Dir), packed.snapshot(tilesets.Dir)
	delete(want, output.ManifestName) // which also says what folders were made
	delete(got, output.ManifestName)
	assert.Equal(t, want, got)

	packed.optimize(Options{})
	packed.clean()
	assert.Equal(t, before, packed.snapshot("."))
}

func TestAnIndexInTheArchiveIsUsedUntilItIsStale(t *testing.T) {
	g := newGame(t)
	g.optimize(Options{})
	g = pack(g)
	assert.Equal(t, audit.UpToDate, g.status())
	assert.Empty(t, g.faults())
	g.writeMap(5, 1, 400)
	assert.Equal(t, audit.Stale, g.status())
	assert.Empty(t, g.optimize(Options{}).Warnings)
	assert.Equal(t, audit.UpToDate, g.status())
	assert.Empty(t, g.faults())
}

func TestFilesAreFoundAsThePlayerFindsThem(t *testing.T) {
	g, patch, rtp := newGame(t), mount(t, t.TempDir()), mount(t, t.TempDir())
	second := decodePNG(t, g.read(secondTileset))
	var asBMP bytes.Buffer
	require.NoError(t, bmp.Encode(&asBMP, second))
	rtp.write("GRAPHICS/tilesets/meadow2.PNG", asBMP.Bytes())
	g.remove(secondTileset)
	g.write("Graphics/Tilesets/Meadow2.txt", []byte("notes"))
	g.write("Graphics/Tilesets/Meadow.93.png", blankPNG(t, 256, 5000))
	g.rename("Data/Tilesets.rxdata", "Data/tilesets.rxdata")
	g.rename("Data/Map002.rxdata", "Data/MAP002.RXDATA")
	g.rename("Graphics/Tilesets", "Graphics/TILESETS")
	g.rename("Graphics", "graphics")
	patch.writeMap(1, 1, 777)
	g = mount(t, g.dir, patch.dir, g.dir, rtp.dir)
	wantPatch, wantRTP := patch.snapshot("."), rtp.snapshot(".")

	report := g.optimize(Options{})
	assert.Empty(t, append(report.Skipped, report.Warnings...))
	// Where letter case is ignored, the report may spell the folder either way.
	assert.FileExists(t, g.path("graphics/TILESETS/KirinOptimized/"+tilesets.IndexName))
	assert.FileExists(t, filepath.Join(report.Folder, tilesets.IndexName))
	assert.Equal(t, wantPatch, patch.snapshot("."))
	assert.Equal(t, wantRTP, rtp.snapshot("."))
	index := g.index()
	assert.Equal(t, []int32{777}, index.Map(1).Tiles())
	assert.Same(t, index.Tileset(demogame.TilesetPath), index.Map(1).Tileset)
	requireVariant(t, index.Map(2), second)
}

func TestWhatIsNoGameIsNamed(t *testing.T) {
	for file, want := range map[string]string{
		"Data/Tilesets.rvdata2":       "VX Ace game",
		"Game.rgss2a":                 "VX game",
		"www/data/Tilesets.json":      "MV or MZ",
		"RPG_RT.ldb":                  "2000",
		"Tilesets.rxdata":             "the folder above",
		"Other.rgssad":                "execName",
		"Mine/Data/Tilesets.rxdata":   `subfolder "Mine"`,
		"Graphics/Tilesets/Grass.png": "has no Data/Tilesets.rxdata",
	} {
		g := copyGame(t, fstest.MapFS{file: {}})
		before := g.snapshot(".")
		_, err := Optimize(t.Context(), g.files, g.dir, Options{})
		require.ErrorIs(t, err, survey.ErrNotGame)
		require.ErrorContains(t, err, want)
		_, err = Clean(g.files, g.dir)
		require.ErrorIs(t, err, survey.ErrNotGame)
		assert.Equal(t, before, g.snapshot("."))
	}
}

func TestAnImagePastTheLimitIsSkipped(t *testing.T) {
	g := newGame(t)
	file := g.read(secondTileset)
	copy(file[20:], "\x7f\xff\xff\xff") // the height
	require.NoError(t, os.WriteFile(g.path(secondTileset), file, 0o644))
	skipped := g.optimize(Options{}).Skipped
	require.Len(t, skipped, 1)
	assert.Contains(t, skipped[0].Reason, "256x2147483647 passes the limit")
}
