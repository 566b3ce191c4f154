package disk

import (
	"bytes"
	"encoding/binary"
	"errors"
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
	fd     atomic.Int32
	buffer [4096]byte
}

// NewNotifier returns a Notifier with no watches.
func NewNotifier() (*Notifier, error) {
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil, err
	}
	n := new(Notifier)
	n.fd.Store(int32(fd))
	return n, nil
}

// Add watches the folder at path. One folder has one watch, whatever its path.
func (n *Notifier) Add(path string) (int, error) {
	const mask = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR
	return unix.InotifyAddWatch(int(n.fd.Load()), path, mask)
}

// IsLocal reports whether every change at path goes through this kernel. On a
// network or FUSE file system, a watch sees only those made through this mount.
func IsLocal(path string) bool {
	var volume unix.Statfs_t
	if uninterrupted(func() error { return unix.Statfs(path, &volume) }) != nil {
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

// Remove ends a watch, unless the kernel already has.
func (n *Notifier) Remove(watch int) {
	_, _ = unix.InotifyRmWatch(int(n.fd.Load()), uint32(watch))
}

// Pending reports whether Drain has work, in one system call that cannot block.
func (n *Notifier) Pending() bool {
	var queued int32
	_, _, errno := unix.RawSyscall(unix.SYS_IOCTL, uintptr(n.fd.Load()), unix.TIOCINQ, uintptr(unsafe.Pointer(&queued)))
	return errno != 0 || queued != 0
}

// Drain reports every queued event.
func (n *Notifier) Drain(report func(Event)) {
	for {
		var size int
		err := uninterrupted(func() (err error) {
			size, err = unix.Read(int(n.fd.Load()), n.buffer[:])
			return err
		})
		if err != nil || size == 0 {
			if !errors.Is(err, unix.EAGAIN) {
				report(Event{Lost: true})
			}
			return
		}
		for records := n.buffer[:size]; len(records) > 0; {
			watch, mask := int32(binary.NativeEndian.Uint32(records)), binary.NativeEndian.Uint32(records[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(records[12:])
			name := bytes.TrimRight(records[unix.SizeofInotifyEvent:end], "\x00")
			records = records[end:]
			removed := mask&(unix.IN_DELETE|unix.IN_MOVED_FROM) != 0
			report(Event{
				Watch:   int(watch),
				Name:    string(name),
				Removed: removed,
				Moved:   len(name) == 0 || mask&unix.IN_ISDIR != 0 && mask&unix.IN_CREATE == 0,
				Lost:    mask&unix.IN_Q_OVERFLOW != 0,
			})
		}
	}
}

// Close releases the descriptor.
func (n *Notifier) Close() { _ = unix.Close(int(n.fd.Swap(-1))) }
