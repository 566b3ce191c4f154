package kal4

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/envelope"
	"kirin/tilesets/astc"
)

// randomTile paints squares of the given side in exactly so many colours.
func randomTile(random *rand.Rand, side, colours int) []byte {
	palette := make([]uint32, colours)
	for i := range palette {
		palette[i] = random.Uint32()<<11 | uint32(i)
	}
	across := TileSize / side
	order := random.Perm(across * across)
	var tile []byte
	for i := range TileSize * TileSize {
		square := i/TileSize/side*across + i%TileSize/side
		tile = binary.LittleEndian.AppendUint32(tile, palette[order[square]%colours])
	}
	return tile
}

func build(tb testing.TB, encoding Encoding, tiles ...[]byte) []byte {
	tb.Helper()
	records := make([]Record, len(tiles))
	require.NoError(tb, new(Encoder).Encode(records, slices.Concat(tiles...), encoding))
	file, _, err := Assemble(nil, encoding, records)
	require.NoError(tb, err)
	return file
}

// readBothWays decodes a file whole and piecemeal. The two must agree.
func readBothWays(tb testing.TB, file []byte, form Form) ([]byte, error) {
	tb.Helper()
	var whole, pieces []byte
	f, wholeErr := Parse(file)
	if wholeErr == nil {
		whole = bytes.Repeat([]byte{0xAA}, f.Len()*form.TileBytes())
		wholeErr = f.Decode(whole, 0, f.Len(), form)
	}
	r, err := NewReader(bytes.NewReader(file), int64(len(file)))
	if err == nil {
		numbers := make([]int32, r.Len())
		for i := range numbers {
			numbers[i] = int32(i)
		}
		pieces = make([]byte, r.Len()*form.TileBytes())
		err = r.Decode(pieces, numbers, form)
	}
	require.Equal(tb, wholeErr == nil, err == nil, "whole: %v; piecemeal: %v", wholeErr, err)
	if err != nil {
		return nil, wholeErr
	}
	require.True(tb, bytes.Equal(whole, pieces))
	return whole, nil
}

func TestExactTilesComeBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[byte]bool{}
	for _, side := range []int{1, 2, 4, 16} {
		for _, colours := range []int{1, 2, 3, 17, 191, 192, 255, 256, 257, 1024} {
			tile := randomTile(random, side, colours)
			nearly := slices.Clone(tile)
			nearly[random.IntN(len(nearly))] ^= 1
			file := build(t, Exact, tile, nearly)
			got, err := readBothWays(t, file, RGBA)
			require.NoError(t, err)
			require.Equal(t, slices.Concat(tile, nearly), got, "side %d, %d colours", side, colours)
			seen[file[tableSize(2)]&^flagLZ4] = true
		}
	}
	assert.Len(t, seen, 5, "every kind of record is exercised")
}

func TestOneOddByteAnywhereIsKept(t *testing.T) {
	var tiles [][]byte
	for at := 0; at < rgbaBytes; at += 7 {
		tile := make([]byte, rgbaBytes)
		tile[at] = 1 // mostly colour under zero alpha
		tiles = append(tiles, tile)
	}
	got, err := readBothWays(t, build(t, Exact, tiles...), RGBA)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(slices.Concat(tiles...), got))
}

func TestASTCComesAsBlocksOrPixels(t *testing.T) {
	pixels := slices.Concat(randomTile(rand.New(rand.NewPCG(3, 4)), 2, 5), make([]byte, rgbaBytes))
	blocks, err := astc.Encode(t.Context(), pixels, TileSize, 2*TileSize)
	require.NoError(t, err)
	require.NoError(t, astc.Decode(pixels, blocks, TileSize, 2*TileSize))
	file := build(t, ASTC, blocks[:blockBytes], blocks[blockBytes:])

	for form, want := range map[Form][]byte{Blocks: blocks, RGBA: pixels} {
		got, err := readBothWays(t, file, form)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err = readBothWays(t, build(t, Exact, pixels[:rgbaBytes]), Blocks)
	assert.ErrorContains(t, err, "no ASTC blocks")
}

// The worked example in docs/formats/kal4.md.
func TestBytes(t *testing.T) {
	want := strings.Join([]string{
		"4b414c340d0a1a0a", "6b69726e", "02000000", // magic, maker, version
		"3000000000000000", "73c015f05ba26cfd", // length and checksum of the table
		"00000000", "20000000", "03000000", // exact, 32 pixels, 3 tiles
		"00000000", "99e9d85137db46ef", // tile 0 ends at 0
		"05000000", "0190b222cb957751", // tile 1 ends at 5
		"22000000", "cc87e1c38ea44baf", // tile 2 ends at 34
		"08", "ff0000ff", // tile 1: solid red
		"07",                                 // tile 2: LZ4, doubled, paletted
		"1f0001006c", "1f01010062", "000200", // 128 zeros, 118 ones, 4 more
		"e0", "010101010101", "ff0000ff", "0000ff80", // 6 more, then the two colours
	}, "")
	red, blue := []byte{255, 0, 0, 255}, []byte{0, 0, 255, 128}
	halves := slices.Concat(bytes.Repeat(red, 512), bytes.Repeat(blue, 512))
	got := build(t, Exact, make([]byte, rgbaBytes), bytes.Repeat(red, 1024), halves)
	assert.Equal(t, want, hex.EncodeToString(got))
}

func sampleFile(tb testing.TB) []byte {
	random := rand.New(rand.NewPCG(5, 6))
	return build(tb, Exact, randomTile(random, 2, 3), make([]byte, rgbaBytes), randomTile(random, 32, 1),
		randomTile(random, 1, 4), randomTile(random, 2, 256))
}

func TestEveryTruncationAndFlipIsRefused(t *testing.T) {
	file := sampleFile(t)
	for n := range file {
		_, err := readBothWays(t, file[:n], RGBA)
		require.Error(t, err, "cut to %d bytes", n)
		for _, mask := range []byte{0x01, 0x80} {
			file[n] ^= mask
			_, err = readBothWays(t, file, RGBA)
			require.Error(t, err, "byte %d flipped", n)
			file[n] ^= mask
		}
	}
	_, err := readBothWays(t, append(file, 0), RGBA)
	assert.ErrorIs(t, err, envelope.ErrLength)
}

func TestMalformedRecordsAreRefused(t *testing.T) {
	for name, data := range map[string][]byte{
		"unknown flag":      append([]byte{0x10}, make([]byte, rgbaBytes)...),
		"short pixels":      {0, 1, 2, 3},
		"no palette":        append([]byte{flagPaletted}, make([]byte, 1024)...),
		"long palette":      append([]byte{flagPaletted}, make([]byte, 1024+4*257)...),
		"solid and doubled": {flagSolid | flagDoubled, 1, 2, 3, 4},
		"LZ4 bomb":          slices.Concat([]byte{flagLZ4, 0x1f, 0, 1, 0}, bytes.Repeat([]byte{255}, 4000), []byte{0, 0}),
		"long record":       make([]byte, maxRecordSize+1),
	} {
		file, _, err := Assemble(nil, Exact, []Record{{data, xxhash.Sum64(data)}})
		require.NoError(t, err)
		_, err = readBothWays(t, file, RGBA)
		assert.ErrorIs(t, err, ErrMalformed, name)
	}
}

func TestLimits(t *testing.T) {
	_, _, err := Assemble(nil, Exact, make([]Record, MaxTiles+1))
	require.ErrorIs(t, err, ErrTooLarge)
	_, _, err = Assemble(nil, Exact, slices.Repeat([]Record{{Data: make([]byte, rgbaBytes)}}, MaxFileSize/rgbaBytes))
	require.ErrorIs(t, err, ErrTooLarge)

	file := sampleFile(t)
	f, err := Parse(file)
	require.NoError(t, err)
	require.ErrorContains(t, f.Decode(make([]byte, rgbaBytes-1), 0, 1, RGBA), "too short")

	binary.LittleEndian.PutUint64(file[16:], 1<<27)
	_, err = NewReader(bytes.NewReader(file), MaxFileSize)
	assert.ErrorIs(t, err, envelope.ErrLength)
}

// FuzzFile mends the checksums of what it is given, so as to get past them.
func FuzzFile(f *testing.F) {
	for _, file := range [][]byte{sampleFile(f), build(f, ASTC, bytes.Repeat([]byte("0123456789abcdef"), 64))} {
		size := tableSize(int(file[tableSize(0)-4]))
		f.Add(file[envelope.Size:size], file[size:])
	}
	f.Fuzz(func(t *testing.T, table, records []byte) {
		file := slices.Concat(make([]byte, envelope.Size), table)
		start := uint32(0)
		for at := tableSize(0); at+entrySize <= len(file); at += entrySize {
			if end := binary.LittleEndian.Uint32(file[at:]); start <= end && end <= uint32(len(records)) {
				binary.LittleEndian.PutUint64(file[at+4:], xxhash.Sum64(records[start:end]))
				start = end
			}
		}
		Format.Seal(file)
		_, _ = readBothWays(t, append(file, records...), RGBA)
	})
}

// FuzzRecord takes its input both for a record and for pixels.
func FuzzRecord(f *testing.F) {
	sample, err := Parse(sampleFile(f))
	require.NoError(f, err)
	for i := range sample.Len() {
		f.Add(sample.Record(i).Data)
	}
	var (
		d       decoder
		e       Encoder
		records [1]Record
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		tile, again := make([]byte, rgbaBytes), make([]byte, rgbaBytes)
		_ = d.tile(tile, data, ASTC, RGBA)
		if d.tile(tile, data, Exact, RGBA) != nil {
			copy(tile, data)
		}
		require.NoError(t, e.Encode(records[:], tile, Exact))
		require.NoError(t, d.tile(again, records[0].Data, Exact, RGBA))
		require.Equal(t, tile, again)
	})
}
