//go:build unix

package pathindex_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
	"kirin/pathindex"
)

// askStock runs a script of testdata in the stock player, and returns its answer
// to each question. The script mounts mounts, highest first, below an empty game.
func askStock(tb testing.TB, script string, mounts, questions []string) []string {
	tb.Helper()
	run := player.Run{
		Player: testenv.Path(tb, "KIRIN_STOCK_PLAYER"), Game: tb.TempDir(),
		Settings: map[string]any{"allowSymlinks": true, "maxTextureSize": maxTexture},
		Env: []string{
			"MOUNTS=" + strings.Join(mounts, "\n"),
			"QUESTIONS=" + pathindex.FileWith(tb, "questions.txt", []byte(strings.Join(questions, "\n"))),
		},
	}
	for _, name := range []string{"questions.rb", script} {
		source, err := os.ReadFile("testdata/" + name)
		require.NoError(tb, err)
		run.Script += string(source)
	}
	ctx, cancel := context.WithTimeout(tb.Context(), 9*time.Minute)
	defer cancel()
	report, err := run.Do(ctx)
	require.NoError(tb, err)
	answers := strings.Split(report.Notes["answers"], "\n")
	require.Len(tb, answers, len(questions))
	return answers
}

// An image wider than this stays out of the GPU, which makes 50,000 loads quick.
const maxTexture = 1024

// numberedImage returns an image whose first pixel is a number. The player goes by
// contents, so such a file shows that it was chosen whatever its extension.
func numberedImage(tb testing.TB, number int) []byte {
	row := image.NewRGBA(image.Rect(0, 0, maxTexture+1, 1))
	draw.Draw(row, row.Rect, image.Black, image.Point{}, draw.Src)
	row.SetRGBA(0, 0, color.RGBA{R: byte(number >> 16), G: byte(number >> 8), B: byte(number), A: 255})
	var file bytes.Buffer
	require.NoError(tb, bmp.Encode(&file, row))
	return file.Bytes()
}

// requestsFor returns each way in which stock can be asked for the files: whole,
// and cut at each dot, in changing letter case.
func requestsFor(files []string) []string {
	requests := map[string]bool{}
	for i, file := range files {
		for name := file; !strings.HasSuffix(name, "/") && name != ""; name = strings.TrimSuffix(name, filepath.Ext(name)) {
			if i++; i%2 == 0 {
				requests[name] = true
			} else {
				requests[string(swapASCIICase([]byte(name)))] = true
			}
			if filepath.Ext(name) == "" {
				break
			}
		}
	}
	return slices.Sorted(maps.Keys(requests))
}

func swapASCIICase(name []byte) []byte {
	for i, c := range name {
		if lower := c | 0x20; lower >= 'a' && lower <= 'z' {
			name[i] ^= 0x20
		}
	}
	return name
}

// Where several files answer a request, stock takes the first in the folder's
// listing. That is the one difference that these trees may show.
func TestRealGamesResolveAsInStock(t *testing.T) {
	testenv.Path(t, "KIRIN_STOCK_PLAYER")
	for _, game := range testenv.Games(t) {
		t.Run(filepath.Base(game), func(t *testing.T) {
			files := testtree.Listed(t, game)
			root := testtree.Fill(t, t.TempDir(), files, func(i int) []byte { return numberedImage(t, i) })
			requests := requestsFor(files)
			x := pathindex.Loaded(t, pathindex.Options{Watch: true}, root)
			reordered := 0
			for i, answer := range askStock(t, "which_file.rb", []string{root}, requests) {
				number, err := strconv.Atoi(answer)
				require.NoError(t, err, requests[i])
				candidates := x.Candidates(requests[i], 0)
				require.Contains(t, candidates, files[number], requests[i])
				require.Equal(t, candidates[0], pathindex.Best(x, requests[i], 0))
				if candidates[0] != files[number] {
					reordered++
					assert.LessOrEqual(t, strings.Count(candidates[0], "."), strings.Count(files[number], "."), requests[i])
				}
			}
			t.Logf("%d requests; %d have several files, of which stock listed another first", len(requests), reordered)
		})
	}
}

// The differences that docs/names.md lists, where stock's answer is certain, and two odd names that are none.
func TestDifferencesFromStock(t *testing.T) {
	files := []string{
		"game/G/spider.png", "rtp/G/Spider.png", "game/G/23.93.png", "rtp/G/23.png", "game/G/x.png.bak", "rtp/G/x.png",
		"game/G/.png", "game/G/caf\xe9.png", "game/G/Éclair.png", "elsewhere/far.png",
	}
	root := testtree.Fill(t, t.TempDir(), files, func(i int) []byte { return numberedImage(t, i) })
	require.NoError(t, os.Symlink(root+"/elsewhere", root+"/game/Linked"))
	cases := []struct{ request, stock, ours string }{
		{"G/spider", "rtp/G/Spider.png", "G/spider.png"},
		{"G/23", "game/G/23.93.png", "G/23.png"},
		{"G/x.png", "game/G/x.png.bak", "G/x.png"},
		{"G/", "game/G/.png", "G/.png"},
		{"G/CAF\xe9", "game/G/caf\xe9.png", "G/caf\xe9.png"},
		{"G/éclair", "", "G/Éclair.png"},
		{"G/Eclair", "", "G/Éclair.png"},
		{"Linked/far", "", "Linked/far.png"},
	}
	var requests []string
	for _, c := range cases {
		requests = append(requests, c.request)
	}
	mounts := []string{root + "/game", root + "/rtp"}
	x := pathindex.Loaded(t, pathindex.Options{AllowSymlinks: true}, mounts...)
	for i, answer := range askStock(t, "which_file.rb", mounts, requests) {
		if cases[i].stock == "" {
			assert.Contains(t, answer, "ENOENT", requests[i])
		} else {
			assert.Equal(t, strconv.Itoa(slices.Index(files, cases[i].stock)), answer, requests[i])
		}
		assert.Equal(t, cases[i].ours, pathindex.Best(x, requests[i], 0))
	}
}

func TestMountsRankAsInStock(t *testing.T) {
	layers := [][]string{
		{"G/patched.jpg"},
		{"G/patched.png", "G/packed.png"},
		{"G/packed.png", "G/zipped.png"},
		{"G/zipped.bmp", "G/spider.png"},
		{"G/spider.png", "G/rtp.png"},
	}
	var mounts []string
	for i, names := range layers {
		mounts = append(mounts, testtree.Fill(t, t.TempDir(), names, func(int) []byte { return numberedImage(t, i) }))
	}
	mounts[1] = pathindex.FileWith(t, "Game.rgssad", testarchive.RGSSAD(1, testarchive.FromFolder(t, mounts[1])...))
	mounts[2] = pathindex.FileWith(t, "more.zip", testarchive.Zip(zip.Deflate, testarchive.FromFolder(t, mounts[2])...))
	requests := []string{"g/patched", "G/patched.png", "G/packed", "g/ZIPPED", "G/Spider", `G\rtp`, "G/./x/../rtp.png"}
	x := pathindex.Loaded(t, pathindex.Options{}, mounts...)
	for i, answer := range askStock(t, "which_file.rb", mounts, requests) {
		_, mount, ok := x.Resolve(nil, requests[i], 0, 0)
		require.True(t, ok, requests[i])
		assert.Equal(t, answer, strconv.Itoa(slices.Index(mounts, mount.Path)), requests[i])
	}
}

// filesOf returns the paths of all the merged tree's files.
func filesOf(tb testing.TB, x *pathindex.Index) []string {
	var paths []string
	require.NoError(tb, fs.WalkDir(x.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestRGSSADReadsAsInStock(t *testing.T) {
	files := pathindex.Members("Top.ini", "Graphics/ボス.png", "Graphics/Deep/er/\x83\x41.png", "Data/twice")
	files = append(files, testarchive.File{Name: "Data/twice", Data: []byte("second")})
	for size := range 9 {
		files = append(files, testarchive.File{Name: fmt.Sprint("Data/", size), Data: bytes.Repeat([]byte{byte(size)}, size*1001)})
	}
	for version, name := range map[int]string{1: "Game.rgssad", 2: "Game.rgss2a", 3: "Game.rgss3a"} {
		path := pathindex.FileWith(t, name, testarchive.RGSSAD(version, files...))
		assert.Len(t, checkContentsAgainstStock(t, path), len(files)-1)
	}
}

// KIRIN_ARCHIVES is a folder of archives that RPG Maker itself wrote.
func TestRealArchivesReadAsInStock(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Path(t, "KIRIN_ARCHIVES"), "*"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Logf("%s: %d files", filepath.Base(path), len(checkContentsAgainstStock(t, path)))
	}
}

func checkContentsAgainstStock(t *testing.T, archive string) []string {
	x := pathindex.Loaded(t, pathindex.Options{}, archive)
	paths := filesOf(t, x)
	require.NotEmpty(t, paths)
	for i, answer := range askStock(t, "contents.rb", []string{archive}, paths) {
		require.Equal(t, answer, hex.EncodeToString([]byte(pathindex.Read(t, x, paths[i]))), paths[i])
	}
	return paths
}
