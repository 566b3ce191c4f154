package pathindex

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"

	"kirin/internal/workers"
)

// maxScanned is where a scan stops, in case a whole disk was mounted. The
// folders that remain are read when they are asked about.
const maxScanned = 4 << 20

// Load restores the index file, checks every folder against it, reads those that
// have changed, and saves. The first query calls it if the host has not; other
// goroutines' queries need not wait for it.
//
// An archive that cannot be listed gives an *fs.PathError with its path as
// mounted. It then holds nothing, and the other mounts still answer.
func (x *Index) Load() error {
	mounts, err := x.beginWork()
	if mounts == nil {
		return err
	}
	defer x.work.Done()
	err = errors.Join(err, x.scan(mounts, func(n *node) { n.current(trust, everything) }))
	for _, m := range mounts {
		if m.isFolder() && !x.closed.Load() {
			m.probeCase()
			m.wasReplaced()
		}
	}
	if !x.options.Watch || !x.restored.Load() {
		x.save()
	}
	return err
}

// Refresh checks every folder and archive, and reads those that have changed. With
// Options.Follow, the working directory is the game's folder from then on.
func (x *Index) Refresh() error {
	if x.options.Follow && !x.InGameFolder() {
		if err := x.moveHome(); err != nil {
			return err
		}
	}
	if x.mounts.Load() == nil {
		return x.Load()
	}
	mounts, err := x.beginWork()
	if mounts == nil {
		return err
	}
	defer x.work.Done()
	x.watcher.poll()
	for _, m := range mounts {
		if m.isFolder() && m.wasReplaced() {
			x.watcher.restart()
		}
	}
	return errors.Join(err, x.scan(mounts, (*node).refresh))
}

// beginWork restores the mounts if that is still to do, and checks the archives.
// Unless it returns nil, Close waits for x.work.Done.
func (x *Index) beginWork() ([]*mount, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.closed.Load() {
		return nil, ErrClosed
	}
	first := x.mounts.Load() == nil
	if first {
		x.readCache()
	}
	var err error
	for _, m := range x.all {
		if first {
			x.restore(m)
		}
		err = errors.Join(err, m.checkArchive())
	}
	x.publish()
	x.work.Add(1)
	return append([]*mount{}, x.all...), err
}

// scan calls check for each folder of the mounts, a level at a time.
func (x *Index) scan(mounts []*mount, check func(*node)) error {
	var level []*node
	for _, m := range mounts {
		if m.isFolder() {
			level = append(level, m.root)
		}
	}
	for entries := 0; len(level) > 0 && entries < maxScanned; {
		if err := x.checkAll(slices.DeleteFunc(slices.Clone(level), (*node).waitsForUse), check); err != nil {
			return err
		}
		var below []*node
		for _, n := range level {
			l := n.listing.Load()
			entries += l.End()
			below = slices.AppendSeq(below, l.branches)
		}
		level = below
	}
	return nil
}

// waitsForUse reports whether a scan leaves n to the first query that needs it.
// What lies behind a link waits, so that no loop can hold a scan up. So do restored
// folders with coarse times, which must be read again whatever their stamps say.
func (n *node) waitsForUse() bool {
	l := n.listing.Load()
	return n.unchecked.Load() && (n.linked || l.kind == Dir && l.stamp.Coarse())
}

// checkAll shares nodes among a few goroutines.
func (x *Index) checkAll(nodes []*node, check func(*node)) error {
	// A stamp is checked in about the time of a system call, and waking a thread
	// takes hundreds of those.
	const maxWorkers, stampsPerWorker = 8, 256
	effort := 0
	for _, n := range nodes {
		if effort++; n.listing.Load() == nothing {
			effort += stampsPerWorker
		}
	}
	var next atomic.Int64
	err := workers.Run(min(effort/stampsPerWorker, runtime.GOMAXPROCS(0), maxWorkers), func() error {
		for i := next.Add(1); i <= int64(len(nodes)) && !x.closed.Load(); i = next.Add(1) {
			check(nodes[i-1])
		}
		return nil
	})
	if x.closed.Load() {
		return ErrClosed
	}
	return err
}
