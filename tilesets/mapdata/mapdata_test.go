package mapdata

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame/rxdata"
	"kirin/tilesets/marshal"
)

func mapWith(events ...any) []byte {
	return rxdata.Dump(rxdata.Map(3, 1, 1, []int16{0, 48, 383}, events...))
}

func TestEveryLayerCounts(t *testing.T) {
	cells := []int16{400, 400, 400, 400, 400, 400, 400, 400, 384, -1, 383, 32767, 0, 500, 385}
	m, err := new(Reader).Read(rxdata.Dump(rxdata.Map(7, 5, 1, cells)))
	require.NoError(t, err)
	assert.Equal(t, Map{TilesetID: 7, Tiles: []int32{384, 385, 400, 500, 32767}}, m)
}

func TestEventTiles(t *testing.T) {
	var reader Reader // reused, so that no map's tiles may leak into the next
	for _, c := range []struct {
		name  string
		pages []int
		want  []int32
	}{
		{"later page", []int{0, 0, 900}, []int32{900}},
		{"past a Table's range", []int{70000}, []int32{70000}},
		{"autotile", []int{383}, []int32{}},
		{"Tree size(2,2)", []int{401}, []int32{393, 394, 401, 402}},
		{"SIZE(2,1)", []int{401, 417}, []int32{401, 402, 417, 418}},
		{"size(9,9)", []int{398}, []int32{390, 391, 398, 399}},
		{"size(0,3)", []int{401}, []int32{401}},
		{"size(3,0)", []int{401}, []int32{401}},
		{"size(2, 2)", []int{401}, []int32{401}},
		{"size(,2) size(2,1)", []int{401}, []int32{401, 402}},
		{"size(1,99999999999999999999)", []int{401}, []int32{385, 393, 401}},
		{"\x91\x90size(2,1", []int{401}, []int32{401}},
	} {
		m, err := reader.Read(mapWith(nil, rxdata.Event(2, c.name, 0, 0, c.pages...)))
		require.NoError(t, err, c.name)
		assert.Equal(t, c.want, m.Tiles, c.name)
	}
}

func TestUnreadableMaps(t *testing.T) {
	for want, data := range map[string][]byte{
		"holds nil, not a map":  rxdata.Dump(nil),
		"holds Game_Map":        rxdata.Dump(rxdata.New("Game_Map")),
		"no tileset id":         rxdata.Dump(rxdata.New("RPG::Map")),
		"no Table":              rxdata.Dump(rxdata.New("RPG::Map", "tileset_id", 1)),
		"header does not match": rxdata.Dump(rxdata.Map(1, 1<<16, 1<<16, nil)),
		"passes the limit":      mapWith(rxdata.Event(1, "", 0, 0, 1<<29)),
		"for a map":             mapWith(rxdata.Event(1, "size(8,9999)", 0, 0, 80000)),
		"cut short":             mapWith()[:40],
	} {
		_, err := new(Reader).Read(data)
		assert.ErrorContains(t, err, want)
	}
}

func TestLinksCannotMakeEndlessWork(t *testing.T) {
	// One event with a long name, then links to it: object 8 in this stream.
	data := mapWith(slices.Insert(make([]any, 1000), 0, any(rxdata.Event(1, strings.Repeat("x", 1<<20), 0, 0, 400)))...)
	tail := data[len(data)-2000:]
	links := bytes.ReplaceAll(tail, []byte("0i"), []byte("@\x0di"))
	_, err := new(Reader).Read(append(data[:len(data)-2000], links...))
	assert.ErrorIs(t, err, marshal.ErrLimit)
}

func TestMapID(t *testing.T) {
	for name, want := range map[string]int{"Map001.rxdata": 1, "MAP042.RXDATA": 42, "map1000.rxdata": 1000, "Map000.rxdata": 0} {
		id, ok := MapID(name)
		assert.True(t, ok, name)
		assert.Equal(t, want, id)
	}
	for _, name := range []string{"Map1.rxdata", "Map0001.rxdata", "Map734_bakcup.rxdata", "MapInfos.rxdata",
		"Map001.rxdata.bak", "Map+01.rxdata", "Map99999999999.rxdata", "._Map001.rxdata"} {
		_, ok := MapID(name)
		assert.False(t, ok, name)
	}
}

func TestTilesetNames(t *testing.T) {
	names, err := TilesetNames(rxdata.Dump(rxdata.Tilesets(1, "室外", "", "Cave ")))
	require.NoError(t, err)
	assert.Equal(t, map[int]string{1: "室外", 2: "", 3: "Cave "}, names)
	_, err = TilesetNames(rxdata.Dump(5))
	assert.ErrorContains(t, err, "not a list")
}

func FuzzRead(f *testing.F) {
	f.Add(mapWith(rxdata.Event(1, "size(2,3)", 0, 0, 0, 500)))
	f.Add(rxdata.Dump(rxdata.Tilesets(1, "Outside")))
	var reader Reader
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = TilesetNames(data)
		m, _ := reader.Read(data)
		previous := int32(383)
		for _, id := range m.Tiles {
			require.Greater(t, id, previous)
			previous = id
		}
	})
}
