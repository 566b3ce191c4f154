package pathindex

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testtree"
)

// A shuffledGame is a real folder that changes at random. Its few names collide
// often, in case, stem and kind.
type shuffledGame struct {
	*rand.Rand
	t    *testing.T
	root string
}

func (g shuffledGame) somePath() string {
	folders, files := []string{"d", "D", "e"}, []string{"a", "a.png", "A.png", "a.txt", "a.1.png", "b.png", "d", "e"}
	var steps []string
	for range g.IntN(4) {
		steps = append(steps, folders[g.IntN(len(folders))])
	}
	return path.Join(append(steps, files[g.IntN(len(files))])...)
}

// change tries one thing. That many tries fail, as a file is in the way, is harmless.
func (g shuffledGame) change() {
	target := filepath.Join(g.root, g.somePath())
	existing := target
	if all := slices.Sorted(maps.Keys(g.walk())); len(all) > 0 {
		existing = filepath.Join(g.root, all[g.IntN(len(all))])
	}
	switch g.IntN(8) {
	case 0:
		_ = os.RemoveAll(existing)
	case 1, 2:
		_ = os.Rename(existing, target)
	case 3:
		if folder, err := os.Stat(filepath.Dir(existing)); err == nil {
			_ = os.Remove(existing)
			_ = os.Chtimes(filepath.Dir(existing), time.Time{}, folder.ModTime())
		}
	default:
		_ = os.MkdirAll(filepath.Dir(target), 0o755)
		_ = os.WriteFile(target, nil, 0o644)
	}
}

// walk is the naive reading of the folder.
func (g shuffledGame) walk() map[string]Kind {
	all := map[string]Kind{}
	require.NoError(g.t, fs.WalkDir(os.DirFS(g.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if all[name] = File; err == nil && entry.IsDir() {
			all[name] = Dir
		}
		return err
	}))
	delete(all, ".")
	return all
}

// ask compares one query about one path with the walk.
func (g shuffledGame) ask(x *Index, all map[string]Kind) {
	name := g.somePath()
	lower := strings.ToLower(name)
	var candidates []string
	exists, inside := false, []string{}
	for actual, kind := range all {
		folded := strings.ToLower(actual)
		exists = exists || folded == lower
		if kind == File && path.Dir(folded) == path.Dir(lower) && strings.HasPrefix(folded+".", lower+".") {
			candidates = append(candidates, actual)
		}
		if path.Dir(folded) == path.Dir(lower) {
			inside = append(inside, path.Base(actual))
		}
	}
	switch g.IntN(5) {
	case 0:
		require.ElementsMatch(g.t, candidates, x.Candidates(name, 0), name)
	case 1:
		require.Equal(g.t, exists, x.Exists(name) != Missing, name)
	case 2:
		slices.Sort(inside)
		require.Equal(g.t, slices.Compact(inside), list(x, path.Dir(name)), name)
	case 3:
		spelled, kind := x.Locate(nil, g.root, name)
		if kind == Unknown && runtime.GOOS == "windows" {
			kind = Missing
		}
		require.Equal(g.t, all[string(spelled)], kind, name)
		if all[name] != Missing {
			require.Equal(g.t, name, string(spelled))
		} else if !x.twins.any.Load() {
			require.Equal(g.t, exists, kind != Missing, name)
		}
	case 4:
		best := resolve(x, name, Fresh)
		require.Equal(g.t, append(x.Candidates(name, 0), "")[0], best, name)
	}
}

// held returns all that the index holds, without letting it look at the disk.
func held(x *Index) map[string]Kind {
	all := map[string]Kind{}
	for _, m := range x.published() {
		m.root.visit(func(n *node, l *listing) {
			for i := range l.All {
				all[n.path+l.Name(i)] = physicalKinds[l.Type(i)]
			}
		})
	}
	return all
}

func TestTheIndexAgreesWithANaiveWalk(t *testing.T) {
	seeds := 4
	if more, err := strconv.Atoi(os.Getenv("KIRIN_SEEDS")); err == nil {
		seeds = more
	}
	for seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			g := shuffledGame{rand.New(rand.NewPCG(uint64(seed), 0)), t, t.TempDir()}
			cache := t.TempDir()
			for range 6 {
				x := loaded(t, Options{CacheDir: cache, Watch: g.IntN(3) > 0}, g.root)
				if !x.all[0].root.listing.Load().stamp.Coarse() { // or folders wait for their first use
					require.Equal(t, g.walk(), held(x), "after a start")
				}
				for range 40 {
					for range 1 + g.IntN(3) {
						g.change()
					}
					if g.IntN(40) == 0 {
						testtree.Settle() // or every stamp would be too new to be relied on
					}
					all := g.walk()
					for range g.IntN(12) {
						g.ask(x, all)
					}
					if g.IntN(10) == 0 {
						require.NoError(t, x.Refresh())
						require.Equal(t, all, held(x), "after Refresh")
					}
				}
				testtree.Settle()
				if g.IntN(2) == 0 {
					require.NoError(t, x.Refresh())
				}
				require.NoError(t, x.Close())
				for range g.IntN(6) {
					g.change()
				}
			}
		})
	}
}
