// Package pathindex answers a game's questions about its files from memory.
//
// An Index merges folders and archives into one tree, as the player mounts
// them. It ignores letter case, supplies extensions, keeps its listings in a
// file between runs, and notices changes without being told. docs/names.md has
// the rules.
//
// Every method may be called from any goroutine, and none retains a name that
// it is asked about.
package pathindex

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// Limits on a path. A longer or deeper one names nothing.
const (
	MaxPathLength = 4096
	MaxDepth      = 64
)

// Errors of Mount, Unmount and Load.
var (
	ErrUnsupported = errors.New("not a folder, an RGSSAD archive or a zip archive")
	ErrNotMounted  = errors.New("not mounted")
	ErrClosed      = errors.New("the index is closed")
)

// A Kind is what a name stands for.
type Kind uint8

// The kinds.
const (
	Missing Kind = iota
	File
	Dir
	// Unknown means "ask the system". It is never an answer about the merged tree alone.
	Unknown
)

// An Entry describes a file or a folder.
type Entry struct {
	Name string
	Kind Kind
	// Size is in bytes, or -1 if it is not known. A folder's is 0.
	Size int64
	// ModTime is zero if it is not known.
	ModTime time.Time
	// Link marks a symbolic link on disk. A walk that follows these may loop.
	Link bool
}

// IsDir reports whether the entry is a folder.
func (e Entry) IsDir() bool { return e.Kind == Dir }

// Options configure an Index.
type Options struct {
	// CacheDir is the folder for the index file, created if need be. If it is
	// empty or cannot be written, every start scans.
	CacheDir string
	// AllowSymlinks follows symbolic links. Otherwise they are hidden.
	AllowSymlinks bool
	// Watch is for a long-lived host. It uses the system's change notification
	// where there is one.
	Watch bool
	// Follow takes relative mounts from the game's folder, as PhysicsFS does from the
	// working directory. The game's folder is the working directory at New, and then
	// at each Refresh. It stays the same folder when it is renamed.
	Follow bool
	// Log, if set, is told of trouble that the index worked around. It may be
	// called from any goroutine, and must not call the Index.
	Log func(string)
}

// An Index is the merged tree of a game's mounts.
type Index struct {
	options Options
	watcher *watcher             // nil without change notification
	home    atomic.Pointer[home] // nil unless options.Follow
	visit   atomic.Pointer[visit]
	twins   twins
	// unreadable says that some folder could not be listed, so that the system may
	// know better than the index.
	unreadable atomic.Bool

	// mounts is nil until the first Load, and then replaced whole.
	mounts atomic.Pointer[[]*mount]
	closed atomic.Bool

	mu        sync.Mutex // serializes changes to the mounts, and guards the next three
	all       []*mount
	saved     map[string][]byte // sections of the index file, by mount identity
	cachePath string

	saving      sync.Mutex
	unsaved     atomic.Bool
	restored    atomic.Bool
	foldersRead atomic.Int64

	work sync.WaitGroup // what Close waits for
}

// New returns an Index with nothing mounted.
func New(options Options) *Index {
	x := &Index{options: options}
	if options.CacheDir != "" {
		var err error
		if x.options.CacheDir, err = filepath.Abs(options.CacheDir); err != nil {
			x.logf("the path index will not be saved: %v", err)
		}
	}
	if options.Watch {
		var err error
		if x.watcher, err = newWatcher(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
			x.logf("no change notification, so folder times are checked instead: %v", err)
		}
	}
	if options.Follow {
		x.settle()
	}
	return x
}

// Close stops any scan, saves what has changed, and releases every descriptor.
// After it nothing is mounted. Failing to save is logged, and is no error.
func (x *Index) Close() error {
	if x.closed.Swap(true) {
		return nil
	}
	x.mu.Lock() // no work can begin after this
	mounts := x.all
	x.mu.Unlock()
	x.work.Wait()
	x.save()

	x.mu.Lock()
	defer x.mu.Unlock()
	x.all, x.saved = nil, nil
	x.publish()
	x.watcher.close()
	for _, m := range mounts {
		m.close()
	}
	x.home.Swap(nil).close()
	return nil
}

// Stats are counts for logs, tests and benchmarks.
type Stats struct {
	// Restored says that Load began from an index file.
	Restored bool
	// Entries counts the names held, and Folders the listings that hold them.
	Entries, Folders int
	// FoldersRead counts the times that a folder or an archive was listed.
	FoldersRead int
	// Bytes is the memory that the listings take.
	Bytes int64
}

// Stats returns the counts so far. It loads nothing.
func (x *Index) Stats() Stats {
	stats := Stats{Restored: x.restored.Load(), FoldersRead: int(x.foldersRead.Load())}
	for _, m := range x.published() {
		m.root.visit(func(n *node, l *listing) {
			stats.Entries += l.Len()
			if l.kind == Dir {
				stats.Folders++
			}
			stats.Bytes += n.footprint(l)
		})
	}
	return stats
}

func (x *Index) logf(format string, args ...any) {
	if x.options.Log != nil {
		x.options.Log(fmt.Sprintf(format, args...))
	}
}
