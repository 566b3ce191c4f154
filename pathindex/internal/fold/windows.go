package fold

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// OneFile reports whether a write to one name may replace a file of the other:
// whether Windows takes them for one, or they are one text composed and decomposed.
// That is much less than Compare joins. "ß" is not "ss" here, nor U+FA19 "神".
//
// Unless isUTF8, the names are bytes in an unknown encoding.
func OneFile(a, b string, isUTF8 bool) bool {
	if isASCII(a) && isASCII(b) {
		return len(a) == len(b) && equalLowerASCII(a, b)
	}
	return bytes.Equal(fileKey(strings.Clone(a), isUTF8), fileKey(strings.Clone(b), isUTF8))
}

func fileKey(name string, isUTF8 bool) (key []byte) {
	for piece := range strings.SplitSeq(name, ".") {
		if !isUTF8 || !utf8.ValidString(piece) {
			key = append(appendBytes(key, piece, OtherCase), '.')
			continue
		}
		start := 0
		for i, r := range piece {
			if isLookAlike(r) {
				key = utf8.AppendRune(appendLowered(key, piece[start:i]), r)
				start = i + utf8.RuneLen(r)
			}
		}
		key = append(appendLowered(key, piece[start:]), '.')
	}
	return key
}

// isLookAlike reports whether Unicode's normal forms replace r by one other
// character, as they do the Kelvin sign. That is no matter of composing.
func isLookAlike(r rune) bool {
	text := string(r)
	normal := norm.NFC.String(text)
	return normal != text && utf8.RuneCountInString(normal) == 1
}

func appendLowered(key []byte, text string) []byte {
	for _, r := range norm.NFC.String(text) {
		if lower := unicode.ToLower(r); unicode.ToUpper(lower) == r && unicode.Is(windowsCapitals, r) &&
			(!looksLikeGBK(r) || !looksLikeGBK(lower)) {
			r = lower
		}
		key = utf8.AppendRune(key, r)
	}
	return key
}

// windowsCapitals are the blocks whose pairs of letters NTFS knows. Its table was
// fixed in Windows 7, and has no later script and nothing past U+FFFF.
var windowsCapitals = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0041, Hi: 0x024e, Stride: 1}, // Latin
	{Lo: 0x0386, Hi: 0x0522, Stride: 1}, // Greek and Cyrillic
	{Lo: 0x0531, Hi: 0x0556, Stride: 1}, // Armenian
	{Lo: 0x1e00, Hi: 0x1fff, Stride: 1}, // more Latin and Greek
	{Lo: 0x2160, Hi: 0x216f, Stride: 1}, // Roman numerals
	{Lo: 0x24b6, Hi: 0x24cf, Stride: 1}, // circled letters
	{Lo: 0xff21, Hi: 0xff3a, Stride: 1}, // full-width letters
}}

// looksLikeGBK reports whether r's two bytes in UTF-8 are also an everyday character
// of GBK, EUC or Big5. Those of "Ģ" and "ģ" are 蘑 and 模, which must stay two files.
func looksLikeGBK(r rune) bool { return r >= 0x80 && r < 0x800 && 0x80|r&0x3f >= 0xa1 }
