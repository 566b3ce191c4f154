package main

// #include <stdlib.h>
// #include "host.h"
import "C"

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	"kirin/engine"
	"kirin/pathindex"
)

// A game is an engine.Game and the host's log callback.
type game struct {
	*engine.Game

	logMu   sync.RWMutex
	log     *[0]byte
	logUser unsafe.Pointer
}

func (g *game) logLine(line string) {
	g.logMu.RLock()
	defer g.logMu.RUnlock()
	if g.log != nil {
		text := C.CString(line)
		defer C.free(unsafe.Pointer(text))
		C.kirin_call_log(g.log, g.logUser, text)
	}
}

// Close also ends the log, which another thread's call may still be using.
func (g *game) Close() error {
	err := g.Game.Close()
	g.logMu.Lock()
	defer g.logMu.Unlock()
	g.log = nil
	return err
}

func openGame(o *C.kirin_options) (*game, error) {
	if o != nil && o.abi_version != C.KIRIN_ABI_VERSION {
		return nil, fmt.Errorf("%w: the program is built for ABI %d, this libkirin for %d",
			engine.ErrArgument, o.abi_version, C.KIRIN_ABI_VERSION)
	}
	if o == nil || o.game_dir == nil {
		return nil, errNull
	}
	err := checkFlags(o.flags, C.KIRIN_ALLOW_SYMLINKS|C.KIRIN_MOUNT_GAME|C.KIRIN_USER_CACHE|C.KIRIN_FOLLOW)
	if err != nil {
		return nil, err
	}
	if o.flags&C.KIRIN_FOLLOW != 0 && o.flags&C.KIRIN_MOUNT_GAME != 0 {
		return nil, fmt.Errorf("%w: KIRIN_FOLLOW is for a host that makes its own mounts", engine.ErrArgument)
	}
	g := &game{log: o.log, logUser: o.log_user}
	options := engine.Options{
		Dir:           C.GoString(o.game_dir),
		CacheDir:      C.GoString(o.cache_dir),
		AllowSymlinks: o.flags&C.KIRIN_ALLOW_SYMLINKS != 0,
		Watch:         true,
		Follow:        o.flags&C.KIRIN_FOLLOW != 0,
		Log:           g.logLine,
	}
	if options.CacheDir == "" && o.flags&C.KIRIN_USER_CACHE != 0 {
		options.CacheDir = engine.UserCacheDir()
	}
	if o.flags&C.KIRIN_MOUNT_GAME != 0 {
		g.Game, err = engine.OpenFolder(engine.FolderOptions{Options: options})
	} else {
		g.Game, err = engine.Open(options)
	}
	return g, err
}

//export kirin_go_open
func kirin_go_open(options *C.kirin_options, handle *C.kirin_game) C.kirin_status {
	defer trimSoon()
	return guard(func() error {
		return publish(handle, 0, func() (*game, error) { return openGame(options) })
	})
}

//export kirin_go_close
func kirin_go_close(id C.kirin_game) C.kirin_status {
	return closeHandle[*game](id)
}

// mountError blames the caller for a mount point that cannot be one.
func mountError(err error) error {
	if errors.Is(err, fs.ErrInvalid) {
		return fmt.Errorf("%w: %w", engine.ErrArgument, err)
	}
	return err
}

//export kirin_go_mount_part
func kirin_go_mount_part(id C.kirin_game, path, folder, mountPoint *C.char) C.kirin_status {
	return with(id, func(g *game) error {
		if path == nil || folder == nil {
			return errNull
		}
		return mountError(g.Index.MountPart(C.GoString(path), C.GoString(folder), C.GoString(mountPoint)))
	})
}

//export kirin_go_mount_listed
func kirin_go_mount_listed(id C.kirin_game, name, mountPoint *C.char, first *C.kirin_entry, count C.size_t) C.kirin_status {
	return with(id, func(g *game) error {
		listed, err := view[C.kirin_entry](first, count)
		if err != nil || name == nil {
			return errNull
		}
		entries := make([]pathindex.Entry, len(listed))
		for i, e := range listed {
			if e.path == nil {
				return fmt.Errorf("entry %d: %w", i, errNull)
			}
			if e.info.kind != C.KIRIN_FILE && e.info.kind != C.KIRIN_FOLDER {
				return fmt.Errorf("%w: entry %d is neither a file nor a folder", engine.ErrArgument, i)
			}
			entries[i] = pathindex.Entry{
				Name:    C.GoString(e.path),
				Kind:    pathindex.Kind(e.info.kind),
				Size:    int64(e.info.size),
				ModTime: time.Unix(int64(e.info.modified), 0),
			}
		}
		return mountError(g.Index.MountListed(C.GoString(name), C.GoString(mountPoint), entries))
	})
}

//export kirin_go_unmount
func kirin_go_unmount(id C.kirin_game, path *C.char) C.kirin_status {
	return with(id, func(g *game) error {
		if path == nil {
			return errNull
		}
		return g.Index.Unmount(C.GoString(path))
	})
}

//export kirin_go_refresh
func kirin_go_refresh(id C.kirin_game) C.kirin_status {
	return with(id, func(g *game) error { return g.Refresh() })
}

//export kirin_go_get_counters
func kirin_go_get_counters(id C.kirin_game, out *C.kirin_counters) C.kirin_status {
	return with(id, func(g *game) error {
		if out == nil {
			return errNull
		}
		c := g.Counters()
		*out = C.kirin_counters{
			index_restored:  C.int64_t(flag(c.Index.Restored)),
			index_entries:   C.int64_t(c.Index.Entries),
			index_bytes:     C.int64_t(c.Index.Bytes),
			folders_read:    C.int64_t(c.Index.FoldersRead),
			tilesets_opened: C.int64_t(c.TilesetsOpened),
			variants_loaded: C.int64_t(c.VariantsLoaded),
			tiles_paged_in:  C.int64_t(c.TilesPagedIn),
			tiles_evicted:   C.int64_t(c.TilesEvicted),
			bytes_resident:  C.int64_t(c.BytesResident),
		}
		for _, count := range c.Fallbacks {
			out.fallbacks += C.int64_t(count)
		}
		return nil
	})
}

//export kirin_go_get_fallbacks
func kirin_go_get_fallbacks(id C.kirin_game, text *C.char, capacity C.size_t, length *C.size_t) C.kirin_status {
	return with(id, func(g *game) error {
		return putText(text, capacity, length, func() (lines []byte, _ error) {
			fallbacks := g.Counters().Fallbacks
			for _, cause := range slices.Sorted(maps.Keys(fallbacks)) {
				lines = fmt.Appendf(lines, "%d\t%s\n", fallbacks[cause], strings.ReplaceAll(cause, "\n", " "))
			}
			return lines, nil
		})
	})
}
