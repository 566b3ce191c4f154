package engine

import (
	"os"
	"path/filepath"
	"runtime/metrics"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/testtree"
	"kirin/tilesets"
)

func openDemoFolder(tb testing.TB, o demogame.Options) *Game {
	dir := tb.TempDir()
	require.NoError(tb, demogame.Write(dir, o))
	return mustOpenFolder(tb, FolderOptions{Options: Options{Dir: dir}})
}

func TestOptimizeAndCleanTakeEffectAtOnce(t *testing.T) {
	g := openDemoFolder(t, demogame.Options{TilesetHeight: 4128})
	expect := func(want Status) {
		t.Helper()
		status, err := g.Status(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, status)
		_, err = g.ReadMap(1, tilesets.RGBA)
		assert.Equal(t, want == UpToDate, err == nil, "%v", err)
	}
	expect(Absent)
	_, err := g.Optimize(t.Context(), OptimizeOptions{})
	require.NoError(t, err)
	expect(UpToDate)
	_, err = g.Clean()
	require.NoError(t, err)
	expect(Absent)
}

// heldHeap returns the heap that has not gone back to the system.
func heldHeap() (bytes int64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/unused:bytes"}, {Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	for _, sample := range samples {
		bytes += int64(sample.Value.Uint64())
	}
	return bytes
}

func TestOptimizeGivesItsMemoryBack(t *testing.T) {
	g := openDemoFolder(t, demogame.Options{Maps: 40})
	g.longLived = true
	ReleaseMemory()
	before := heldHeap()
	_, err := g.Optimize(t.Context(), OptimizeOptions{})
	require.NoError(t, err)
	assert.Less(t, heldHeap()-before, int64(2<<20))
}

func TestInspectFindsCollisions(t *testing.T) {
	g := openDemoFolder(t, demogame.Options{TilesetHeight: 32})
	testtree.Touch(t, g.Dir, "Audio/Route 1.mid", "Audio/Routé 1.mid", "Audio/Routé 1.mid.bak", "Audio/Route 1.ogg",
		"Audio/か.ogg", "Audio/が.ogg", "Audio/Жук.ogg", "Audio/жук.ogg", "Pictures/a.png", "Pictures/A.PNG", "pictures/b.png")
	if _, err := os.Stat(filepath.Join(g.Dir, "AUDIO")); err == nil {
		t.Skip("this file system ignores letter case")
	}
	result, err := g.Inspect(t.Context())
	require.NoError(t, err)
	assert.Equal(t, [][]string{
		{"Audio/Route 1.mid", "Audio/Routé 1.mid"},
		{"Audio/Жук.ogg", "Audio/жук.ogg"},
		{"Pictures", "pictures"},
		{"Pictures/A.PNG", "Pictures/a.png"},
	}, result.Collisions)
}
