package disk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Notifier reports changes in folders. The kernel queues an event before the
// call that caused it returns, so an empty queue proves that nothing changed.
// No goroutine waits on it.
//
// Pending may be called at any time, the other methods only one at a time.
type Notifier struct {
	events int // the inotify queue
	mounts int // the table of mounts, or -1
	// both is an epoll set of those two, which is also cheaper to ask than the queue.
	both      atomic.Int32
	remounted atomic.Bool
	buffer    [4096]byte
}

// NewNotifier returns a Notifier with no watches.
func NewNotifier() (*Notifier, error) {
	events, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil, err
	}
	n := &Notifier{events: events, mounts: -1}
	both, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	n.both.Store(int32(both))
	if err == nil {
		err = unix.EpollCtl(both, unix.EPOLL_CTL_ADD, events, &unix.EpollEvent{Events: unix.EPOLLIN})
	}
	if err != nil {
		n.Close()
		return nil, err
	}
	if n.mounts, err = openAt(Path{Name: "/proc/self/mounts"}, unix.O_RDONLY); err == nil {
		_ = unix.EpollCtl(both, unix.EPOLL_CTL_ADD, n.mounts, &unix.EpollEvent{Events: unix.EPOLLPRI}) // or mounts go unseen
	}
	return n, nil
}

// byName returns a name for the calls that take no descriptor to start from.
func (p Path) byName() string {
	if filepath.IsAbs(p.Name) {
		return p.Name
	}
	return "/proc/self/fd/" + strconv.Itoa(p.anchor) + "/" + p.Name
}

// Add watches the folder at path. One folder has one watch, whatever its path.
func (n *Notifier) Add(path Path) (int, error) {
	const mask = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF
	return unix.InotifyAddWatch(n.events, path.byName(), mask|unix.IN_ONLYDIR|unix.IN_MASK_ADD)
}

// AddPermissions makes a folder's watch report a change of its permissions, or of those
// of a folder in it, as Lost. The kernel then works harder at each read of a file in it.
func (n *Notifier) AddPermissions(path Path) error {
	_, err := unix.InotifyAddWatch(n.events, path.byName(), unix.IN_ATTRIB|unix.IN_ONLYDIR|unix.IN_MASK_ADD)
	return err
}

// TellsLocal says whether IsLocal can tell.
const TellsLocal = true

// IsLocal reports whether every change at path goes through this kernel. On a
// network or FUSE file system, a watch sees only those made through this mount.
func IsLocal(path Path) bool {
	var volume unix.Statfs_t
	if uninterrupted(func() error { return unix.Statfs(path.byName(), &volume) }) != nil {
		return false
	}
	const zfs, ntfs3 = 0x2fc12fc1, 0x7366746e
	switch uint32(volume.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.XFS_SUPER_MAGIC,
		unix.BCACHEFS_SUPER_MAGIC, zfs, ntfs3, unix.MSDOS_SUPER_MAGIC, unix.EXFAT_SUPER_MAGIC,
		unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.SQUASHFS_MAGIC, unix.EROFS_SUPER_MAGIC_V1:
		return true
	}
	return false
}

// DeviceOf returns a number that all paths on one file system share, and whether there is such a path.
func DeviceOf(path Path) (uint64, bool) {
	identity := Identify(path)
	return identity.device, identity != Identity{}
}

// Remove ends a watch, unless the kernel already has.
func (n *Notifier) Remove(watch int) {
	_, _ = unix.InotifyRmWatch(n.events, uint32(watch))
}

// Pending reports whether Drain has work, in one system call that cannot block.
func (n *Notifier) Pending() bool {
	var ready [2]unix.EpollEvent
	count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(n.both.Load()), uintptr(unsafe.Pointer(&ready)), 2, 0, 0, 0)
	// A change of the mounts is reported only once.
	if (ready[0].Events|ready[1].Events)&unix.EPOLLPRI != 0 {
		n.remounted.Store(true)
	}
	return errno != 0 || count != 0 || n.remounted.Load()
}

// Drain reports every queued event.
func (n *Notifier) Drain(report func(Event)) {
	if n.remounted.Swap(false) {
		report(Event{Lost: true})
	}
	// A read that leaves room for one more event has emptied the queue.
	const longest = unix.SizeofInotifyEvent + unix.NAME_MAX + 1
	for size := len(n.buffer); size > len(n.buffer)-longest; {
		err := uninterrupted(func() (err error) {
			size, err = unix.Read(n.events, n.buffer[:])
			return err
		})
		if err != nil {
			if !errors.Is(err, unix.EAGAIN) {
				report(Event{Lost: true})
			}
			return
		}
		for records := n.buffer[:size]; len(records) > 0; {
			watch, mask := int32(binary.NativeEndian.Uint32(records)), binary.NativeEndian.Uint32(records[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(records[12:])
			name := bytes.TrimRight(records[unix.SizeofInotifyEvent:end], "\x00")
			if records = records[end:]; mask&(unix.IN_ATTRIB|unix.IN_ISDIR) == unix.IN_ATTRIB {
				continue
			}
			report(Event{
				Watch:    int(watch),
				Name:     string(name),
				Removed:  mask&(unix.IN_DELETE|unix.IN_MOVED_FROM) != 0,
				Deleted:  mask&unix.IN_DELETE != 0,
				IsFolder: mask&unix.IN_ISDIR != 0,
				Recheck:  len(name) == 0,
				Moved:    mask&unix.IN_MOVE_SELF != 0 || mask&unix.IN_ISDIR != 0 && mask&unix.IN_MOVE != 0,
				Lost:     mask&(unix.IN_Q_OVERFLOW|unix.IN_ATTRIB) != 0,
			})
		}
	}
}

// Close releases the descriptors.
func (n *Notifier) Close() {
	for _, fd := range [...]int{int(n.both.Swap(-1)), n.events, n.mounts} {
		_ = unix.Close(fd)
	}
}
