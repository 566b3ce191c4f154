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
		if dst = appendPiece(dst, piece, level); !more {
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
	start, accented := len(dst), false
	var lastClass uint8
	for i, r := range piece {
		switch {
		case r < utf8.RuneSelf:
			if level >= OtherCase {
				r = rune(lowerWord(uint64(r)))
			}
			dst, lastClass = append(dst, byte(r)), 0
			continue
		case r >= firstIdeograph && r <= lastIdeograph:
			dst, lastClass = append(dst, piece[i], piece[i+1], piece[i+2]), 0
			continue
		}
		c := characterOf(r)
		if r == utf8.RuneError || c.leadClass != 0 && c.leadClass < lastClass {
			// Not UTF-8, or marks out of canonical order.
			if !utf8.ValidString(piece) {
				return appendBytes(dst[:start], piece, level)
			}
			// The copy keeps piece off the heap.
			dst, accented = append(dst[:start], libraryKey(strings.Clone(piece), level)...), true
			break
		}
		key := c.decomposed
		if level >= OtherCase {
			key = c.folded
		}
		dst, lastClass, accented = append(dst, key...), c.trailClass, accented || c.accented
	}
	if accented && level >= OtherAccents {
		dst = dst[:start+stripAccents(dst[start:])]
	}
	return dst
}

// appendBytes is appendPiece for text in an unknown encoding.
func appendBytes(dst []byte, piece string, level Match) []byte {
	for i := range len(piece) {
		c := piece[i]
		surelyLetter := i == 0 || piece[i-1] < utf8.RuneSelf
		if c >= 'A' && c <= 'Z' && (level == OtherBytes || level >= OtherCase && surelyLetter) {
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

// The common CJK ideographs have neither case nor decomposition.
const firstIdeograph, lastIdeograph = 0x4e00, 0x9fff

// A character holds the keys of one code point, and its combining classes.
type character struct {
	decomposed, folded    string
	leadClass, trailClass uint8
	accented              bool // stripAccents may have work in folded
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
		c = &character{
			decomposed: libraryKey(text, OtherForm), folded: libraryKey(text, OtherCase),
			leadClass: properties.LeadCCC(), trailClass: properties.TrailCCC(),
		}
		c.accented = strings.ContainsFunc(c.folded, func(r rune) bool { return isAccent(r) || withoutStroke(r) != r })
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
		if isAccent(r) {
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

func isAccent(r rune) bool { return r >= 0x300 && r <= 0x36f }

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
