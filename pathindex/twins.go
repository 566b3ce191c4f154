package pathindex

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"kirin/pathindex/internal/fold"
)

// Twins are names in one folder that Windows would take for one, such as "Save" and
// "save". A game that has both means two files, also after one of them is gone: a
// write to that one must not land in the other. So twins are remembered for the run.
type twins struct {
	any   atomic.Bool
	mu    sync.Mutex
	names map[twinKey][]string
}

type twinKey struct {
	folder string
	hash   uint32
}

// entryMeant returns the entry that a call on the disk means by name, or -1: the one
// so spelled, or else the one that Windows would take for it, unless that has had a twin.
func (n *node) entryMeant(l *listing, name string, flags SpellFlags) int {
	spelled, other, count := -1, -1, 0
	for i, match := range l.named(name) {
		if match == fold.Same {
			spelled, count = i, count+1
		} else if match <= fold.OtherCase && fold.OneFile(l.Name(i), name, flags&NotUTF8 == 0) {
			other, count = i, count+1
		}
	}
	if count > 1 {
		n.rememberTwins(l, name)
	}
	isTwin := func(twin string) bool { return fold.OneFile(twin, name, true) }
	if spelled >= 0 || other < 0 || slices.ContainsFunc(n.twinsLike(name), isTwin) {
		return spelled
	}
	return other
}

// rememberTwins notes the entries that are one file with name, if there are several.
func (n *node) rememberTwins(l *listing, name string) {
	var room [2]string
	found := room[:0]
	for i, match := range l.named(name) {
		if match == fold.Same || match <= fold.OtherCase && fold.OneFile(l.Name(i), name, true) {
			found = append(found, l.Name(i))
		}
	}
	if len(found) < 2 {
		return
	}
	t, key := &n.mount.index.twins, twinKey{n.absolute(), fold.Hash(name)}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.names == nil {
		t.names = map[twinKey][]string{}
	}
	for _, twin := range found {
		if !slices.Contains(t.names[key], twin) {
			t.names[key] = append(t.names[key], strings.Clone(twin))
		}
	}
	t.any.Store(true)
}

// twinsLike returns the twins remembered in n that have name's hash.
func (n *node) twinsLike(name string) []string {
	t := &n.mount.index.twins
	if !t.any.Load() || !n.onDisk {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.names[twinKey{n.absolute(), fold.Hash(name)}]
}

// stoodBesideATwin reports whether this very spelling has been a twin in n.
func (n *node) stoodBesideATwin(name string) bool { return slices.Contains(n.twinsLike(name), name) }
