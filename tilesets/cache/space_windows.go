package cache

import "golang.org/x/sys/windows"

func freeSpace(folder string) (free uint64, _ error) {
	path, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(path, &free, nil, nil)
	}
	return free, err
}
