package pathindex

import (
	"io/fs"
	"iter"
)

// Copies yields each mount that holds a file, from the highest, with the game as that
// mount's files would have it: what the mount holds hides what any other does. The
// highest gets the game as it is.
func (f *FS) Copies(name string) iter.Seq2[string, fs.FS] {
	return func(yield func(string, fs.FS) bool) {
		_ = f.checkArchives() // opening the file reports it
		mounts, highest := f.index.loadedMounts(), true
		for i, m := range mounts {
			if _, held := f.index.nth(mounts[i:i+1], name, Exact|Fresh, 0); !held {
				continue
			}
			view := f
			if !highest {
				view = &FS{index: f.index, raised: mounts[i : i+1]}
			}
			if highest = false; !yield(m.Path, view) {
				return
			}
		}
	}
}

// find is the index's, after a look in the raised mount.
func (f *FS) find(name string, flags Flags) candidate {
	if f.raised != nil {
		if c, held := f.index.nth(f.raised, name, flags|Exact, 0); held {
			return c
		}
	}
	return f.index.find(name, flags)
}
