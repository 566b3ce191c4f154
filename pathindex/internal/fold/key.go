package fold

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// appendKey appends the form of name in which differences up to level vanish.
func appendKey(dst []byte, name string, level Match) []byte {
	for {
		piece, rest, more := strings.Cut(name, ".")
		start := len(dst)
		if !utf8.ValidString(piece) {
			dst = append(dst, piece...)
		} else if dst = appendPiece(dst, piece, level); level == OtherAccents {
			dst = dst[:start+stripAccents(dst[start:])]
		}
		if !more {
			return dst
		}
		dst, name = append(dst, '.'), rest
	}
}

// libraryKey is the definition of a key. It allocates, so appendPiece pieces
// its answers together from those remembered for single characters.
func libraryKey(text string, level Match) string {
	text = norm.NFD.String(text)
	if level >= OtherCase {
		text = norm.NFD.String(cases.Fold().String(text))
	}
	return text
}

func appendPiece(dst []byte, piece string, level Match) []byte {
	start := len(dst)
	var lastClass uint8
	for i, r := range piece {
		switch {
		case r < utf8.RuneSelf && level >= OtherCase:
			dst, lastClass = append(dst, lower(byte(r))), 0
		case r < utf8.RuneSelf:
			dst, lastClass = append(dst, byte(r)), 0
		case r >= firstIdeograph && r <= lastIdeograph:
			dst, lastClass = append(dst, piece[i:i+3]...), 0
		default:
			c := characterOf(r)
			if c.leadClass != 0 && c.leadClass < lastClass {
				// Marks out of canonical order. The copy keeps piece off the heap.
				return append(dst[:start], libraryKey(strings.Clone(piece), level)...)
			}
			if lastClass = c.trailClass; level >= OtherCase {
				dst = append(dst, c.folded...)
			} else {
				dst = append(dst, c.decomposed...)
			}
		}
	}
	return dst
}

// The common CJK ideographs have neither case nor decomposition.
const firstIdeograph, lastIdeograph = 0x4e00, 0x9fff

// A character holds the keys of one code point, and its combining classes.
type character struct {
	decomposed, folded    string
	leadClass, trailClass uint8
}

const pageSize = 256

var characters [(unicode.MaxRune + 1) / pageSize]atomic.Pointer[[pageSize]atomic.Pointer[character]]

func characterOf(r rune) *character {
	page := &characters[r/pageSize]
	if page.Load() == nil {
		page.CompareAndSwap(nil, new([pageSize]atomic.Pointer[character]))
	}
	slot := &page.Load()[r%pageSize]
	c := slot.Load()
	if c == nil {
		text := string(r)
		properties := norm.NFD.PropertiesString(text)
		c = &character{libraryKey(text, OtherForm), libraryKey(text, OtherCase), properties.LeadCCC(), properties.TrailCCC()}
		slot.Store(c)
	}
	return c
}

// stripAccents removes, in place, the accents of the Latin letters in a folded
// key, and returns its new length. Marks on other scripts make other letters.
func stripAccents(key []byte) int {
	kept, latin := 0, false
	for i := 0; i < len(key); {
		r, size := utf8.DecodeRune(key[i:])
		i += size
		if r >= 0x300 && r <= 0x36f {
			if latin {
				continue
			}
		} else {
			r = withoutStroke(r)
			latin = r >= 'a' && r <= 'z' || r >= utf8.RuneSelf && r < firstIdeograph && unicode.Is(unicode.Latin, r)
		}
		kept += utf8.EncodeRune(key[kept:], r)
	}
	return kept
}

// withoutStroke covers the accented letters that Unicode does not decompose.
func withoutStroke(r rune) rune {
	switch r {
	case 'ø':
		return 'o'
	case 'ł':
		return 'l'
	case 'đ':
		return 'd'
	case 'ħ':
		return 'h'
	}
	return r
}
