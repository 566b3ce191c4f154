package main

// #include "host.h"
import "C"

import (
	"fmt"
	"strings"

	"kirin/engine"
	"kirin/pathindex"
)

// The header's flags are pathindex's. This stops compiling if they part.
var _ = [1]struct{}{}[C.KIRIN_SURELY_IN_GAME_FOLDER^pathindex.SurelyInGameFolder|C.KIRIN_NOT_UTF8^pathindex.NotUTF8|
	C.KIRIN_NO_ESCAPES^pathindex.NoEscapes]
var _ = [1]struct{}{}[C.KIRIN_OR_FOLDER^pathindex.OrFolder]

const spellFlags = C.KIRIN_SURELY_IN_GAME_FOLDER | C.KIRIN_NOT_UTF8 | C.KIRIN_NO_ESCAPES

//export kirin_go_in_game_folder
func kirin_go_in_game_folder(id C.kirin_game) C.kirin_status {
	return lookUp(id, func(g *game) error {
		if !g.Index.InGameFolder() {
			return errNotFound
		}
		return nil
	})
}

//export kirin_go_find
func kirin_go_find(id C.kirin_game, name string, flags C.uint32_t, nth C.int32_t, found *C.kirin_found,
	path *C.char, capacity C.size_t, length *C.size_t,
) C.kirin_status {
	return lookUp(id, func(g *game) error {
		out, err := newTextOut(path, capacity, length)
		if err != nil || isNull(name) || found == nil {
			return errNull
		}
		if err := checkFlags(flags, C.KIRIN_EXACT|C.KIRIN_FRESH|C.KIRIN_REREAD|C.KIRIN_OR_FOLDER); err != nil {
			return err
		}
		if nth < 0 {
			return fmt.Errorf("%w: nth is negative", engine.ErrArgument)
		}
		text, answer := g.Find(out.buffer[:0], name, pathindex.Flags(flags), int(nth))
		if *found = (C.kirin_found{kind: C.kirin_kind(answer.Kind)}); answer.Kind == pathindex.Missing {
			return errNotFound
		} else if answer.Where == pathindex.OnDisk {
			found.on_disk = 1
		}
		return out.put(text)
	})
}

//export kirin_go_spell
func kirin_go_spell(id C.kirin_game, base, given string, flags C.uint32_t, kind *C.kirin_kind,
	path *C.char, capacity C.size_t, length *C.size_t,
) C.kirin_status {
	return lookUp(id, func(g *game) error {
		out, err := newTextOut(path, capacity, length)
		if err != nil || isNull(base) || isNull(given) || kind == nil {
			return errNull
		}
		if err := checkFlags(flags, spellFlags); err != nil {
			return err
		}
		spelled, found := g.Index.Spell(out.buffer[:0], base, given, pathindex.SpellFlags(flags))
		*kind = C.kirin_kind(found)
		return out.put(spelled)
	})
}

//export kirin_go_spell_new_name
func kirin_go_spell_new_name(id C.kirin_game, old, given string, flags C.uint32_t,
	path *C.char, capacity C.size_t, length *C.size_t,
) C.kirin_status {
	return with(id, func(g *game) error {
		if isNull(old) || isNull(given) {
			return errNull
		}
		return putText(path, capacity, length, func() ([]byte, error) {
			return g.Index.SpellNewName(nil, old, given, pathindex.SpellFlags(flags)), checkFlags(flags, spellFlags)
		})
	})
}

//export kirin_go_spell_patterns
func kirin_go_spell_patterns(id C.kirin_game, base, given string, flags C.uint32_t,
	patterns *C.char, capacity C.size_t, length *C.size_t,
) C.kirin_status {
	return with(id, func(g *game) error {
		if isNull(base) || isNull(given) {
			return errNull
		}
		list := strings.Split(given, "\x00")
		if list[len(list)-1] != "" {
			return fmt.Errorf("%w: the last pattern does not end with a NUL", engine.ErrArgument)
		}
		return putText(patterns, capacity, length, func() (text []byte, _ error) {
			for _, pattern := range g.Index.SpellPatterns(base, list[:len(list)-1], pathindex.SpellFlags(flags)) {
				text = append(append(text, pattern...), 0)
			}
			return text, checkFlags(flags, spellFlags)
		})
	})
}
