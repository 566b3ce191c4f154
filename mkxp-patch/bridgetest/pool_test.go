package bridgetest

import (
	"encoding/json"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"
	"kirin/tilesets/grid"
	"kirin/tilesets/picture"
)

// The tileset's last row of tiles is not whole.
var size = grid.Size{Width: 256, Height: 4210}

// A stage is an optimized game, and the pixels that its tileset must have.
type stage struct {
	t         *testing.T
	dir       string
	pixels    *image.NRGBA
	tolerance float64
	mapTiles  []int32 // the ids in the first map's atlas
}

func newStage(t *testing.T, encoding tilesets.Encoding) *stage {
	host.Executable(t)
	s := &stage{t: t, dir: t.TempDir()}
	require.NoError(t, demogame.Write(s.dir, demogame.Options{TilesetHeight: size.Height}))
	game, err := engine.OpenFolder(engine.FolderOptions{Options: engine.Options{Dir: s.dir}})
	require.NoError(t, err)
	defer game.Close()
	_, err = game.Optimize(t.Context(), engine.OptimizeOptions{Encoding: encoding})
	require.NoError(t, err)
	atlas, err := game.ReadMap(1, tilesets.RGBA)
	require.NoError(t, err)
	s.mapTiles = atlas.Variant.Tiles()

	s.pixels, err = picture.ReadFile(os.DirFS(s.dir), demogame.TilesetPath)
	require.NoError(t, err)
	if encoding == tilesets.ASTC { // Mesa's decoder is held against ours
		tileset, err := game.OpenTileset(demogame.TilesetPath)
		require.NoError(t, err)
		require.NoError(t, tileset.ReadRect(s.pixels.Pix, s.pixels.Stride, s.pixels.Rect))
		s.tolerance = 1
	}
	return s
}

// An answer is what testdata/host.cpp says after a command.
type answer struct {
	Texture, Variants, PagedIn, Evicted, Bytes int
	Current, Compressed                        bool
	pixels                                     string
}

func (s *stage) run(slots int, commands ...string) []answer {
	s.t.Helper()
	arguments := append([]string{s.dir, demogame.TilesetPath, strconv.Itoa(slots)}, commands...)
	output := testenv.Run(s.t, ".", host.Executable(s.t), arguments...)
	answers := make([]answer, len(commands))
	for i := range answers {
		line, rest, _ := strings.Cut(output, "\n")
		require.NoError(s.t, json.Unmarshal([]byte(line), &answers[i]))
		answers[i].pixels, output = rest[:answers[i].Bytes], rest[answers[i].Bytes:]
	}
	return answers
}

func (s *stage) requireShows(rect image.Rectangle, got answer) {
	s.t.Helper()
	want := image.NewNRGBA(rect)
	grid.Copy(want, s.pixels)
	if string(want.Pix) != got.pixels {
		require.InDeltaSlice(s.t, want.Pix, []byte(got.pixels), s.tolerance, "%v", rect)
	}
}

func command(verb string, texture int, rect image.Rectangle) string {
	return fmt.Sprintln(verb, texture, rect.Min.X, rect.Min.Y, rect.Dx(), rect.Dy())
}

func tile(number int) image.Rectangle {
	return size.Bounds(number).Intersect(image.Rect(0, 0, size.Width, size.Height))
}

func TestEveryTileReachesTheGPU(t *testing.T) {
	for name, c := range map[string]struct {
		encoding   tilesets.Encoding
		extensions string
		compressed bool
	}{
		"RGBA":                 {tilesets.Exact, "", false},
		"ASTC":                 {tilesets.ASTC, "", true},
		"ASTC without support": {tilesets.ASTC, "-GL_KHR_texture_compression_astc_ldr", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("MESA_EXTENSION_OVERRIDE", c.extensions)
			s := newStage(t, c.encoding)
			var loads, looks []string
			for n := range size.Tiles() {
				loads, looks = append(loads, command("tile", n, tile(n))), append(looks, command("look", n, tile(n)))
			}
			textures := map[int]bool{}
			for n, got := range s.run(2048, append(loads, looks...)...)[len(loads):] {
				s.requireShows(tile(n), got)
				require.True(t, got.Current)
				require.Equal(t, c.compressed, got.Compressed)
				textures[got.Texture] = true
			}
			require.Len(t, textures, 5, "256 tiles share a texture")
		})
	}
}

func TestAHintedMapIsUploadedAtOnce(t *testing.T) {
	s := newStage(t, tilesets.Exact)
	commands := []string{"hint Data/Map001.rxdata"}
	for _, id := range s.mapTiles {
		commands = append(commands, command("tile", 0, tile(tilesets.TileNumber(id))))
	}
	for i, got := range s.run(2048, commands...)[1:] {
		s.requireShows(tile(tilesets.TileNumber(s.mapTiles[i])), got)
		require.Equal(t, []int{1, 0}, []int{got.Variants, got.PagedIn})
	}
}

// A texture that says it is current has the right pixels, however few the slots are.
func TestEvictionAndCutouts(t *testing.T) {
	s := newStage(t, tilesets.Exact)
	random := rand.New(rand.NewPCG(1, 2))
	var commands []string
	var rects []image.Rectangle
	var held [12]image.Rectangle
	for range 1500 {
		n, verb := random.IntN(len(held)), []string{"tile", "cutout", "look", "look"}[random.IntN(4)]
		if verb == "cutout" {
			held[n] = image.Rect(0, 0, 1+random.IntN(99), 1+random.IntN(99)).Add(image.Pt(random.IntN(150), random.IntN(4100)))
		} else if verb == "tile" || held[n].Empty() {
			verb, held[n] = "tile", tile(8*random.IntN(9)+1).Inset(random.IntN(9))
		}
		commands, rects = append(commands, command(verb, n, held[n])), append(rects, held[n])
	}
	outdated := 0
	for i, got := range s.run(5, commands...) {
		if got.Current {
			s.requireShows(rects[i], got)
		} else {
			require.Contains(t, commands[i], "look")
			outdated++
		}
	}
	require.Positive(t, outdated)
}

func TestAThreadWithoutAContextLoadsNothing(t *testing.T) {
	s := newStage(t, tilesets.Exact)
	got := s.run(2048, command("thread", 0, tile(9)), command("tile", 0, tile(9)),
		command("thread", 1, tile(17)), command("tile", 2, tile(17)))
	require.Equal(t, answer{}, got[0])
	s.requireShows(tile(9), got[1])
	require.Equal(t, answer{PagedIn: 1}, got[2])
	s.requireShows(tile(17), got[3])
}

func TestATilemapsShortTileset(t *testing.T) {
	s := newStage(t, tilesets.Exact)
	random := rand.New(rand.NewPCG(3, 4))
	wholeTiles := size.Height / 32 * size.Columns()
	numbers, commands := []int{}, []string{}
	for range 1500 {
		number := wholeTiles + 20 - random.IntN(400)
		numbers, commands = append(numbers, number), append(commands, fmt.Sprint("tilemap ", number))
	}
	answers := s.run(1, commands...)
	for i, got := range answers {
		if numbers[i] < wholeTiles {
			s.requireShows(tile(numbers[i]), got)
		} else {
			require.Equal(t, strings.Repeat("\x00", 4096), got.pixels, "the player leaves out a last row that is not whole")
		}
	}
	require.Positive(t, answers[len(answers)-1].Evicted)
}
