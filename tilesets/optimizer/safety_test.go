package optimizer

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/tilesets"
	"kirin/tilesets/audit"
	"kirin/tilesets/output"
)

var errInjected = errors.New("injected failure")

// An interruption is what happens at a run's nth change to the disk.
type interruption int

const (
	kill      interruption = iota // a file is cut short, and nothing more happens
	fullDisk                      // from then on, only removing works
	cancelled                     // the run's context ends
)

type faultyDisk struct {
	kind   interruption
	cancel func()

	mu   sync.Mutex
	left int // changes before the interruption; negative after it
}

// change does something to the disk, unless the interruption forbids it.
func (d *faultyDisk) change(needsSpace bool, do, doInPart func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.left--
	switch {
	case d.left >= 0, d.kind == fullDisk && !needsSpace:
		return do()
	case d.kind == cancelled:
		d.cancel()
		return do()
	case doInPart != nil && (d.left == -1 || d.kind == fullDisk):
		return errors.Join(doInPart(), errInjected)
	}
	return errInjected
}

func (d *faultyDisk) Mkdir(path string) error {
	return d.change(true, func() error { return output.SystemDisk{}.Mkdir(path) }, nil)
}

func (d *faultyDisk) Create(path string, data []byte) error {
	return d.change(true,
		func() error { return output.SystemDisk{}.Create(path, data) },
		func() error { return output.SystemDisk{}.Create(path, data[:[]int{0, 5, len(data) / 2}[len(data)%3]]) })
}

func (d *faultyDisk) Rename(from, to string) error {
	return d.change(true, func() error { return output.SystemDisk{}.Rename(from, to) }, nil)
}

func (d *faultyDisk) Remove(path string) error {
	return d.change(false, func() error { return output.SystemDisk{}.Remove(path) }, nil)
}

// requirePlayable checks that the index, if there is one, is one of those given,
// and that every file it names is sound.
func requirePlayable(g *game, indexes ...[]byte) {
	g.tb.Helper()
	index, err := os.ReadFile(g.path(tilesets.IndexPath))
	if errors.Is(err, fs.ErrNotExist) {
		index = nil
	}
	require.Contains(g.tb, indexes, index)
	if index == nil {
		return
	}
	for _, t := range g.index().Tilesets() {
		_, err := t.File().Load(nil)
		require.NoError(g.tb, err)
		for _, v := range t.Variants() {
			_, err := v.File().Load(nil)
			require.NoError(g.tb, err)
		}
	}
}

func TestInterruptedAtEveryWrite(t *testing.T) {
	// Blank tilesets keep the hundreds of runs quick.
	plain, first := blankPNG(t, 256, testHeight), newGame(t)
	first.write(demogame.TilesetPath, plain)
	first.write(secondTileset, plain)
	update := copyGame(t, os.DirFS(first.dir))
	update.optimize(Options{})
	oldIndex := update.read(tilesets.IndexPath)
	update.writeMap(1, 1, 400, 401)
	update.write(secondTileset, blankPNG(t, 256, testHeight+32))

	for name, start := range map[string]*game{"first run": first, "update": update} {
		finished := copyGame(t, os.DirFS(start.dir))
		finished.optimize(Options{})
		states := [][]byte{nil, finished.read(tilesets.IndexPath)}
		if start == update {
			states[0] = oldIndex
		}
		optimized := finished.snapshot(".")
		finished.clean()
		pristine := finished.snapshot(".")

		for kind, kindName := range []string{"kill", "full disk", "cancel"} {
			t.Run(name+", "+kindName, func(t *testing.T) {
				for n := 0; ; n++ {
					g := copyGame(t, os.DirFS(start.dir))
					ctx, cancel := context.WithCancel(t.Context())
					disk := &faultyDisk{kind: interruption(kind), cancel: cancel, left: n}
					_, err := optimize(ctx, g.files, g.dir, Options{}, disk)
					cancel()
					if disk.left >= 0 {
						require.NoError(t, err)
						require.Greater(t, n, 10)
						return
					}
					requirePlayable(g, states...)
					if manifest, _ := os.ReadFile(g.path(inOutput(output.ManifestName))); err != nil && n >= 3 {
						require.Contains(t, string(manifest), `"finished": false`)
					}

					cleaned := copyGame(t, os.DirFS(g.dir))
					cleaned.clean()
					require.Equal(t, pristine, cleaned.snapshot("."), "cleaning after write %d", n)
					g.optimize(Options{})
					require.Equal(t, optimized, g.snapshot("."), "the run after write %d", n)
				}
			})
		}
	}
}

func TestAFullDiskLeavesNoNewFiles(t *testing.T) {
	g := newGame(t)
	_, err := optimize(t.Context(), g.files, g.dir, Options{}, &faultyDisk{kind: fullDisk, left: 6})
	require.ErrorIs(t, err, errInjected)
	assert.ElementsMatch(t, []string{".", output.ManifestName}, slices.Collect(maps.Keys(g.snapshot(tilesets.Dir))))
}

func TestCleanInterruptedAtEveryWrite(t *testing.T) {
	g := newGame(t)
	pristine := g.snapshot(".")
	files := g.optimize(Options{}).FilesWritten
	index := g.read(tilesets.IndexPath)
	for n := range files + 2 {
		cut := copyGame(t, os.DirFS(g.dir))
		_, _ = output.Clean(cut.dir, &faultyDisk{left: n})
		requirePlayable(cut, nil, index)
		cut.clean()
		require.Equal(t, pristine, cut.snapshot("."))
	}
}

func TestARerunWithNoChangeWritesNothing(t *testing.T) {
	g := newGame(t)
	g.optimize(Options{})
	disk := &faultyDisk{}
	_, err := optimize(t.Context(), g.files, g.dir, Options{}, disk)
	require.NoError(t, err)
	assert.Zero(t, disk.left)
}

func TestOtherPeoplesFilesStay(t *testing.T) {
	g := newGame(t)
	g.optimize(Options{})
	ours := g.read(inOutput(g.index().Map(1).FileName()))
	g.clean()
	for name, data := range map[string][]byte{
		"notes.txt": []byte("mine"), "empty": nil, "manifest.json": []byte("{}"), "Exterior_a1b2.png": []byte("KAL4"),
		"meadow_0123456789abcdef.kal4":        []byte("KAL4 by another program"),
		"meadow_0123456789abcdef - Copy.kal4": ours,
		"backup/meadow_0123456789abcdef.kal4": ours,
	} {
		g.write(inOutput(name), data)
	}
	before := g.snapshot(".")
	g.optimize(Options{})
	g.writeMap(9, 1, 400)
	g.optimize(Options{})
	g.remove("Data/Map009.rxdata")
	g.clean()
	assert.Equal(t, before, g.snapshot("."))
}

func TestAForeignIndexNeedsForce(t *testing.T) {
	for _, name := range []string{tilesets.IndexName, output.ManifestName} {
		g := newGame(t)
		g.write(inOutput(name), []byte("KGI1 and some forty more bytes from another program"))
		before := g.snapshot(".")
		_, err := Optimize(t.Context(), g.files, g.dir, Options{})
		require.ErrorIs(t, err, output.ErrForeign)
		require.ErrorContains(t, err, name)
		assert.Equal(t, audit.Absent, g.status())
		g.clean()
		assert.Equal(t, before, g.snapshot("."))

		g.optimize(Options{Force: true})
		assert.Equal(t, audit.UpToDate, g.status())
	}
}

func TestOurIndexIsKnownWithAnyByteFlipped(t *testing.T) {
	g := newGame(t)
	g.optimize(Options{})
	index := g.read(tilesets.IndexPath)
	for at := range index {
		index[at] ^= 0xff
		require.True(t, output.IsOurIndex(index), "byte %d", at)
		index[at] ^= 0xff
	}
}

func TestAPowerCutNeedsNoForce(t *testing.T) {
	g := newGame(t)
	g.optimize(Options{})
	want := g.snapshot(".")
	for _, name := range []string{tilesets.IndexName, output.ManifestName, g.index().Map(1).FileName()} {
		g.write(inOutput(name), make([]byte, len(g.read(inOutput(name)))))
	}
	assert.Equal(t, audit.Stale, g.status())
	g.optimize(Options{})
	assert.Equal(t, want, g.snapshot("."))
}

func TestLinksLeadNoWriteOutside(t *testing.T) {
	probe := newGame(t)
	probe.optimize(Options{})
	for _, name := range []string{"", tilesets.IndexName, tilesets.IndexName + ".kirin-tmp", output.ManifestName,
		probe.index().Map(1).FileName()} {
		g, outside := newGame(t), mount(t, t.TempDir())
		outside.write("precious", nil)
		before, target := outside.snapshot("."), outside.dir
		if name != "" {
			target = outside.path("precious")
			require.NoError(t, os.Mkdir(g.path(tilesets.Dir), 0o755))
		}
		if err := os.Symlink(target, g.path(inOutput(name))); err != nil {
			t.Skip("no symbolic links here:", err)
		}
		_, err := Optimize(t.Context(), g.files, g.dir, Options{})
		require.Error(t, err, name)
		_, _ = Optimize(t.Context(), g.files, g.dir, Options{Force: true})
		_, _ = Clean(g.files, g.dir)
		assert.Equal(t, before, outside.snapshot("."), name)
	}
}

func TestATilesetsNameCannotSteerAPath(t *testing.T) {
	root := mount(t, t.TempDir())
	require.NoError(t, os.CopyFS(root.path("game"), demoFiles()))
	g := mount(t, root.path("game"))
	root.write("outside.png", g.read(secondTileset))
	g.write("Graphics/Pictures/up.png", g.read(secondTileset))
	g.nameTilesets(`..\Pictures/up`, "../../../outside", root.path("outside.png"))
	g.writeMap(5, 3, 400)
	before := root.snapshot(".")

	report := g.optimize(Options{})
	assert.Equal(t, 2, report.MapsOptimized)
	assert.Len(t, report.Skipped, 2)
	for name := range root.snapshot(".") {
		if _, old := before[name]; !old {
			assert.Regexp(t, `^game/Graphics/Tilesets/KirinOptimized(/[a-z0-9_-]+\.[a-z0-9]+)?$`, name)
		}
	}
}

func TestRunsAtOnceDoNoHarm(t *testing.T) {
	g := newGame(t)
	var (
		runs   sync.WaitGroup
		failed [6]error
	)
	for i := range failed {
		other := mount(t, g.dir)
		runs.Go(func() {
			for failed[i] = output.ErrBusy; errors.Is(failed[i], output.ErrBusy); time.Sleep(time.Millisecond) {
				if i%3 == 0 {
					_, failed[i] = Clean(other.files, other.dir)
				} else {
					_, failed[i] = Optimize(t.Context(), other.files, other.dir, Options{})
				}
			}
		})
	}
	runs.Wait()
	require.NoError(t, errors.Join(failed[:]...))
	assert.NotEqual(t, audit.Stale, g.status())
}

func TestASecondRunIsTurnedAway(t *testing.T) {
	g := newGame(t)
	var second error
	g.optimize(Options{Progress: func(done, total int) {
		if done < total/2 {
			_, second = Clean(g.files, g.dir)
		}
	}})
	assert.ErrorIs(t, second, output.ErrBusy)
}

func TestARunBesideAPlayingGame(t *testing.T) {
	g := newGame(t)
	g.optimize(Options{})
	playing, original := g.index().Map(1), decodePNG(t, g.read(demogame.TilesetPath))
	stored := g.openImage(playing.Tileset)
	defer stored.Close()

	g.write(demogame.TilesetPath, g.read(secondTileset))
	g.optimize(Options{})
	got := make([]byte, playing.Len()*tileBytes)
	require.ErrorIs(t, playing.File().Decode(got, tilesets.RGBA), fs.ErrNotExist)
	assert.True(t, slices.Equal(tilesOf(original, playing.Tiles()), readTiles(t, stored, playing.Tiles())))
}

func TestAPanicOnAWorkerIsAnError(t *testing.T) {
	g := newGame(t)
	_, err := Optimize(t.Context(), g.files, g.dir, Options{Progress: func(int, int) { panic("from the host") }})
	require.ErrorContains(t, err, "from the host")
	g.optimize(Options{})
}
