package pathindex

import (
	"cmp"
	"os"
	"runtime"
	"strings"

	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// Locate sees one folder on disk and not the merged tree. It takes rel as the
// system would, from the folder that was mounted as mountPath, but a name that is
// not there as spelled finds the one that Windows would take for it, unless such
// names have stood side by side.
//
// It appends rel to dst, really spelled as far as it exists, and returns what it
// is at this moment. Unknown means that only the system can say, given that
// spelling: rel ends at a link or a special file, leaves the folder, or is past
// the limits.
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
	l := end.folder.current(verify, everything)
	if l.kind != Dir {
		return nil, l.kind
	}
	entries := make([]Entry, 0, l.End())
	for i := range l.All {
		entries = append(entries, l.describe(i, physicalKinds[l.Type(i)]))
	}
	return sortEntries(entries), Dir
}

var physicalKinds = [...]Kind{table.File: File, table.Folder: Dir, table.Link: Unknown, table.Special: Unknown}

// An ending is where a physical path led.
type ending struct {
	kind    Kind
	folder  *node // for a Dir
	read    *node // whose listing gave the answer
	listing *listing
	wanted  string // the name that was looked for there
}

func (x *Index) locate(dst []byte, mountPath, rel string) ([]byte, ending) {
	for _, m := range x.loadedMounts() {
		if (m.Path == mountPath || m.absolute == mountPath) && m.isFolder() {
			path, end := m.locate(dst, rel, 0)
			if runtime.GOOS == "windows" && end.kind == Missing {
				end.kind = Unknown // it may be a short name, a device or a stream
			}
			return path, end
		}
	}
	return append(dst, rel...), ending{kind: Unknown}
}

func (m *mount) locate(dst []byte, rel string, flags SpellFlags) ([]byte, ending) {
	if rel == "" || len(rel) > MaxPathLength || os.IsPathSeparator(rel[0]) || strings.IndexByte(rel, 0) >= 0 {
		return append(dst, rel...), ending{kind: Unknown}
	}
	m.index.watcher.poll()
	if m.oneStampMaySuffice() && !strings.Contains(rel, "..") {
		path, last := m.root.locateUsual(dst, rel, trust, flags)
		exact := strings.HasPrefix(strings.TrimPrefix(rel, "./"), last.read.inside())
		switch {
		case !exact && !m.ignoresCase.Load() || !last.read.allQuietAbove():
		case last.read.known(verify) == last.listing && !last.listing.IsEditable():
			return path, last
		case last.read.current(verify, last.wanted).kind == Dir:
			if path, again := m.root.locateUsual(dst, rel, trust, flags); again.read == last.read {
				return path, again
			}
		}
	}
	return m.root.locateUsual(dst, rel, verify, flags)
}

// locateUsual is locate with a short cut, for as long as each name is spelled
// exactly and has no twin, or is plainly absent.
func (n *node) locateUsual(dst []byte, rel string, c care, flags SpellFlags) ([]byte, ending) {
	at := 0
	for {
		end, hash := fold.NameAt(rel, at)
		name, last := rel[at:end], end == len(rel)
		if name == "." && !last && rel[end] == '/' {
			at = end + 1 // Essentials asks for "./Game.rgssad" before each file
			continue
		}
		if name == "" || name[0] == '.' || !last && rel[end] != '/' {
			break
		}
		l := n.current(c, name)
		if l.kind != Dir {
			break
		}
		i, spelled := l.Only(hash)
		if i == table.None {
			return append(dst, rel...), ending{kind: Missing, read: n, listing: l, wanted: name}
		}
		if spelled != name || last == (l.child(i) != nil) {
			break
		}
		if last {
			return append(dst, rel...), ending{kind: physicalKinds[l.Type(i)], read: n, listing: l, wanted: name}
		}
		n, at = l.child(i), end+1
	}
	return n.locate(append(dst, rel[:at]...), rel[at:], c, flags)
}

// locate follows rel from n, appending its real spelling to dst.
func (n *node) locate(dst []byte, rel string, c care, flags SpellFlags) ([]byte, ending) {
	for {
		name, rest := cutName(rel)
		l := n.current(c, cmp.Or(name, "."))
		end := ending{kind: Unknown, read: n, listing: l, wanted: name}
		switch {
		case l.kind != Dir, name == ".." && (n.parent == nil || n.isLink):
			return append(dst, rel...), end
		case name == "..":
			n = n.parent
			fallthrough
		case name == "" || name == ".":
			dst, end.kind, end.wanted = append(dst, name...), Dir, "."
		default:
			i := n.entryMeant(l, name, flags)
			if end.kind = Missing; i < 0 {
				// A file system that ignores case may join more names than Windows does.
				if alike, _ := l.entryNamed(name); alike >= 0 && n.mount.ignoresCase.Load() {
					end.kind = Unknown
				}
				return append(dst, rel...), end
			} else if rest != "" && l.child(i) == nil {
				return append(append(dst, l.Name(i)...), rest...), end
			}
			dst, end.kind, n = append(dst, l.Name(i)...), physicalKinds[l.Type(i)], l.child(i)
		}
		if rest == "" {
			end.folder = n
			return dst, end
		}
		dst, rel = append(dst, rest[0]), rest[1:]
	}
}

// cutName splits a physical path before its first separator.
func cutName(path string) (name, rest string) {
	end := 0
	for end < len(path) && !os.IsPathSeparator(path[end]) {
		end++
	}
	return path[:end], path[end:]
}
