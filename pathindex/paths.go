package pathindex

import (
	"fmt"
	"slices"
	"strings"

	"kirin/pathindex/archive"
	"kirin/pathindex/internal/table"
)

// A draft is a folder being gathered from a flat list of paths.
type draft struct {
	name    string
	folders []*draft
	files   []Entry
}

// drafts holds each folder by its path.
type drafts map[string]*draft

// listingOfPaths returns a listing for n, with all the nodes below it, from
// entries whose names are whole paths. It leaves out a path that the player
// could not open, such as one with "..", and, as the player does in RGSSAD,
// the earlier of two that are equal.
func (n *node) listingOfPaths(entries []Entry) (*listing, error) {
	if len(entries) > archive.MaxMembers {
		return nil, fmt.Errorf("more than %d entries", archive.MaxMembers)
	}
	folders := drafts{"": {}}
	seen := make(map[string]bool, len(entries))
	for _, entry := range slices.Backward(entries) {
		path := entry.Name
		if entry.Kind == Dir {
			path = strings.TrimSuffix(path, "/")
		}
		switch {
		case !isPlainPath(path, MaxDepth-strings.Count(n.path, "/")):
		case entry.Kind == Dir:
			folders.at(path)
		case entry.Kind == File && !seen[path]:
			seen[path] = true
			var parent *draft
			parent, entry.Name = folders.parentOf(path)
			parent.files = append(parent.files, entry)
		}
		if len(folders) > maxListedFolders {
			return nil, fmt.Errorf("more than %d folders", maxListedFolders)
		}
	}
	return n.listingOfDraft(folders[""])
}

// maxListedFolders bounds the memory that a small list of deep paths can claim.
const maxListedFolders = 1 << 17

func isPlainPath(path string, maxDepth int) bool {
	for name := range strings.SplitSeq(path, "/") {
		if maxDepth--; maxDepth < 0 || !table.ValidName(name) {
			return false
		}
	}
	return len(path) <= MaxPathLength && !strings.Contains(path, `\`)
}

func (d drafts) parentOf(path string) (parent *draft, name string) {
	slash := strings.LastIndexByte(path, '/')
	return d.at(path[:max(slash, 0)]), path[slash+1:]
}

func (d drafts) at(path string) *draft {
	folder := d[path]
	if folder == nil {
		parent, name := d.parentOf(path)
		folder = &draft{name: name}
		d[path], parent.folders = folder, append(parent.folders, folder)
	}
	return folder
}

func (n *node) listingOfDraft(d *draft) (*listing, error) {
	l := &listing{kind: Dir}
	l.measures.stored = make([]byte, measureSize*len(d.folders), measureSize*(len(d.folders)+len(d.files)))
	var err error
	l.Table, err = buildTable(func(b *table.Builder) error {
		for _, folder := range d.folders {
			b.Add(folder.name, table.Folder)
		}
		for _, file := range d.files {
			b.Add(file.Name, table.File)
			l.measures.stored = appendMeasure(l.measures.stored, file.Size, file.ModTime)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, folder := range d.folders {
		child := n.newChild(folder.name, table.Folder)
		below, err := child.listingOfDraft(folder)
		if err != nil {
			return nil, err
		}
		child.listing.Store(below)
		l.children = append(l.children, child)
	}
	return l, nil
}
