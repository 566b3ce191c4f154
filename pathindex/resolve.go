package pathindex

import (
	"slices"
	"strings"

	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// Flags adjust Resolve and Candidates.
type Flags uint32

// The flags.
const (
	// Exact matches the whole name only, and supplies no extension.
	Exact Flags = 1 << iota
	// Fresh sees changes made an instant ago even when there is a hit, at the
	// cost of a miss. Use it when the file is about to be opened.
	Fresh
	// Reread lists the folders on the path again, whatever their times say. It
	// is for when a Fresh hit has failed to open.
	Reread

	// withFolders lets a folder be a candidate.
	withFolders Flags = 1 << 31
	// twinsApart lets no twin stand in for a name that has gone from its side.
	twinsApart Flags = 1 << 30
)

// A candidate is an entry that answers a request. At four words, it stays in registers.
type candidate struct {
	place
	entry int32
	kind  Kind
}

func (c candidate) name() string { return c.listing.Name(int(c.entry)) }

// Resolve appends to dst the nth best file for name, counting from 0, as its
// path in the merged tree and as really spelled. Without one it returns dst.
//
// The best file is found with no allocation, lock or system call. A miss is
// first checked against the disk, so a file that was just written is found.
func (x *Index) Resolve(dst []byte, name string, flags Flags, nth int) (path []byte, mount *MountInfo, ok bool) {
	c, ok := x.nth(x.loadedMounts(), name, flags&^(withFolders|twinsApart), nth)
	if !ok {
		return dst, nil, false
	}
	return c.appendPath(dst), &c.node.mount.MountInfo, true
}

func (c candidate) appendPath(dst []byte) []byte {
	return append(append(dst, c.node.path...), c.name()...)
}

// nth returns the nth best candidate for name in the mounts.
func (x *Index) nth(mounts []*mount, name string, flags Flags, nth int) (candidate, bool) {
	var room [1]candidate
	var found []candidate
	if nth != 0 {
		found = x.search(nil, mounts, name, flags|Fresh, true)
	} else if found = x.search(room[:0], mounts, name, flags, false); len(found) == 0 && flags&(Fresh|Reread) == 0 {
		found = x.search(room[:0], mounts, name, flags|Fresh, false)
	}
	if nth < 0 || nth >= len(found) {
		return candidate{}, false
	}
	return found[nth], true
}

// Candidates returns every file for name, best first, as Resolve spells them.
// It is always Fresh.
func (x *Index) Candidates(name string, flags Flags) []string {
	var paths []string
	for _, c := range x.search(nil, x.loadedMounts(), name, flags&^(withFolders|twinsApart)|Fresh, true) {
		paths = append(paths, c.node.path+c.name())
	}
	return paths
}

// prepare returns the care that flags ask for, and readies the index for it.
func (x *Index) prepare(flags Flags) care {
	if flags&(Fresh|Reread) == 0 {
		return trust
	}
	x.watcher.poll()
	if flags&Reread != 0 {
		return reread
	}
	return verify
}

// search appends to an empty found the best candidate for name, or all in order.
func (x *Index) search(found []candidate, mounts []*mount, name string, flags Flags, all bool) []candidate {
	var stepRoom [usualDepth]step
	steps, endsInName, ok := parsePath(stepRoom[:0], name)
	if ok && !endsInName && flags&Exact == 0 && !strings.HasSuffix(name, ".") {
		// As in the player, an empty name finds one that starts with a dot. An archive
		// stores a name so if its last byte in Shift JIS is a backslash.
		steps, endsInName = append(steps, step{"", fold.Hash("")}), true
	}
	if !ok || len(steps) == 0 || !endsInName && flags&withFolders == 0 {
		return found
	}
	var s seeker // filled in place: copying a literal here stalls the processor
	s.last, s.flags, s.care, s.all, s.onlyFolders, s.widest = steps[len(steps)-1], flags, x.prepare(flags), all, !endsInName, table.Prefix
	wanted := s.last.text
	if flags&Exact != 0 {
		s.widest = table.Whole
	} else if x.watcher == nil && !findsStems {
		wanted = everything
	}
	var placeRoom [usualPlaces]place
	for i, m := range mounts {
		for _, p := range m.appendPlaces(placeRoom[:0], steps[:len(steps)-1], wanted, mountRank(i), s.care) {
			found = s.seek(found, p)
		}
		if !all && len(found) > 0 && found[0].rank < mountRank(i+1) {
			break // a whole name, which no lower mount can beat
		}
	}
	if all {
		return inOrder(found)
	}
	return found
}

// A seeker looks for the last step of a request.
type seeker struct {
	last             step
	flags            Flags
	care             care
	all, onlyFolders bool
	widest           table.Form // that could still win
}

// seek adds the candidates in one place to found, or keeps only the best.
func (s *seeker) seek(found []candidate, p place) []candidate {
	for probe := p.listing.Probe(s.last.hash); ; {
		i, form, ok := probe.Next(s.widest)
		if !ok {
			return found
		}
		match := fold.Compare(keyOf(p.listing.Name(i), form, s.last.text), s.last.text)
		if match != fold.Same && !s.accepts(p.node, match) {
			continue
		}
		c := candidate{place{p.node, p.listing, p.rank.after(match).withForm(form)}, int32(i), p.listing.kindOf(i, s.care)}
		switch {
		case c.kind == Missing, c.kind == Dir && s.flags&withFolders == 0, c.kind == File && s.onlyFolders:
			continue
		case s.all || len(found) == 0:
			found = append(found, c)
		case compareCandidates(c, found[0]) < 0:
			found[0] = c
		}
		if !s.all && c.rank&accentsIgnored == 0 {
			s.widest = form
		}
	}
}

// accepts reports whether a name in n that is spelled otherwise may answer.
func (s *seeker) accepts(n *node, match fold.Match) bool {
	if s.flags&Exact == 0 {
		return match != fold.Different
	}
	return match < fold.OtherBytes && (s.flags&twinsApart == 0 || !n.stoodBesideATwin(s.last.text))
}

// keyOf returns the part of name that a key of this form offers to a request.
func keyOf(name string, form table.Form, request string) string {
	switch form {
	case table.Whole:
		return name
	case table.Stem:
		return name[:max(strings.LastIndexByte(name, '.'), 0)]
	}
	dots := strings.Count(request, ".")
	for i := range len(name) {
		if name[i] == '.' {
			if dots--; dots < 0 {
				return name[:i]
			}
		}
	}
	return ""
}

// inOrder sorts candidates, and drops each whose path a better one has: opening
// that path would give the better one again.
func inOrder(found []candidate) []candidate {
	slices.SortFunc(found, compareCandidates)
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(found, func(c candidate) bool {
		path := [2]string{c.node.path, c.name()}
		repeated := seen[path]
		seen[path] = true
		return repeated
	})
}
