//go:build unix

package cache

import "golang.org/x/sys/unix"

func freeSpace(folder string) (uint64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(folder, &stat)
	return stat.Bavail * uint64(stat.Bsize), err
}
