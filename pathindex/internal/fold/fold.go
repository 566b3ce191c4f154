// Package fold decides when two spellings are the same file name.
//
// Each piece of a name between dots is folded by itself. In a piece that is not
// UTF-8, a byte that looks like a letter is only surely one if it follows an ASCII
// byte: in Shift JIS or GBK, it may be half of another character.
package fold

import (
	"bytes"
	"math/bits"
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
	OtherBytes                // equal once every byte that looks like a letter is taken for one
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
	return compareUnicode(a, b)
}

func compareUnicode(a, b string) Match {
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
	case equalAt(OtherBytes):
		return OtherBytes
	}
	return Different
}

// Hash is equal for any two names that are not Different. It is part of the
// index file's format.
func Hash(name string) uint32 {
	hash, ascii := hashWords(name)
	if ascii {
		return hash
	}
	return hashUnicode(name)
}

func hashUnicode(name string) uint32 {
	var room [keyRoom]byte
	key := appendKey(room[:0], name, OtherAccents)
	hash, _ := hashWords(unsafe.String(unsafe.SliceData(key), len(key)))
	return hash
}

// hashWords sets bit 5 of every byte, which makes ASCII letters equal in both
// cases without a pass to lower them.
func hashWords(key string) (hash uint32, ascii bool) {
	var h, seen uint64
	for at := 0; at < len(key); at += 8 {
		word := wordAt(key, at)
		seen |= word
		h = mix(h, word)
	}
	return finish(h), seen&highBits == 0
}

const multiplier = 0x9e3779b97f4a7c15

func mix(h, word uint64) uint64 {
	h = (h ^ (word | caseBits)) * multiplier
	return h ^ h>>32
}

func finish(h uint64) uint32 { return uint32(h * multiplier >> 32) }

// NameAt returns where the name that starts at path[start] ends, at a slash, a
// backslash or the path's end, and its Hash. It reads the name once.
func NameAt(path string, start int) (end int, hash uint32) {
	var h, seen uint64
	for end = start; end < len(path); {
		word := wordAt(path, end)
		length := min(bits.TrailingZeros64(firstByte(word, '/')|firstByte(word, '\\'))/8, len(path)-end)
		if length == 0 {
			break
		}
		word &= ^uint64(0) >> ((64 - 8*uint(length)) & 63)
		seen |= word
		h = mix(h, word)
		if end += length; length < 8 {
			break
		}
	}
	if seen&highBits != 0 {
		return end, hashUnicode(path[start:end])
	}
	return end, finish(h)
}
