package engine

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"kirin/tilesets"
	"kirin/tilesets/astc"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A host keeps the textures of a SlotPool, as the bridge does.
type host struct {
	t        *testing.T
	pool     *SlotPool
	textures map[int32][]byte
}

func (p *played) host(form tilesets.Form, limit int) *host {
	pool, err := p.OpenPool(form, limit)
	require.NoError(p.t, err)
	return &host{p.t, pool, map[int32][]byte{}}
}

func (h *host) place(t *Tileset, id int32) Placement {
	h.t.Helper()
	size := h.pool.Form().TileBytes()
	for room := 0; ; {
		slots, pixels := make([]int32, room), make([]byte, room*size)
		placed, err := h.pool.Place(t, id, slots, pixels)
		if errors.Is(err, ErrTooSmall) {
			require.Greater(h.t, placed.Uploads, room)
			room = placed.Uploads
			continue
		}
		require.NoError(h.t, err)
		for i, slot := range slots[:placed.Uploads] {
			if slot >= 0 {
				h.textures[slot] = pixels[i*size:][:size]
			}
		}
		return placed
	}
}

func (h *host) show(t *Tileset, id int32) []byte {
	h.t.Helper()
	return h.textures[h.place(t, id).Slot]
}

func TestAHintedMapComesInOneRead(t *testing.T) {
	for name, hint := range map[string]func(*played, *Tileset, []int32){
		"its file": func(p *played, _ *Tileset, _ []int32) { p.HintFile(`data\MAP001.rxdata`) },
		"its table": func(_ *played, tileset *Tileset, tiles []int32) {
			require.NoError(t, tileset.HintTiles(slices.Concat(tiles[1:], []int32{0, 48}, tiles[1:5])))
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := play(t, tilesets.Exact)
			h, tileset, original, tiles := p.host(tilesets.RGBA, 2048), p.open(meadow), p.original(meadow), p.variant(1).Tiles()
			hint(p, tileset, tiles)
			for _, id := range tiles {
				require.Equal(t, tileOf(original, id), h.show(tileset, id))
			}
			c := p.Counters()
			require.Equal(t, []int64{1, 0, int64(len(tiles)) * 4096}, []int64{c.VariantsLoaded, c.TilesPagedIn, c.BytesResident})
		})
	}
}

func TestAnyOtherTileIsPagedIn(t *testing.T) {
	p := play(t, tilesets.Exact)
	h, tileset, original := p.host(tilesets.RGBA, 2048), p.open(meadow), p.original(meadow)
	p.HintFile("Data/Map002.rxdata") // on the other tileset
	last := int32(384 + tileset.Tiles() - 1)
	for slot, id := range []int32{700, last, last + 1, 1<<31 - 1} {
		require.Equal(t, Placement{Slot: int32(slot), Uploads: 1}, h.place(tileset, id))
		require.Equal(t, tileOf(original, min(id, last+1)), h.textures[int32(slot)])
		require.Equal(t, Placement{Slot: int32(slot)}, h.place(tileset, id))
	}
	require.Zero(t, p.Counters().VariantsLoaded)
}

func TestTheTileAskedForLongestAgoMakesRoom(t *testing.T) {
	p := play(t, tilesets.Exact)
	h, tileset := p.host(tilesets.RGBA, 3), p.open(meadow)
	for _, id := range []int32{400, 401, 402, 400} {
		require.Zero(t, h.place(tileset, id).Epoch)
	}
	require.Equal(t, Placement{Slot: 1, Uploads: 1, Epoch: 1}, h.place(tileset, 403))
	require.Equal(t, Placement{Slot: 0, Epoch: 1}, h.place(tileset, 400))
	require.EqualValues(t, 3*4096, p.Counters().BytesResident)
}

func TestAClosedTilesetKeepsItsTilesUntilTheirRoomIsNeeded(t *testing.T) {
	p := play(t, tilesets.Exact)
	h, first := p.host(tilesets.RGBA, 100), p.open(meadow)
	h.place(first, 400)
	require.NoError(t, first.Close())

	again := p.open(meadow)
	require.Equal(t, Placement{}, h.place(again, 400))
	require.NoError(t, again.Close())
	require.Equal(t, Placement{Slot: 0, Uploads: 1, Epoch: 1}, h.place(p.open(meadow+"2"), 400))
}

// Whatever the hints and the budget, a slot holds its tile for as long as the epoch lasts.
func TestRandomPlayShowsTheRightTiles(t *testing.T) {
	p := play(t, tilesets.Exact)
	names := []string{meadow, meadow + "2"}
	originals := []*image.NRGBA{p.original(names[0]), p.original(names[1])}
	likely := slices.Concat(p.variant(1).Tiles(), p.variant(2).Tiles(), p.variant(3).Tiles())
	for _, limit := range []int{1, 7, p.variant(1).Len(), 400} {
		random := rand.New(rand.NewPCG(1, uint64(limit)))
		h, open := p.host(tilesets.RGBA, limit), []*Tileset{p.open(names[0]), p.open(names[1])}
		remembered, epoch := map[int32][]byte{}, uint32(0)
		for range 600 {
			which, id := random.IntN(2), likely[random.IntN(len(likely))]
			switch random.IntN(10) {
			case 0:
				p.HintFile(fmt.Sprintf("Data/Map%03d.rxdata", random.IntN(6)))
			case 1:
				require.NoError(t, open[which].Close())
				open[which] = p.open(names[which])
			case 2:
				id = 384 + random.Int32N(1200)
			}
			placed := h.place(open[which], id)
			if placed.Epoch != epoch {
				remembered, epoch = map[int32][]byte{}, placed.Epoch
			}
			remembered[placed.Slot] = tileOf(originals[which], id)
			for slot, want := range remembered {
				require.True(t, slices.Equal(want, h.textures[slot]), "slot %d", slot)
			}
			require.LessOrEqual(t, len(h.textures), limit)
		}
	}
	require.Positive(t, p.Counters().VariantsLoaded)
}

func TestBlocksAreHandedOverUndecoded(t *testing.T) {
	p := play(t, tilesets.ASTC)
	blocks, decoded, tileset := p.host(tilesets.Blocks, 2048), p.host(tilesets.RGBA, 2048), p.open(meadow)
	p.HintFile("Data/Map001.rxdata")
	for _, id := range []int32{p.variant(1).Tiles()[3], 1400, 9999} {
		pixels := make([]byte, 4096)
		require.NoError(t, astc.Decode(pixels, blocks.show(tileset, id), 32, 32))
		require.Equal(t, decoded.show(tileset, id), pixels)
	}
}

func TestPlaceRefuses(t *testing.T) {
	p, other := play(t, tilesets.Exact), play(t, tilesets.Exact)
	tileset := p.open(meadow)
	place := func(h *host, tileset *Tileset, id int32) error {
		_, err := h.pool.Place(tileset, id, make([]int32, 1), make([]byte, 4096))
		return err
	}
	h := p.host(tilesets.RGBA, 4)
	require.ErrorIs(t, place(h, tileset, 383), ErrArgument)
	require.ErrorIs(t, place(h, other.open(meadow), 400), ErrArgument)
	require.ErrorIs(t, place(p.host(tilesets.Blocks, 4), tileset, 400), ErrArgument)
	require.NoError(t, h.pool.Close())
	require.ErrorIs(t, place(h, tileset, 400), ErrClosed)
	for _, limit := range []int{0, MaxSlots + 1} {
		_, err := p.OpenPool(tilesets.RGBA, limit)
		require.ErrorIs(t, err, ErrArgument)
	}
}

func TestOfThreadsThatPlaceOneTileOnlyOneUploadsIt(t *testing.T) {
	p := play(t, tilesets.Exact)
	tileset, pool := p.open(meadow), p.host(tilesets.RGBA, MaxSlots).pool
	const tiles = 1000
	var uploads atomic.Int64
	var threads sync.WaitGroup
	for range 4 {
		threads.Go(func() {
			slots, pixels := make([]int32, 1), make([]byte, tilesets.RGBA.TileBytes())
			for number := range tiles {
				placed, err := pool.Place(tileset, tilesets.TileID(number), slots, pixels)
				if assert.NoError(t, err) {
					uploads.Add(int64(placed.Uploads))
				}
			}
		})
	}
	threads.Wait()
	require.EqualValues(t, tiles, uploads.Load())
}
