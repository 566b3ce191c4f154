package pathindex

import (
	"encoding/binary"
	"time"

	"kirin/internal/workers"
	"kirin/pathindex/internal/table"
)

// measures holds a size and a time for each entry of a listing, or is empty.
// Listing a folder does not give them, and the first frame should not wait.
type measures []byte

const measureSize = 16

func (m measures) at(i int) (size int64, modified time.Time) {
	if len(m) == 0 {
		return -1, time.Time{}
	}
	if nanoseconds := int64(binary.LittleEndian.Uint64(m[measureSize*i+8:])); nanoseconds != 0 {
		modified = time.Unix(0, nanoseconds)
	}
	return int64(binary.LittleEndian.Uint64(m[measureSize*i:])), modified
}

func (m measures) add(size int64, modified time.Time) measures {
	var nanoseconds int64
	if !modified.IsZero() {
		nanoseconds = modified.UnixNano()
	}
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(m, uint64(size)), uint64(nanoseconds))
}

// measureDelay keeps the work out of the way of the game's start.
var measureDelay = 3 * time.Second

// measureLater is the one piece of background work. It ends when it has saved.
func (x *Index) measureLater() {
	select {
	case <-x.done:
	case <-time.After(measureDelay):
		err := workers.Guard(func() error {
			x.Measure()
			return nil
		})
		if err != nil {
			x.logf("measuring files: %v", err)
		}
	}
}

// Measure records the size and time of each file in the folders that lack them,
// for List, and saves. With Options.Watch it runs by itself soon after Load.
func (x *Index) Measure() {
	for _, m := range x.loadedMounts() {
		if m.isFolder() {
			m.root.visit(func(n *node, l *listing) {
				if len(l.measures) == 0 && l.Len() > l.Branches() && !n.unchecked.Load() {
					n.measure(l)
				}
			})
		}
	}
	x.save()
}

func (n *node) measure(l *listing) {
	x, location := n.mount.index, n.location()
	taken := make(measures, 0, measureSize*l.Len())
	for i := range l.Len() {
		if x.closed.Load() {
			return
		}
		size, modified := int64(-1), time.Time{}
		if l.Type(i) == table.File {
			if stamp, _, err := statPath(joinLocation(location, l.Name(i))); err == nil {
				size, modified = stamp.Size, time.Unix(0, stamp.Modified)
			}
		}
		taken = taken.add(size, modified)
	}
	n.setMeasures(l, taken)
}

// setMeasures gives l other measures, if it is still the node's listing.
func (n *node) setMeasures(l *listing, m measures) {
	measured := *l
	measured.measures = m
	if n.listing.CompareAndSwap(l, &measured) && n.location() != n.mount.index.options.CacheDir {
		n.mount.index.unsaved.Store(true)
	}
}
