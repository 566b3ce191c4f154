package pathindex

import (
	"strings"

	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// A step is one name of a requested path.
type step struct {
	text string
	hash uint32
}

// How many steps, and how many places, fit on the stack.
const usualDepth, usualPlaces = 12, 6

// parsePath appends the steps of path, with "." and ".." folded, to an empty
// dst. It fails for a path that leaves the tree or is past the limits. If the
// path does not end in a name, it can only be a folder's.
func parsePath(dst []step, path string) (steps []step, endsInName, ok bool) {
	if len(path) > MaxPathLength {
		return nil, false, false
	}
	for start := 0; start <= len(path); {
		end, hash := fold.NameAt(path, start)
		text := path[start:end]
		start, endsInName = end+1, false
		switch text {
		case "", ".":
		case "..":
			if len(dst) == 0 {
				return nil, false, false
			}
			dst = dst[:len(dst)-1]
		default:
			dst, endsInName = append(dst, step{text, hash}), true
		}
	}
	return dst, endsInName, len(dst) <= MaxDepth
}

// A place is a folder that a requested path leads to. A path leads to one in
// each mount that has it, and to more where folders differ only in spelling.
type place struct {
	node    *node
	listing *listing
	rank    rank
}

// maxPlaces bounds the places of one mount, which links in a loop can multiply.
const maxPlaces = 64

// appendPlaces appends the folders of m that steps lead to. There, the caller will
// look for the name wanted, or for everything.
func (m *mount) appendPlaces(dst []place, steps []step, wanted string, r rank, c care) []place {
	if c == verify && m.oneStampMaySuffice() {
		_, last := m.walk(dst, steps, wanted, r, trust)
		if (m.ignoresCase.Load() || last.isAloneAt(steps)) && last.allQuietAbove() && last.current(verify, nameAt(steps, last, wanted)).kind == Dir {
			if found, again := m.walk(dst, steps, wanted, r, trust); again == last {
				return found
			}
		}
	}
	dst, _ = m.walk(dst, steps, wanted, r, c)
	return dst
}

// isAloneAt reports whether steps lead to n by exact names, past no twin and no link.
func (n *node) isAloneAt(steps []step) bool {
	for depth := strings.Count(n.path, "/") - 1; n.parent != nil; n, depth = n.parent, depth-1 {
		if _, name := n.parent.listing.Load().Only(steps[depth].hash); name != steps[depth].text || n.isLink {
			return false
		}
	}
	return true
}

// nameAt returns the name that a walk looks for in a folder on its way.
func nameAt(steps []step, n *node, wanted string) string {
	if depth := strings.Count(n.path, "/"); depth < len(steps) {
		return steps[depth].text
	}
	return wanted
}

// walk appends the places that steps lead to in m, and returns the last folder
// that it entered on the way.
func (m *mount) walk(dst []place, steps []step, wanted string, r rank, c care) ([]place, *node) {
	// Nearly always each step names one plain folder, or nothing.
	for n, at := m.top, 0; ; at++ {
		l := n.known(c)
		if l == nil {
			l = n.checked(c, nameAt(steps, n, wanted))
		}
		if at > 0 && !n.leadsOn(l) {
			return dst, n
		} else if at == len(steps) {
			return append(dst, place{n, l, r}), n
		}
		i, name := l.Only(steps[at].hash)
		if i == table.None || i != table.Several && l.child(i) == nil {
			return dst, n
		}
		if i == table.Several || l.child(i).isLink {
			return m.walkBranching(dst, place{n, l, r}, steps[at:], c)
		}
		match := fold.Compare(name, steps[at].text)
		if match == fold.Different {
			return dst, n
		}
		n, r = l.child(i), r.after(match)
	}
}

// leadsOn reports whether a path can go on through n, whose listing is l. A
// folder that cannot be read just now keeps its last names.
func (n *node) leadsOn(l *listing) bool { return l.kind == Dir || l.kind == Unknown && !n.isLink }

// walkBranching is walk from a place where there may be twins or links.
func (m *mount) walkBranching(dst []place, from place, steps []step, c care) ([]place, *node) {
	start, deepest := len(dst), from.node
	dst = append(dst, from)
	for _, step := range steps {
		end := len(dst)
		for _, p := range dst[start:end] {
			for i, match := range p.listing.named(step.text) {
				child := p.listing.child(i)
				if child == nil || len(dst)-end == maxPlaces {
					continue
				}
				if !child.isLink || m.index.options.AllowSymlinks {
					deepest = child
					if l := child.current(c, everything); child.leadsOn(l) {
						dst = append(dst, place{child, l, p.rank.after(match)})
					}
				}
			}
		}
		// This level's places give way to the next one's.
		found := len(dst) - end
		for i := range found {
			dst[start+i] = dst[end+i]
		}
		dst = dst[:start+found]
	}
	return dst, deepest
}
