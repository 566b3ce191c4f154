// Package fold decides when two spellings are the same file name.
//
// Each piece of a name between dots is folded by itself, and a piece that is
// not UTF-8 is left alone: in Shift JIS or GBK, a byte that looks like a letter
// may be half of another character.
package fold

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
	"unsafe"
)

// A Match says how close two spellings are. Smaller is closer.
type Match uint8

// The degrees of closeness.
const (
	Same         Match = iota // byte for byte
	OtherForm                 // NFC against NFD
	OtherCase                 // equal under Unicode's full case folding
	OtherAccents              // equal once Latin accents are ignored too
	Different
)

// keyRoom is enough stack for the key of nearly any name.
const keyRoom = 192

// Compare says how close a and b are.
func Compare(a, b string) Match {
	if a == b {
		return Same
	}
	return compareUnequal(a, b)
}

func compareUnequal(a, b string) Match {
	if len(a) == len(b) && equalLowerASCII(a, b) {
		return OtherCase
	}
	if isASCII(a) && isASCII(b) {
		return Different
	}
	var roomA, roomB [keyRoom]byte
	equalAt := func(level Match) bool {
		return bytes.Equal(appendKey(roomA[:0], a, level), appendKey(roomB[:0], b, level))
	}
	switch {
	case equalAt(OtherForm):
		return OtherForm
	case equalAt(OtherCase):
		return OtherCase
	case equalAt(OtherAccents):
		return OtherAccents
	}
	return Different
}

// Hash is equal for any two names that are not Different. It is part of the
// index file's format.
func Hash(name string) uint32 {
	hash, ascii := hashWords(unsafe.Slice(unsafe.StringData(name), len(name)))
	if ascii {
		return hash
	}
	return hashUnicode(name)
}

func hashUnicode(name string) uint32 {
	var room [keyRoom]byte
	hash, _ := hashWords(appendKey(room[:0], name, OtherAccents))
	return hash
}

// hashWords takes eight bytes at a time. Setting bit 5 of each makes ASCII
// letters equal in both cases without a pass to lower them.
func hashWords(key []byte) (hash uint32, ascii bool) {
	const (
		caseBits   = 0x2020202020202020
		highBits   = 0x8080808080808080
		multiplier = 0x9e3779b97f4a7c15
	)
	var h, seen uint64
	for len(key) > 0 {
		var word uint64
		switch n := len(key); {
		case n >= 8:
			word, key = binary.LittleEndian.Uint64(key), key[8:]
		case n >= 4:
			low, high := binary.LittleEndian.Uint32(key), binary.LittleEndian.Uint32(key[n-4:])
			word, key = uint64(low)|uint64(high)<<(8*uint(n-4)&63), nil
		default:
			word, key = uint64(key[0])|uint64(key[n/2])<<(8*uint(n/2)&63)|uint64(key[n-1])<<(8*uint(n-1)&63), nil
		}
		seen |= word
		h = (h ^ (word | caseBits)) * multiplier
		h ^= h >> 32
	}
	return uint32(h * multiplier >> 32), seen&highBits == 0
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// equalLowerASCII reports whether a and b, of one length, are ASCII and equal but for case.
func equalLowerASCII(a, b string) bool {
	b = b[:len(a)]
	for i := range len(a) {
		if a[i] >= utf8.RuneSelf || lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}

func lower(c byte) byte {
	if c-'A' < 26 {
		c += 'a' - 'A'
	}
	return c
}
