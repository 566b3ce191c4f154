package engine

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testenv"
	"kirin/tilesets"
	"kirin/tilesets/picture"
)

const limit = 4096

// A cachedRun is one run of a game that has a cache folder.
type cachedRun struct {
	*Game
	t    testing.TB
	mu   sync.Mutex
	logs []string
}

func startRun(t testing.TB, cacheDir string) *cachedRun {
	r := &cachedRun{t: t}
	var err error
	r.Game, err = Open(Options{Dir: os.TempDir(), CacheDir: cacheDir, Log: func(line string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.logs = append(r.logs, line)
	}})
	require.NoError(t, err)
	t.Cleanup(func() { _ = r.Close() })
	return r
}

type sample struct {
	*image.NRGBA
	file ImageFile
}

func newSample(width, height int) sample {
	m := demogame.Image(width, height)
	return sample{m, ImageFile{Name: "sample", Data: demogame.PNG(m), TextureLimit: limit}}
}

var madeSamples sync.Map

// sampleOf returns one of a row of images. Their tiles are too many to be read with the
// file's opening, and few enough to wait as pixels.
func sampleOf(number int) sample {
	made, _ := madeSamples.LoadOrStore(number, sync.OnceValue(func() sample { return newSample(1000+number, 900) }))
	return made.(func() sample)()
}

func samples(count int) (all []sample) {
	for number := range count {
		all = append(all, sampleOf(number))
	}
	return all
}

func (r *cachedRun) open(s sample) *Tileset {
	r.t.Helper()
	tileset, err := r.OpenImage(s.file)
	require.NoError(r.t, err)
	return tileset
}

func requirePixels(t testing.TB, want *image.NRGBA, tileset *Tileset) {
	t.Helper()
	got := make([]byte, len(want.Pix))
	require.NoError(t, tileset.ReadRect(got, want.Stride, want.Rect))
	require.True(t, bytes.Equal(want.Pix, got))
}

// playThrough shows the samples in one run, and returns it closed.
func playThrough(t testing.TB, cacheDir string, shown ...sample) *cachedRun {
	t.Helper()
	r := startRun(t, cacheDir)
	r.show(shown...)
	require.NoError(t, r.Close())
	return r
}

func (r *cachedRun) show(shown ...sample) {
	for _, s := range shown {
		tileset := r.open(s)
		requirePixels(r.t, s.NRGBA, tileset)
		require.NoError(r.t, tileset.Close())
	}
}

func cachedFiles(cacheDir string) []string {
	paths, _ := filepath.Glob(filepath.Join(cacheDir, "images", "*"))
	return paths
}

func TestAnImageOfAnySizeIsDecodedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{258, 6256}, {9600, 96}, {4097, 1}, {1, 4097}, {700, 700}, {640, 8000}} {
		s, dir := newSample(size.X, size.Y), t.TempDir()
		assert.EqualValues(t, 1, playThrough(t, dir, s, s).Counters().ImagesDecoded, "%v", size)

		r := startRun(t, dir)
		tileset := r.open(s)
		requirePixels(t, s.NRGBA, tileset)
		for range 30 {
			rect := image.Rect(random.IntN(size.X), random.IntN(size.Y), random.IntN(size.X), random.IntN(size.Y))
			rect.Max = rect.Max.Add(image.Pt(1, 1))
			got := image.NewNRGBA(s.Rect)
			require.NoError(t, tileset.ReadRect(got.Pix[got.PixOffset(rect.Min.X, rect.Min.Y):], got.Stride, rect))
			for y := range size.Y {
				want := make([]byte, s.Stride)
				if y >= rect.Min.Y && y < rect.Max.Y {
					copy(want[4*rect.Min.X:4*rect.Max.X], s.Pix[s.PixOffset(rect.Min.X, y):])
				}
				require.True(t, bytes.Equal(want, got.Pix[y*got.Stride:][:got.Stride]), "%v of %v, row %d", rect, size, y)
			}
		}
		assert.Equal(t, [2]int64{1, 0}, [2]int64{r.Counters().ImagesFromCache, r.Counters().ImagesDecoded})
		assert.Empty(t, r.logs)
	}
}

func TestWhichImagesAreLeftToTheHost(t *testing.T) {
	r := startRun(t, t.TempDir())
	small := newSample(600, 600)
	assert.False(t, r.MayOpenImage(small.file.Data[:picture.StartSize], limit))
	assert.True(t, r.MayOpenImage(small.file.Data[:picture.StartSize], 512))
	assert.Zero(t, testing.AllocsPerRun(10, func() { r.MayOpenImage(small.file.Data, limit) }))
	_, err := r.OpenImage(small.file)
	require.ErrorIs(t, err, ErrNotOptimized)

	cut := sampleOf(0).file
	cut.Data = cut.Data[:len(cut.Data)/2]
	_, err = r.OpenImage(cut)
	require.ErrorIs(t, err, ErrHostDecodes)
	require.ErrorContains(t, err, "sample: the PNG image is cut short")

	require.NoError(t, r.SetCacheLimit(0))
	_, err = r.OpenImage(sampleOf(0).file)
	require.ErrorIs(t, err, ErrNotOptimized)
	require.ErrorIs(t, r.SetCacheLimit(-1), ErrArgument)
}

func TestASmallPNGIsDecodedAndNotKept(t *testing.T) {
	r, small := startRun(t, t.TempDir()), newSample(600, 600)
	size, err := r.DecodeImage(nil, small.file.Data[:picture.StartSize])
	require.ErrorIs(t, err, ErrTooSmall)
	pixels := make([]byte, 4*size.Width*size.Height)
	_, err = r.DecodeImage(pixels, small.file.Data)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(small.Pix, pixels))

	for name, file := range map[string][]byte{
		"large": sampleOf(0).file.Data, "cut": small.file.Data[:len(small.file.Data)/2], "empty": nil,
		"GIF": []byte("GIF89a\x01\x00\x01\x00"), "padded": append(small.file.Data, make([]byte, maxSmallFile)...),
	} {
		_, err = r.DecodeImage(pixels, file)
		require.ErrorIs(t, err, ErrHostDecodes, name)
	}
	require.NoError(t, r.SetCacheLimit(0))
	_, err = r.DecodeImage(pixels, small.file.Data)
	require.ErrorIs(t, err, ErrHostDecodes)
	require.NoError(t, r.Close())
	assert.Zero(t, r.CacheDir.Usage().Images)
}

func TestEachDecoderKeepsItsOwnPixels(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, sampleOf(0), nil))
	dir := t.TempDir()
	for _, cached := range []bool{false, true} {
		r := startRun(t, dir)
		for decoder, pixels := range map[string]*image.NRGBA{"libjpeg": sampleOf(0).NRGBA, "stb": sampleOf(1).NRGBA} {
			f := ImageFile{Name: "photo", Data: file.Bytes(), TextureLimit: limit, Decoder: decoder}
			if !cached {
				_, err := r.OpenImage(f)
				require.ErrorIs(t, err, ErrHostDecodes)
				f.Decoded = &image.NRGBA{Pix: bytes.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
			}
			tileset := r.open(sample{file: f})
			if !cached {
				clear(f.Decoded.Pix)
			}
			requirePixels(t, pixels, tileset)
		}
		require.NoError(t, r.Close())
	}
}

func TestOnlyAnImageInTheFolderOfTilesetsIsOne(t *testing.T) {
	p := play(t, tilesets.Exact)
	for name, want := range map[string]bool{`graphics\tilesets/MEADOW`: true, "Data/Map001": false, "Graphics/Tilesets/absent": false} {
		f := sampleOf(0).file
		f.Name = name
		tileset, err := p.OpenImage(f)
		require.NoError(t, err)
		assert.Equal(t, want, tileset.IsTileset, name)
	}
}

func TestADamagedCacheCostsOnlyTime(t *testing.T) {
	s, dir := sampleOf(0), t.TempDir()
	playThrough(t, dir, sampleOf(1))
	other, err := os.ReadFile(cachedFiles(dir)[0])
	require.NoError(t, err)
	require.NoError(t, CacheDir(dir).Clear())
	playThrough(t, dir, s)
	path := cachedFiles(dir)[0]
	sound, err := os.ReadFile(path)
	require.NoError(t, err)

	damaged := [][]byte{nil, sound[:40], sound[:len(sound)-1], make([]byte, len(sound)), other}
	for _, at := range []int{0, 12, 40, 60, 70, 90, 200, len(sound) / 2, len(sound) - 1} {
		damaged = append(damaged, bytes.Clone(sound))
		damaged[len(damaged)-1][at] ^= 1
	}
	for i, data := range damaged {
		require.NoError(t, os.WriteFile(path, data, 0o600))
		r := startRun(t, dir)
		tileset := r.open(s)
		if err := tileset.ReadRect(make([]byte, len(s.Pix)), s.Stride, s.Rect); err != nil {
			require.ErrorContains(t, err, path)
			r.open(s)
		}
		requirePixels(t, s.NRGBA, tileset)
		require.NoError(t, r.Close())
		assert.Len(t, r.logs, 1, "case %d", i)
		mended, err := os.ReadFile(path)
		require.NoError(t, err)
		require.True(t, bytes.Equal(sound, mended), "case %d", i)
	}
}

func TestACacheThatCannotBeWrittenGivesOneLine(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(blocked, nil, 0o600))
	logs := playThrough(t, blocked, samples(3)...).logs
	require.Len(t, logs, 1)
	assert.Contains(t, logs[0], "an image was not cached")
	assert.Empty(t, playThrough(t, "", samples(3)...).logs)
}

func TestOpenImagesOutliveTheCache(t *testing.T) {
	dir := t.TempDir()
	playThrough(t, dir, sampleOf(0))
	r := startRun(t, dir)
	tileset := r.open(sampleOf(0))
	require.NoError(t, r.CacheDir.Clear())
	require.NoError(t, os.RemoveAll(dir))
	requirePixels(t, sampleOf(0).NRGBA, tileset)
	r.show(sampleOf(1))
	require.NoError(t, r.Close())
	assert.Equal(t, 1, r.CacheDir.Usage().Images)
	assert.Empty(t, r.logs)
}

func TestTheCacheIsItsUsersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the user's cache folder has access rules of its own")
	}
	dir := filepath.Join(t.TempDir(), "kirin")
	playThrough(t, dir, sampleOf(0))
	for _, path := range append(cachedFiles(dir), dir, filepath.Join(dir, "images")) {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Zero(t, info.Mode()&0o077, path)
	}
}

func TestACacheTenTimesOverItsLimit(t *testing.T) {
	dir := t.TempDir()
	playThrough(t, dir, samples(12)...)
	stray := filepath.Join(dir, "images", "notes.kim")
	require.NoError(t, os.WriteFile(stray, nil, 0o600))
	for _, path := range cachedFiles(dir) {
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	}
	most := CacheDir(dir).Usage().ImageBytes / 10

	r := startRun(t, dir)
	require.NoError(t, r.SetCacheLimit(most))
	r.show(sampleOf(5))
	require.NoError(t, r.Close())
	assert.Equal(t, 1, r.CacheDir.Usage().Images)
	assert.Zero(t, playThrough(t, dir, sampleOf(5)).Counters().ImagesDecoded, "the one used last stays")

	r = startRun(t, dir)
	require.NoError(t, r.SetCacheLimit(most))
	r.show(samples(12)...)
	require.NoError(t, r.Close())
	assert.LessOrEqual(t, r.CacheDir.Usage().ImageBytes, most)
	assert.Positive(t, r.CacheDir.Usage().Images)
	assert.FileExists(t, stray)
}

func TestManyOpenImagesTakeFewDescriptors(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it counts through /proc")
	}
	testenv.Path(t, "KIRIN_GAMES") // it is slow
	var many []sample
	for i := range 60 {
		s := sampleOf(0)
		s.file.Data = fmt.Append(bytes.Clone(s.file.Data), i)
		many = append(many, s)
	}
	dir := t.TempDir()
	playThrough(t, dir, many...)
	r := startRun(t, dir)
	before, _ := os.ReadDir("/proc/self/fd")
	for _, s := range many {
		requirePixels(t, s.NRGBA, r.open(s))
	}
	after, _ := os.ReadDir("/proc/self/fd")
	assert.InDelta(t, 32, len(after)-len(before), 3)
}

func TestTheIndexOfAGameThatIsGoneIsDropped(t *testing.T) {
	dir, games := t.TempDir(), []string{t.TempDir(), t.TempDir()}
	for _, game := range games {
		g, err := OpenFolder(FolderOptions{Options: Options{Dir: game, CacheDir: dir}})
		require.NoError(t, err)
		require.NoError(t, g.Close())
	}
	require.Equal(t, 2, CacheDir(dir).Usage().Indexes)
	require.NoError(t, os.Remove(games[0]))
	playThrough(t, dir, sampleOf(0))
	require.Equal(t, 1, CacheDir(dir).Usage().Indexes)
}

// TestFillingPlayer is the process of the two tests after it. It fills a cache that is too
// small, and so never stops writing.
func TestFillingPlayer(t *testing.T) {
	dir := os.Getenv("KIRIN_TEST_CACHE")
	if dir == "" {
		t.Skip("another test runs this")
	}
	for round := 0; round < 3 || os.Getenv("KIRIN_TEST_FOREVER") != ""; round++ {
		for _, s := range samples(4) {
			r := startRun(t, dir)
			require.NoError(t, r.SetCacheLimit(int64(len(s.file.Data))*2))
			r.show(s)
			fmt.Println("writing")
			require.NoError(t, r.Close())
			require.Empty(t, r.logs)
		}
	}
}

func fillingPlayer(t *testing.T, dir string, env ...string) *exec.Cmd {
	testenv.Path(t, "KIRIN_GAMES") // under an emulator, a test cannot start itself
	cmd := exec.Command(os.Args[0], "-test.run=^TestFillingPlayer$")
	cmd.Env = append(append(os.Environ(), "KIRIN_TEST_CACHE="+dir), env...)
	return cmd
}

func TestPlayersAtOnceShareACache(t *testing.T) {
	dir := t.TempDir()
	var players sync.WaitGroup
	for range 2 {
		cmd := fillingPlayer(t, dir)
		players.Go(func() {
			output, err := cmd.CombinedOutput()
			assert.Equal(t, []any{nil, 12}, []any{err, strings.Count(string(output), "writing")}, "%s", output)
		})
	}
	players.Wait()
	assert.Empty(t, playThrough(t, dir, samples(4)...).logs)
}

func TestKillsDuringAFill(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	for range 6 {
		cmd := fillingPlayer(t, dir, "KIRIN_TEST_FOREVER=1")
		output, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		_, err = output.Read(make([]byte, 1))
		require.NoError(t, err)
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		require.NoError(t, cmd.Process.Kill())
		require.Error(t, cmd.Wait())
		assert.Empty(t, playThrough(t, dir, samples(4)...).logs)
	}

	// A kill between the write and the rename is too rare to wait for.
	abandoned := cachedFiles(dir)[0] + ".123.tmp"
	require.NoError(t, os.WriteFile(abandoned, []byte("half"), 0o600))
	for _, path := range cachedFiles(dir) {
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	}
	playThrough(t, dir, sampleOf(0))
	assert.Len(t, cachedFiles(dir), 4)
}
