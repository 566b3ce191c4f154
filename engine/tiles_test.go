package engine

import (
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/demogame/rxdata"
	"kirin/tilesets"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readRect(t *testing.T, tileset *Tileset, rect image.Rectangle) []byte {
	t.Helper()
	pixels := make([]byte, 4*rect.Dx()*rect.Dy())
	require.NoError(t, tileset.ReadRect(pixels, 4*rect.Dx(), rect))
	return pixels
}

func TestReadRectGivesTheOriginalsPixels(t *testing.T) {
	p := play(t, tilesets.Exact)
	tileset, original := p.open(`graphics\TILESETS/meadow.PNG`), p.original(meadow)
	require.Equal(t, original.Pix, readRect(t, tileset, original.Rect))
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		x, y := random.IntN(256), meadowHeight-1-random.IntN(100)
		rect, err := tileset.Inside(x, y, 1+random.IntN(min(256-x, 40)), 1+random.IntN(min(meadowHeight-y, 40)))
		require.NoError(t, err)
		require.Equal(t, pixelsOf(original, rect), readRect(t, tileset, rect), rect)
	}
	for _, r := range [][4]int{{-1, 0, 1, 1}, {0, 0, 0, 1}, {255, 0, 2, 1}, {0, meadowHeight, 1, 1}, {1, 1, 1<<31 - 1, 1}} {
		_, err := tileset.Inside(r[0], r[1], r[2], r[3])
		require.ErrorIs(t, err, ErrArgument, r)
	}
}

func TestReadMap(t *testing.T) {
	p := play(t, tilesets.Exact)
	atlas, err := p.ReadMap(1, tilesets.RGBA)
	require.NoError(t, err)
	picture := &image.NRGBA{Pix: atlas.Data, Stride: 1024, Rect: image.Rect(0, 0, 256, atlas.Height)}
	require.Equal(t, p.variant(1).Tiles(), atlas.Variant.Tiles())
	original := p.original(meadow)
	for slot, id := range atlas.Variant.Tiles() {
		require.Equal(t, tileOf(original, id), tileOf(picture, int32(384+slot)))
	}
	_, err = p.ReadMap(99, tilesets.RGBA)
	require.ErrorIs(t, err, ErrNotOptimized)
}

func TestCurrentAtlasSaysWhyThereIsNone(t *testing.T) {
	p := play(t, tilesets.Exact)
	atlas, err := p.CurrentAtlas(1)
	require.NoError(t, err)
	require.Equal(t, p.variant(1).Signature, atlas.Variant.Signature)

	require.NoError(t, os.WriteFile(filepath.Join(p.Dir, "Data/Map001.rxdata"), rxdata.Dump(rxdata.Map(1, 1, 1, []int16{400, 0, 0})), 0o666))
	p.repaint(meadow+"2", demogame.Options{TilesetHeight: 64})
	for id, want := range map[int]string{1: "stale", 2: "not over 4096", 9: "Map009.rxdata"} {
		_, err := p.CurrentAtlas(id)
		require.ErrorContains(t, err, want)
	}
	p.repaint(meadow, demogame.Options{TilesetHeight: meadowHeight, Seed: 7})
	_, err = p.CurrentAtlas(3)
	require.ErrorContains(t, err, "stale")

	_, err = p.Clean()
	require.NoError(t, err)
	_, err = p.CurrentAtlas(3)
	require.ErrorContains(t, err, "the game is not optimized")
	require.Empty(t, p.logs)
}

func TestAnImageIsFoundByItsContentUnderAnyName(t *testing.T) {
	p := play(t, tilesets.Exact)
	second := p.original(meadow + "2")
	require.NoError(t, os.Rename(filepath.Join(p.Dir, meadow+"2.png"), filepath.Join(p.Dir, meadow+".png")))
	require.NoError(t, os.Link(filepath.Join(p.Dir, meadow+".png"), filepath.Join(p.Dir, meadow+" copy.png")))
	h := p.host(tilesets.RGBA, 8)
	for _, name := range []string{meadow, meadow + " copy"} {
		require.Equal(t, tileOf(second, 400), h.show(p.open(name), 400))
	}
	require.EqualValues(t, 1, p.Counters().TilesPagedIn, "one content has one slot")
}

// The log is called in the middle of a read, which is held up for as long as the log is.
func TestOneImageHoldsUpNoOther(t *testing.T) {
	p := play(t, tilesets.Exact)
	p.spoil(p.variant(1).Tileset.FileName())
	h, slow := p.host(tilesets.RGBA, 8), p.open(meadow)
	entered, release := make(chan struct{}), make(chan struct{})
	p.tally.log = func(string) { close(entered); <-release }
	var reading sync.WaitGroup
	reading.Go(func() {
		_, err := h.pool.Place(slow, 1500, make([]int32, 1), make([]byte, 4096))
		assert.NoError(t, err)
	})
	<-entered
	p.HintFile("Data/Map002.rxdata")
	other := p.open(meadow + "2")
	require.Equal(t, tileOf(p.original(meadow+"2"), 400), h.show(other, 400))
	require.NoError(t, other.Close())
	require.EqualValues(t, 2, p.Counters().TilesetsOpened)
	close(release)
	reading.Wait()
}

func TestOtherImagesAreNoFallbacks(t *testing.T) {
	p := play(t, tilesets.Exact)
	require.NoError(t, os.WriteFile(filepath.Join(p.Dir, "Graphics/Tilesets/Small.png"), nil, 0o666))
	for _, name := range []string{"Graphics/Pictures/Meadow", "Graphics/Tilesets/Small", "Graphics/Tilesets/None", ""} {
		_, err := p.OpenTileset(name)
		require.ErrorIs(t, err, ErrNotOptimized)
	}
	require.Empty(t, p.logs)
	require.Empty(t, p.Counters().Fallbacks)
}

func TestAnEditIsNoticedByContentAndMendedByOptimizing(t *testing.T) {
	p := play(t, tilesets.Exact)
	h, before, was := p.host(tilesets.RGBA, 64), p.open(meadow), p.original(meadow)
	h.place(before, 400)
	p.repaint(meadow, demogame.Options{TilesetHeight: meadowHeight, Seed: 7})
	for range 2 {
		_, err := p.OpenTileset(meadow)
		require.ErrorIs(t, err, ErrNotOptimized)
	}
	require.Equal(t, map[string]int64{meadow + ".png: changed since it was optimized": 2}, p.Counters().Fallbacks)
	require.Len(t, p.logs, 1)

	p.HintFile("Data/Map001.rxdata")
	job, err := p.StartOptimize(OptimizeOptions{})
	require.NoError(t, err)
	_, err = job.Wait(-1)
	require.NoError(t, err)
	id := p.variant(1).Tiles()[0]
	require.NotEqual(t, tileOf(was, id), tileOf(p.original(meadow), id))
	require.Equal(t, tileOf(p.original(meadow), id), h.show(p.open(meadow), id))
	require.Equal(t, tileOf(was, id), h.show(before, id), "what was open keeps its picture")
	require.Len(t, p.logs, 1)
}

func TestDamageFoundWhileDrawing(t *testing.T) {
	for _, encoding := range []tilesets.Encoding{tilesets.Exact, tilesets.ASTC} {
		t.Run(encoding.String(), func(t *testing.T) {
			p, sound := play(t, encoding), play(t, encoding)
			h, tileset, variant := p.host(encoding.Native(), 2048), p.open(meadow), p.variant(1)
			want, soundTileset := sound.host(encoding.Native(), 2048), sound.open(meadow)
			p.spoil(variant.FileName())
			p.spoil(variant.Tileset.FileName())
			p.HintFile("Data/Map001.rxdata")
			for _, id := range append(variant.Tiles(), 1500, 1511, 1512) {
				require.Equal(t, want.show(soundTileset, id), h.show(tileset, id), id)
			}
			_, err := p.OpenTileset(meadow)
			require.ErrorIs(t, err, ErrNotOptimized)
			require.Len(t, p.logs, 1)
			require.Contains(t, p.logs[0], variant.FileName())
		})
	}
}

func TestLosingTheImageTooIsOneError(t *testing.T) {
	p := play(t, tilesets.Exact)
	p.spoil(p.variant(1).Tileset.FileName())
	tileset := p.open(meadow)
	require.NoError(t, os.Remove(filepath.Join(p.Dir, meadow+".png")))
	for y := meadowHeight - 200; y < meadowHeight; y += 32 {
		err := tileset.ReadRect(make([]byte, 4*256), 4*256, image.Rect(0, y, 256, y+1))
		require.ErrorContains(t, err, "Meadow.png: some of its pixels are lost")
		require.Equal(t, []string{err.Error()}, p.logs)
	}
	require.NotContains(t, p.logs[0], "using the original")
	require.Empty(t, p.Counters().Fallbacks)
}

func TestReadMapRefusesTheAtlasOfAnotherTileset(t *testing.T) {
	for name, c := range map[string]struct {
		file   string
		data   any
		serves bool
	}{
		"other tileset id":      {"Data/Map001.rxdata", rxdata.Map(2, 1, 1, []int16{400, 0, 0}), false},
		"other image":           {"Data/Tilesets.rxdata", rxdata.Tilesets(1, "Meadow2", "Meadow"), false},
		"missing image":         {"Data/Tilesets.rxdata", rxdata.Tilesets(1, "Desert"), false},
		"no longer a map":       {"Data/Map001.rxdata", nil, false},
		"other tiles":           {"Data/Map001.rxdata", rxdata.Map(1, 1, 1, []int16{400, 0, 0}), true},
		"same image, respelled": {"Data/Tilesets.rxdata", rxdata.Tilesets(1, "MEADOW"), true},
	} {
		t.Run(name, func(t *testing.T) {
			p := play(t, tilesets.Exact)
			before, err := p.ReadMap(1, tilesets.RGBA)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(filepath.Join(p.Dir, c.file), rxdata.Dump(c.data), 0o666))
			after, err := p.ReadMap(1, tilesets.RGBA)
			if c.serves {
				require.NoError(t, err)
				require.Equal(t, before.Atlas, after.Atlas)
			} else {
				require.ErrorIs(t, err, ErrNotOptimized)
				require.ErrorContains(t, err, "Map001.rxdata")
			}
		})
	}
}

// The model is the header's sentence: the tiles of closed tilesets go first, and
// then those asked for longest ago.
func TestTilesGiveWayInThePromisedOrder(t *testing.T) {
	type held struct {
		which    int
		id, slot int32
	}
	const limit = 12
	p, random := play(t, tilesets.Exact), rand.New(rand.NewPCG(3, 4))
	h, names, open := p.host(tilesets.RGBA, limit), []string{meadow, meadow + "2"}, make([]*Tileset, 2)
	var model []held // the last asked for is last
	for range 2000 {
		which, id := random.IntN(2), 400+random.Int32N(16)
		if open[which] == nil {
			open[which] = p.open(names[which])
			continue
		}
		if random.IntN(5) == 0 {
			require.NoError(t, open[which].Close())
			open[which] = nil
			continue
		}
		at := slices.IndexFunc(model, func(m held) bool { return m.which == which && m.id == id })
		for slot := int32(0); at < 0 && slot < limit; slot++ {
			at = slices.IndexFunc(model, func(m held) bool { return open[m.which] == nil && m.slot == slot })
		}
		if at < 0 && len(model) == limit {
			at = 0
		}
		want := int32(len(model))
		if at >= 0 {
			want = model[at].slot
			model = slices.Delete(model, at, at+1)
		}
		model = append(model, held{which, id, want})
		require.Equal(t, want, h.place(open[which], id).Slot)
	}
}

func TestClosingTheGameEndsAll(t *testing.T) {
	p := play(t, tilesets.Exact)
	tileset := p.open(meadow)
	job, err := p.StartOptimize(OptimizeOptions{Encoding: tilesets.ASTC})
	require.NoError(t, err)
	require.NoError(t, p.Close())

	_, err = job.Wait(0)
	require.NotErrorIs(t, err, ErrRunning)
	require.ErrorIs(t, tileset.Close(), ErrClosed)
	_, err = p.OpenTileset(meadow)
	require.ErrorIs(t, err, ErrClosed)
	_, err = p.StartOptimize(OptimizeOptions{})
	require.ErrorIs(t, err, ErrClosed)
}
