package pathindex

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// Locate answers for Ruby's File, FileTest and Dir, which see one folder on disk
// and not the merged tree. It takes rel as the system would, from the folder
// that was mounted as mountPath, but ignores letter case and Unicode form.
//
// It appends rel to dst, really spelled as far as it exists, and returns what it
// is at this moment. Among twins, the closest spelling that has the rest of the
// path wins. Unknown means that only the system can say, given that spelling:
// rel ends at a link or a special file, leaves the folder, or is past the limits.
func (x *Index) Locate(dst []byte, mountPath, rel string) ([]byte, Kind) {
	path, end := x.locate(dst, mountPath, rel)
	return path, end.kind
}

// ListFolder returns the entries, sorted by name, of what Locate finds if that
// is a Dir. Links and special files are among them, as Unknown.
func (x *Index) ListFolder(mountPath, rel string) ([]Entry, Kind) {
	_, end := x.locate(nil, mountPath, rel)
	if end.kind != Dir {
		return nil, end.kind
	}
	l := end.folder.current(verify)
	if l.kind != Dir {
		return nil, l.kind
	}
	entries := make([]Entry, l.Len())
	for i := range entries {
		entries[i] = l.describe(i, physicalKinds[l.Type(i)])
	}
	return sortEntries(entries), Dir
}

var physicalKinds = [...]Kind{table.File: File, table.Folder: Dir, table.Link: Unknown, table.Special: Unknown}

// An ending is where a physical path led.
type ending struct {
	kind   Kind
	left   int   // bytes of the path that were not found
	folder *node // for a Dir
	read   *node // whose listing gave the answer
}

func (x *Index) locate(dst []byte, mountPath, rel string) ([]byte, ending) {
	mounts, _ := x.prepare(Fresh)
	for _, m := range mounts {
		if m.Path != mountPath && m.location != mountPath || !m.isFolder() {
			continue
		}
		if rel == "" || len(rel) > MaxPathLength || os.IsPathSeparator(rel[0]) || strings.IndexByte(rel, 0) >= 0 {
			break
		}
		path, end := dst, ending{}
		if m.oneStampSuffices() {
			path, end = m.root.locateUsual(dst, rel, trust)
		}
		if end.read == nil || !end.read.provesPath() {
			path, end = m.root.locateUsual(dst, rel, verify)
		}
		if runtime.GOOS == "windows" && end.kind == Missing {
			end.kind = Unknown // it may be a short name, a device or a stream
		}
		return path, end
	}
	return append(dst, rel...), ending{kind: Unknown}
}

// locateUsual is locate with a short cut, for as long as each name is spelled
// exactly and has no twin, or is plainly absent.
func (n *node) locateUsual(dst []byte, rel string, c care) ([]byte, ending) {
	at := 0
	for l := n.current(c); l.kind == Dir; l = n.current(c) {
		end, hash := fold.NameAt(rel, at)
		name, last := rel[at:end], end == len(rel)
		if name == "." && !last && rel[end] == '/' {
			at = end + 1 // Essentials asks for "./Game.rgssad" before each file
			continue
		}
		if name == "" || name[0] == '.' || !last && rel[end] != '/' {
			break
		}
		i, spelled := l.Only(hash)
		if i == table.None {
			return append(dst, rel...), ending{kind: Missing, left: len(rel) - at, read: n}
		}
		if spelled != name || last == (i < len(l.children)) {
			break
		}
		if last {
			return append(dst, rel...), ending{kind: physicalKinds[l.Type(i)], read: n}
		}
		n, at = l.children[i], end+1
	}
	return n.locate(append(dst, rel[:at]...), rel[at:], c)
}

// locate follows rel from n, appending its real spelling to dst.
func (n *node) locate(dst []byte, rel string, c care) ([]byte, ending) {
	l := n.current(c)
	for l.kind == Dir {
		name, rest := cutName(rel)
		switch {
		case name != "" && name != "." && name != "..":
			return n.locateName(dst, l, rel, c)
		case name == ".." && (n.parent == nil || n.isLink):
			return append(dst, rel...), ending{kind: Unknown, left: len(rel), read: n}
		case name == "..":
			n = n.parent
			l = n.current(c)
		}
		if rest == "" {
			return append(dst, rel...), ending{kind: Dir, folder: n, read: n}
		}
		dst, rel = append(dst, rel[:len(name)+1]...), rest[1:]
	}
	return append(dst, rel...), ending{kind: Unknown, left: len(rel), read: n}
}

// locateName is locate for a rel that starts with a name.
func (n *node) locateName(dst []byte, l *listing, rel string, c care) ([]byte, ending) {
	name, rest := cutName(rel)
	var room [4]spelling
	twins := l.appendTwins(room[:0], name)
	if len(twins) == 0 {
		return append(dst, rel...), ending{kind: Missing, left: len(rel), read: n}
	}
	path, end := n.locateEntry(dst, l, twins[0].entry, rest, c)
	// Through ".." or a link, the same twins could be met without end.
	if len(twins) == 1 || n.linked || strings.Contains(rest, "..") {
		return path, end
	}
	for _, twin := range twins[1:] {
		if end.left == 0 {
			break
		}
		if other, otherEnd := n.locateEntry(nil, l, twin.entry, rest, c); otherEnd.left < end.left {
			path, end = append(dst, other...), otherEnd
		}
	}
	return path, end
}

// locateEntry follows entry i of l, and then rest, which is empty or starts with a separator.
func (n *node) locateEntry(dst []byte, l *listing, i int, rest string, c care) ([]byte, ending) {
	dst = append(dst, l.Name(i)...)
	switch isBranch := i < len(l.children); {
	case rest == "" && isBranch:
		return dst, ending{kind: physicalKinds[l.Type(i)], folder: l.children[i], read: n}
	case rest == "":
		return dst, ending{kind: physicalKinds[l.Type(i)], read: n}
	case isBranch:
		return l.children[i].locate(append(dst, rest[0]), rest[1:], c)
	}
	return append(dst, rest...), ending{kind: Missing, left: len(rest), read: n}
}

// cutName splits a physical path before its first separator.
func cutName(path string) (name, rest string) {
	end := 0
	for end < len(path) && !os.IsPathSeparator(path[end]) {
		end++
	}
	return path[:end], path[end:]
}

// A spelling is an entry, and how close its name is to the one asked for.
type spelling struct {
	entry int
	match fold.Match
}

// appendTwins appends the entries that Windows would take for name, closest first.
func (l *listing) appendTwins(twins []spelling, name string) []spelling {
	for i, match := range l.named(name) {
		if match < fold.OtherCase || match == fold.OtherCase && sameLetterForLetter(l.Name(i), name) {
			twins = append(twins, spelling{i, match})
		}
	}
	if len(twins) > 1 {
		slices.SortFunc(twins, func(a, b spelling) int {
			return cmp.Or(cmp.Compare(a.match, b.match), strings.Compare(l.Name(a.entry), l.Name(b.entry)))
		})
	}
	return twins
}

// sameLetterForLetter tells "É" and "é" from "ß" and "ss". Both pairs are equal
// under full case folding, but writing to one of the second must not replace the other.
func sameLetterForLetter(a, b string) bool {
	return strings.EqualFold(a, b) ||
		utf8.RuneCountInString(norm.NFD.String(strings.Clone(a))) == utf8.RuneCountInString(norm.NFD.String(strings.Clone(b)))
}
