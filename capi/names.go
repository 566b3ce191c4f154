package main

// #include "host.h"
import "C"

import (
	"fmt"

	"kirin/engine"
	"kirin/pathindex"
)

// The header's kinds and flags are pathindex's, so neither is translated. This
// stops compiling if they part.
var _ = [1]struct{}{}[C.KIRIN_MISSING^pathindex.Missing|C.KIRIN_FILE^pathindex.File|C.KIRIN_FOLDER^pathindex.Dir|
	C.KIRIN_ASK_SYSTEM^pathindex.Unknown]
var _ = [1]struct{}{}[C.KIRIN_EXACT^pathindex.Exact|C.KIRIN_FRESH^pathindex.Fresh|C.KIRIN_REREAD^pathindex.Reread]

//export kirin_go_resolve
func kirin_go_resolve(id C.kirin_game, name string, flags C.uint32_t, nth C.int32_t,
	path *C.char, capacity C.size_t, length *C.size_t,
) C.kirin_status {
	return lookUp(id, func(g *game) error {
		out, err := newTextOut(path, capacity, length)
		if err != nil || isNull(name) {
			return errNull
		}
		if err := checkFlags(flags, C.KIRIN_EXACT|C.KIRIN_FRESH|C.KIRIN_REREAD); err != nil {
			return err
		}
		if nth < 0 {
			return fmt.Errorf("%w: nth is negative", engine.ErrArgument)
		}
		found, _, ok := g.Index.Resolve(out.buffer[:0], name, pathindex.Flags(flags), int(nth))
		if !ok {
			return errNotFound
		}
		return out.put(found)
	})
}

//export kirin_go_exists
func kirin_go_exists(id C.kirin_game, name string, kind *C.kirin_kind) C.kirin_status {
	return lookUp(id, func(g *game) error {
		if isNull(name) || kind == nil {
			return errNull
		}
		*kind = C.kirin_kind(g.Index.Exists(name))
		return nil
	})
}

//export kirin_go_stat
func kirin_go_stat(id C.kirin_game, name string, info *C.kirin_file_info) C.kirin_status {
	return with(id, func(g *game) error {
		if isNull(name) || info == nil {
			return errNull
		}
		entry := g.Index.Stat(name)
		if entry.Kind == pathindex.Missing {
			return errNotFound
		}
		*info = C.kirin_file_info{kind: C.kirin_kind(entry.Kind), size: C.int64_t(entry.Size)}
		if !entry.ModTime.IsZero() {
			info.modified = C.int64_t(entry.ModTime.Unix())
		}
		return nil
	})
}

func listing(entries []pathindex.Entry, found bool) (names []byte, err error) {
	if !found {
		return nil, errNotFound
	}
	for _, entry := range entries {
		if names = append(names, entry.Name...); entry.Kind == pathindex.Dir {
			names = append(names, '/')
		}
		names = append(names, 0)
	}
	return names, nil
}

//export kirin_go_list
func kirin_go_list(id C.kirin_game, folder string, names *C.char, capacity C.size_t, length *C.size_t) C.kirin_status {
	return with(id, func(g *game) error {
		if isNull(folder) {
			return errNull
		}
		return putText(names, capacity, length, func() ([]byte, error) { return listing(g.Index.List(folder)) })
	})
}

//export kirin_go_locate
func kirin_go_locate(id C.kirin_game, mount, relative string, kind *C.kirin_kind,
	path *C.char, capacity C.size_t, length *C.size_t,
) C.kirin_status {
	return lookUp(id, func(g *game) error {
		out, err := newTextOut(path, capacity, length)
		if err != nil || isNull(mount) || isNull(relative) || kind == nil {
			return errNull
		}
		spelled, found := g.Index.Locate(out.buffer[:0], mount, relative)
		*kind = C.kirin_kind(found)
		return out.put(spelled)
	})
}

//export kirin_go_list_physical
func kirin_go_list_physical(id C.kirin_game, mount, relative string, names *C.char, capacity C.size_t, length *C.size_t) C.kirin_status {
	return with(id, func(g *game) error {
		if isNull(mount) || isNull(relative) {
			return errNull
		}
		return putText(names, capacity, length, func() ([]byte, error) {
			entries, kind := g.Index.ListFolder(mount, relative)
			return listing(entries, kind == pathindex.Dir)
		})
	})
}
