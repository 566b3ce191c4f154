package tilesets

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/envelope"
	"kirin/tilesets/grid"
	"kirin/tilesets/store"
)

// example is the worked example in docs/formats/index-kgi.md.
func example() *Index {
	t := &Tileset{
		Path: "Graphics/Tilesets/A.png", Size: grid.Size{Width: 256, Height: 4100}, Encoding: ASTC,
		Image: store.Content{Size: 1000, Hash: 0x2222222222222222}, Digest: 0x3333333333333333,
		Loss: grid.Loss{CentiPSNR: 4250, WorstError: 9},
	}
	v := t.AddVariant([]int32{384, 1401})
	v.Digest = 0x4444444444444444
	return NewIndex(0x1111111111111111, []*Tileset{t}, []Map{
		{ID: 1, TilesetID: 3, Hash: 0x5555555555555555, Variant: v},
		{ID: 7, TilesetID: 2, Hash: 0x6666666666666666},
	})
}

func encode(tb testing.TB, x *Index) []byte {
	data, err := x.Encode()
	require.NoError(tb, err)
	return data
}

func TestIndexBytes(t *testing.T) {
	signature := sha256.Sum256([]byte("Graphics/Tilesets/A.png\x00\x80\x01\x00\x00\x79\x05\x00\x00"))
	want := strings.Join([]string{
		"4b4749580d0a1a0a", "6b69726e", "01000000", // magic, maker, version
		"b300000000000000", "a11bb7eb09f3f8a3", // length and checksum of the body
		"1111111111111111", "20000000", "01000000", // inputs, tile size, 1 tileset
		"17000000", hex.EncodeToString([]byte("Graphics/Tilesets/A.png")),
		"00010000", "04100000", // 256x4100
		"e803000000000000", "2222222222222222", "3333333333333333", // image's size and hash; digest
		"01", "09", "9a10", "01000000", // ASTC, worst error, PSNR, 1 variant
		hex.EncodeToString(signature[:]), "4444444444444444", // signature, digest
		"02000000", "80010000", "79050000", // tiles 384 and 1401
		"02000000", // 2 maps
		"01000000", "03000000", "5555555555555555", "00000000",
		"07000000", "02000000", "6666666666666666", "ffffffff",
	}, "")
	data := encode(t, example())
	require.Equal(t, want, hex.EncodeToString(data))

	x, err := Decode(data, nil, Dir)
	require.NoError(t, err)
	assert.Equal(t, data, encode(t, x))
	assert.Equal(t, []int32{384, 1401}, x.Map(1).Tiles())
	assert.Equal(t, "a_4444444444444444.kal4", x.Map(1).FileName())
	assert.Nil(t, x.Map(7))
	assert.Nil(t, x.Map(2))
}

func TestMalformedIndexesAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(x *Index, t *Tileset){
		"wrong width":      func(_ *Index, t *Tileset) { t.Width = 128 },
		"no height":        func(_ *Index, t *Tileset) { t.Height = 0 },
		"too tall":         func(_ *Index, t *Tileset) { t.Height = MaxHeight + 1 },
		"unknown encoding": func(_ *Index, t *Tileset) { t.Encoding = 2 },
		"negative size":    func(_ *Index, t *Tileset) { t.Image.Size = -1 },
		"unsorted tiles":   func(_ *Index, t *Tileset) { t.AddVariant([]int32{500, 500}) },
		"an autotile":      func(_ *Index, t *Tileset) { t.AddVariant([]int32{383}) },
		"a negative tile":  func(_ *Index, t *Tileset) { t.AddVariant([]int32{-1}) },
		"unsorted maps":    func(x *Index, _ *Tileset) { slices.Reverse(x.maps) },
	} {
		x := example()
		spoil(x, x.tilesets[0])
		_, err := Decode(encode(t, x), nil, Dir)
		assert.ErrorIs(t, err, ErrMalformed, name)
	}
}

type hugeFile struct {
	fs.File
	fs.FileInfo
}

func (f hugeFile) Open(string) (fs.File, error) { return f, nil }
func (f hugeFile) Stat() (fs.FileInfo, error)   { return f, nil }
func (hugeFile) Mode() fs.FileMode              { return 0o644 }
func (hugeFile) Size() int64                    { return 1 << 40 }
func (hugeFile) Close() error                   { return nil }

func TestOpenRefusals(t *testing.T) {
	_, err := Open(fstest.MapFS{})
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = Open(fstest.MapFS{IndexPath: {Data: []byte("KGI1 by another program")}})
	require.ErrorIs(t, err, envelope.ErrForeign)
	require.ErrorContains(t, err, IndexPath)
	_, err = Open(hugeFile{})
	assert.ErrorContains(t, err, "limit of 64 MiB")
}

func TestTilesetLookup(t *testing.T) {
	upper, lower, kana := &Tileset{Path: "T/A.png"}, &Tileset{Path: "T/a.png"}, &Tileset{Path: "T/が.png"}
	x := NewIndex(0, []*Tileset{upper, lower, kana}, nil)
	assert.Same(t, lower, x.Tileset("T/a.png"))
	assert.Same(t, upper, x.Tileset("t/a.PNG"))
	assert.Same(t, kana, x.Tileset("T/か\u3099.png"))
	assert.Nil(t, x.Tileset("T/か.png"))
}

func TestFileNamesAreSafeEverywhere(t *testing.T) {
	for path, stem := range map[string]string{
		"T/Cit - Interior Tileset.PNG": "cit-interiortileset",
		"T/室外.png":                     "tileset",
		`T/..\..\evil:*?.png`:          "evil",
		"T/CON.png":                    "con", // reserved only as a whole stem
		"T/-rf.png":                    "tileset",
		"T/" + strings.Repeat("x", 99): strings.Repeat("x", 24),
		"..":                           "tileset",
	} {
		name := (&Tileset{Path: path, Digest: 0xabc}).FileName()
		assert.Equal(t, stem+"_0000000000000abc.kal4", name)
		assert.True(t, IsFileName(name), name)
	}
	for _, name := range []string{"a_abc.kal4", "_0000000000000abc.kal4", "a b_0000000000000abc.kal4", "a_00000000x0000abc.kal4", "a_0000000000000abc.png"} {
		assert.False(t, IsFileName(name), name)
	}
}

func TestArrange(t *testing.T) {
	const rowBytes = 128 // of 32 pixels, and of 8 blocks
	for _, form := range []Form{RGBA, Blocks} {
		size := form.TileBytes()
		var tiles []byte
		for slot := range 10 {
			tiles = append(tiles, bytes.Repeat([]byte{byte(slot + 1)}, size)...)
		}
		blank := make([]byte, size)
		form.Clear(blank)
		atlas := arrange(tiles, form)
		require.Len(t, atlas, 16*size)
		lastRow := atlas[len(atlas)-Columns*rowBytes:]
		assert.Equal(t, slices.Concat(tiles[8*size:][:rowBytes], tiles[9*size:][:rowBytes], bytes.Repeat(blank[:rowBytes], 6)), lastRow)
		assert.Equal(t, byte(2), atlas[rowBytes])
	}
}

// The files under testdata/golden were written by the first release. Later ones
// must read them: never regenerate them. They hold the demo game's first rows.
var goldenPixels = map[string]string{
	"exact": "65a03e2bc940eca9420b3f25f7f040cc66a91a8d49ea32226527138554aa015d",
	"astc":  "5c2193defbe9aee070cb89a89ac7a656fdc223a6e924eb621dc06a08eaa5b3a5",
}

func golden(tb testing.TB, encoding string) fstest.MapFS {
	files, dir := fstest.MapFS{}, "testdata/golden/"+encoding
	entries, err := os.ReadDir(dir)
	require.NoError(tb, err)
	for _, entry := range entries {
		data, err := os.ReadFile(dir + "/" + entry.Name())
		require.NoError(tb, err)
		files[Dir+"/"+entry.Name()] = &fstest.MapFile{Data: data}
	}
	return files
}

// readEverything returns the SHA-256 of map 1's variant, then the first 48 tiles.
func readEverything(files fs.FS) (string, error) {
	x, err := Open(files)
	if err != nil {
		return "", err
	}
	v := x.Map(1)
	ids := make([]int32, 48)
	for i := range ids {
		ids[i] = int32(i)
	}
	pixels := make([]byte, (v.Len()+len(ids))*RGBA.TileBytes())
	if err := v.File().Decode(pixels, RGBA); err != nil {
		return "", err
	}
	// The original is absent, so damage has nothing to fall back on.
	image := store.New(x.Entries(), store.Observer{}).Image(v.Tileset.Image)
	if err := image.Open(files, v.Tileset.Path); err != nil {
		return "", err
	}
	defer image.Close()
	err = image.ReadTiles(pixels[v.Len()*RGBA.TileBytes():], ids, RGBA)
	sum := sha256.Sum256(pixels)
	return hex.EncodeToString(sum[:]), err
}

func TestGoldenFiles(t *testing.T) {
	for encoding, want := range goldenPixels {
		got, err := readEverything(golden(t, encoding))
		require.NoError(t, err)
		assert.Equal(t, want, got, encoding)
	}
}

func TestDamageIsAnErrorThatNamesTheFile(t *testing.T) {
	files := golden(t, "exact")
	for name, file := range files {
		sound, step := file.Data, 1
		if name != IndexPath {
			step = 61 // package kal4 tries every byte
		}
		for n := 0; n < len(sound); n += step {
			flipped := slices.Clone(sound)
			flipped[n] ^= 0x10
			for _, file.Data = range [][]byte{sound[:n], flipped} {
				_, err := readEverything(files)
				require.ErrorContains(t, err, name, "byte %d", n)
			}
		}
		file.Data = sound
	}
}

func TestASoundFileInTheWrongPlaceIsRefused(t *testing.T) {
	for name := range golden(t, "exact") {
		for otherName, other := range golden(t, "astc") {
			if files := golden(t, "exact"); name != IndexPath && otherName != IndexPath {
				files[name] = other
				_, err := readEverything(files)
				assert.ErrorIs(t, err, store.ErrMismatch)
			}
		}
	}
}

// FuzzIndex seals what it is given, so as to get past the checksum.
func FuzzIndex(f *testing.F) {
	files := golden(f, "exact")
	f.Add(encode(f, example())[envelope.Size:])
	f.Add(files[IndexPath].Data[envelope.Size:])
	f.Fuzz(func(t *testing.T, body []byte) {
		data := append(make([]byte, envelope.Size), body...)
		IndexFormat.Seal(data)
		x, err := Decode(data, files, Dir)
		if err != nil {
			return
		}
		require.Equal(t, data, encode(t, x))
		for _, v := range x.Variants() {
			require.True(t, IsFileName(v.FileName()))
			_, _ = v.Atlas(RGBA)
		}
	})
}
