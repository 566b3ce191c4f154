// Package testtree makes folder trees for tests and benchmarks.
package testtree

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Write creates the named files below root, each holding its own name, and
// returns root. A name that ends in a slash is a folder.
func Write(tb testing.TB, root string, names ...string) string {
	tb.Helper()
	return Fill(tb, root, names, func(i int) []byte { return []byte(names[i]) })
}

// Touch is Write with empty files, which large trees make much faster.
func Touch(tb testing.TB, root string, names ...string) string {
	tb.Helper()
	return Fill(tb, root, names, func(int) []byte { return nil })
}

// Fill is Write with contents(i) in the file names[i].
func Fill(tb testing.TB, root string, names []string, contents func(i int) []byte) string {
	tb.Helper()
	var made string
	for i, name := range names {
		folder, file := filepath.Split(root + "/" + name)
		if folder != made {
			require.NoError(tb, os.MkdirAll(folder, 0o755))
			made = folder
		}
		if file != "" {
			require.NoError(tb, os.WriteFile(folder+file, contents(i), 0o644))
		}
	}
	return root
}

// Names returns n paths shaped like a large game's. Three fifths lie in folders
// of 2,000 sprites and the rest in folders of 45, so 23,000 files have about 210.
func Names(n int) []string {
	names := make([]string, n)
	for i := range names {
		switch sprites := n * 3 / 5; {
		case i < sprites:
			names[i] = fmt.Sprintf("Graphics/Pokemon/Set %d/SPECIES_%d.png", i/2000, i)
		case i/45%3 == 0:
			names[i] = fmt.Sprintf("Audio/SE/Bank %d/Sound %d.ogg", i/45, i)
		default:
			names[i] = fmt.Sprintf("Graphics/Pictures/Scene %d/overlay_%d.png", i/45, i)
		}
	}
	return names
}

// Listed returns the paths in the files.txt of one of testenv.Games.
func Listed(tb testing.TB, game string) []string {
	tb.Helper()
	list, err := os.ReadFile(filepath.Join(game, "files.txt"))
	require.NoError(tb, err)
	return strings.Split(strings.TrimSuffix(string(list), "\n"), "\n")
}

// Settle waits for the file system's clock to tick. The index rereads a folder
// that changed in the same tick as it was listed, which would upset a count.
func Settle() { time.Sleep(30 * time.Millisecond) }
