package pathindex

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"kirin/pathindex/internal/disk"
)

// A watcher lets one system call prove every watched folder current. A folder is
// watched from the first time that a query needs such proof. A nil watcher is
// valid, and vouches for nothing.
type watcher struct {
	notifier *disk.Notifier
	// era numbers the time for which watches have been unbroken. It starts at 1.
	era atomic.Uint64
	// used is set by the first watch. Until then there is nothing to poll.
	used atomic.Bool
	// draining is set while events have left the queue but not reached their nodes.
	draining atomic.Bool

	mu    sync.Mutex // never held while a folder is read
	nodes map[int][]*node
	// local has each device that was asked about in this era. On FUSE, asking takes the daemon.
	local map[uint64]bool
}

// watchState is the watcher's part of a node.
type watchState struct {
	quiet atomic.Uint64 // an era in which no event has come since the last check
	// partial says that the watch misses changes made elsewhere. It then only backs
	// up the stamp, and says which names lie behind a change of that.
	partial     atomic.Bool
	provedUntil atomic.Int64 // the uptime until which a partial watch needs no new stamp
	unwatchable atomic.Bool

	// Guarded by watcher.mu.
	since   uint64 // the era in which the watch was added
	changes []change
	// tellsPermissions says that the watch has been asked to, since it was added.
	tellsPermissions bool
}

// A change is a name that has come or gone.
type change struct {
	name    string
	removed bool
	deleted bool // and not moved away
	folder  bool
}

// fewChanges are worth applying even to an empty listing.
const fewChanges = 64

// burst is how long a stamp is good for, beside a partial watch. Games probe for many
// names at once, and the kernel keeps a FUSE or network folder's stamp far longer.
const burst = 500 * time.Microsecond

var started = time.Now()

func uptime() time.Duration { return time.Since(started) }

func newWatcher() (*watcher, error) {
	notifier, err := disk.NewNotifier()
	if err != nil {
		return nil, err
	}
	w := &watcher{notifier: notifier, nodes: map[int][]*node{}, local: map[uint64]bool{}}
	w.era.Store(1)
	return w, nil
}

// poll withdraws the proof of each folder that has changed until now.
func (w *watcher) poll() {
	if w == nil || !w.used.Load() || !w.notifier.Pending() && !w.draining.Load() {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.nodes == nil {
		return
	}
	w.draining.Store(true)
	defer w.draining.Store(false)
	w.notifier.Drain(w.note)
}

func (w *watcher) note(event disk.Event) {
	nodes, known := w.nodes[event.Watch]
	switch {
	case event.Lost || known && event.Moved:
		w.nextEra()
	case !known:
		w.notifier.Remove(event.Watch) // left from an earlier era
	default:
		for _, n := range nodes {
			n.note(event)
		}
		if event.Recheck {
			delete(w.nodes, event.Watch) // each of them asks for its watch again
		}
	}
}

// note keeps an event for the node's next check, until reading the folder again
// has become the cheaper course.
func (n *node) note(event disk.Event) {
	s := &n.watch
	s.quiet.Store(0)
	if event.Recheck || len(s.changes) >= fewChanges+n.listing.Load().Built()/4 {
		s.since = 0
	} else if s.since != 0 {
		s.changes = append(s.changes, change{event.Name, event.Removed, event.Deleted, event.IsFolder})
	}
	// A removed folder's own watch says nothing for as long as some process is in it.
	if l := n.listing.Load(); event.Deleted && event.IsFolder {
		if i, spelled := l.entryNamed(event.Name); spelled && l.child(i) != nil {
			l.child(i).note(disk.Event{Recheck: true})
		}
	}
}

// nextEra withdraws every proof. Each folder is watched anew, by its path, and
// compared by its stamp when it is next needed.
func (w *watcher) nextEra() {
	w.era.Add(1)
	clear(w.nodes)
	clear(w.local)
}

// restart is nextEra for callers outside the watcher.
func (w *watcher) restart() {
	if w != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.nextEra()
	}
}

// isQuiet reports whether n is watched, with no event since its last check.
func (w *watcher) isQuiet(n *node) bool {
	return w != nil && n.watch.quiet.Load() == w.era.Load()
}

// vouchesFor reports whether that proves the listing of n current, with no new stamp.
func (w *watcher) vouchesFor(n *node) bool {
	return w.isQuiet(n) && (!n.watch.partial.Load() || int64(uptime()) < n.watch.provedUntil.Load())
}

// canWatch is false for a link, whose target can change with no event here.
func (w *watcher) canWatch(n *node) bool {
	return w != nil && !n.isLink && !n.watch.unwatchable.Load()
}

// begin starts a check of n, watching it if it can. If unbroken, the watch has
// run since the last check, and changes are all that it saw. The caller holds
// n.mu until after end.
func (w *watcher) begin(n *node) (changes []change, unbroken bool) {
	if !w.canWatch(n) {
		return nil, false
	}
	w.mu.Lock()
	changes, n.watch.changes = n.watch.changes, nil
	unbroken = n.watch.since == w.era.Load()
	w.mu.Unlock()
	if !unbroken {
		err := w.watch(n)
		n.watch.unwatchable.Store(err != nil && !disk.IsAbsent(err))
	}
	return changes, unbroken
}

func (w *watcher) watch(n *node) error {
	location := n.location()
	n.watch.partial.Store(!w.isLocal(location))

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.nodes == nil {
		return ErrClosed
	}
	watch, err := w.notifier.Add(location)
	if err != nil {
		return err
	}
	w.used.Store(true)
	// The folder above can tell of permissions, and holds fewer of the files that a game loads.
	n.watch.tellsPermissions = false
	teller := n
	if above := n.parent; above != nil && above.onDisk && above.watch.since == w.era.Load() {
		teller = above
	}
	if !teller.watch.tellsPermissions {
		if err := w.notifier.AddPermissions(teller.location()); err != nil {
			return err
		}
		teller.watch.tellsPermissions = true
	}
	if !slices.Contains(w.nodes[watch], n) {
		w.nodes[watch] = append(w.nodes[watch], n)
	}
	n.watch.since = w.era.Load()
	return nil
}

func (w *watcher) isLocal(location disk.Path) bool {
	device, found := disk.DeviceOf(location)
	w.mu.Lock()
	local, known := w.local[device]
	w.mu.Unlock()
	if found && !known {
		local = isLocal(location)
		w.mu.Lock()
		w.local[device] = local
		w.mu.Unlock()
	}
	return local
}

// end marks n quiet if the check succeeded and nothing has happened meanwhile.
func (w *watcher) end(n *node, succeeded bool) {
	if !w.canWatch(n) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !succeeded {
		n.watch.since = 0
	}
	if len(n.watch.changes) == 0 {
		n.watch.quiet.Store(n.watch.since)
	}
}

func (w *watcher) close() {
	if w != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.nextEra()
		w.nodes = nil
		w.notifier.Close()
	}
}
