package pathindex

import (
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

// appendPlaces appends the folders of m that steps lead to.
func (m *mount) appendPlaces(dst []place, steps []step, r rank, c care) []place {
	if c == verify && m.oneStampSuffices() {
		if found, deepest := m.walk(dst, steps, r, trust); deepest.provesPath() {
			return found
		}
	}
	dst, _ = m.walk(dst, steps, r, c)
	return dst
}

// walk appends the places that steps lead to in m, and returns the last folder
// that it entered on the way.
func (m *mount) walk(dst []place, steps []step, r rank, c care) ([]place, *node) {
	start, deepest := len(dst), m.top
	dst = append(dst, place{m.top, m.top.current(c), r})
	for _, step := range steps {
		end := len(dst)
		for at := start; at < end; at++ {
			l := dst[at].listing
			for probe := l.Probe(step.hash); len(dst)-end < maxPlaces; {
				i, _, ok := probe.Next(table.Whole)
				if !ok {
					break
				}
				if i >= len(l.children) {
					continue
				}
				child := l.children[i]
				match := fold.Compare(l.Name(i), step.text)
				if match == fold.Different || child.isLink && !m.index.options.AllowSymlinks {
					continue
				}
				deepest = child
				if below := child.current(c); below.kind == Dir || below.kind == Unknown && !child.isLink {
					dst = append(dst, place{child, below, dst[at].rank.after(match)})
				}
			}
		}
		// This level's places give way to the next one's.
		found := len(dst) - end
		for i := range found {
			dst[start+i] = dst[end+i]
		}
		if dst = dst[:start+found]; found == 0 {
			break
		}
	}
	return dst, deepest
}
