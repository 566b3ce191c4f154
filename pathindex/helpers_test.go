package pathindex

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testtree"
)

// tree returns a new folder with the named files, each holding its own name.
func tree(tb testing.TB, names ...string) string {
	tb.Helper()
	return testtree.Write(tb, tb.TempDir(), names...)
}

// fileWith returns a new file.
func fileWith(tb testing.TB, name string, data []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(tb, os.WriteFile(path, data, 0o644))
	return path
}

// mounted returns an index of the mounts, not yet loaded.
func mounted(tb testing.TB, options Options, mounts ...string) *Index {
	tb.Helper()
	x := New(options)
	tb.Cleanup(func() { require.NoError(tb, x.Close()) })
	for _, path := range mounts {
		require.NoError(tb, x.Mount(path, ""))
	}
	return x
}

// loaded returns a loaded index of the mounts.
func loaded(tb testing.TB, options Options, mounts ...string) *Index {
	tb.Helper()
	x := mounted(tb, options, mounts...)
	require.NoError(tb, x.Load())
	return x
}

// inBothModes runs a test with change notification and with folder times alone.
func inBothModes(t *testing.T, test func(*testing.T, Options)) {
	t.Run("watching", func(t *testing.T) { test(t, Options{Watch: true}) })
	t.Run("by stamps", func(t *testing.T) { test(t, Options{}) })
}

func resolve(x *Index, name string, flags Flags) string {
	path, _, _ := x.Resolve(nil, name, flags, 0)
	return string(path)
}

func namesOf(entries []Entry) []string {
	names := []string{}
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

func list(x *Index, dir string) []string {
	entries, _ := x.List(dir)
	return namesOf(entries)
}
