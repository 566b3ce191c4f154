package fold

import (
	"encoding/binary"
	"unsafe"
)

// ASCII is handled eight bytes at a time, in a little-endian word.
const (
	eachByte = 0x0101010101010101
	caseBits = 0x20 * eachByte
	highBits = 0x80 * eachByte
)

// wordAt returns the eight bytes from s[at], with zeros past the end of s.
func wordAt(s string, at int) uint64 {
	if len(s) < 8 {
		return shortWord(s[at:])
	}
	from := min(at, len(s)-8)
	return binary.LittleEndian.Uint64(bytesOf(s)[from:]) >> (8 * uint(at-from) & 63)
}

func shortWord(s string) (word uint64) {
	for i := len(s) - 1; i >= 0; i-- {
		word = word<<8 | uint64(s[i])
	}
	return word
}

func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// firstByte has its lowest set bit in the first byte of word that is c, or is 0.
func firstByte(word uint64, c byte) uint64 {
	word ^= uint64(c) * eachByte
	return (word - eachByte) &^ word & highBits
}

func isASCII(s string) bool {
	var seen uint64
	for at := 0; at < len(s); at += 8 {
		seen |= wordAt(s, at)
	}
	return seen&highBits == 0
}

// lowerWord lowers the letters among eight ASCII bytes.
func lowerWord(word uint64) uint64 {
	fromA, pastZ := word+(0x80-'A')*eachByte, word+(0x80-'Z'-1)*eachByte
	return word | fromA&^pastZ&highBits>>2
}

// equalLowerASCII reports whether a and b, of one length, are ASCII and equal but
// for case. Its last loads overlap the ones before, so that no byte is read singly.
func equalLowerASCII(a, b string) bool {
	x, y := bytesOf(a), bytesOf(b[:len(a)])
	le := binary.LittleEndian
	switch n := len(x); {
	case n < 4:
		return equalLowerWords(shortWord(a), shortWord(b))
	case n < 8:
		return equalLowerWords(uint64(le.Uint32(x))<<32|uint64(le.Uint32(x[n-4:])), uint64(le.Uint32(y))<<32|uint64(le.Uint32(y[n-4:])))
	}
	for at := 0; at < len(x)-8; at += 8 {
		if !equalLowerWords(le.Uint64(x[at:]), le.Uint64(y[at:])) {
			return false
		}
	}
	return equalLowerWords(le.Uint64(x[len(x)-8:]), le.Uint64(y[len(x)-8:]))
}

func equalLowerWords(x, y uint64) bool { return (x|y)&highBits == 0 && lowerWord(x) == lowerWord(y) }
