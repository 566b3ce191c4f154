package fold

import (
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
)

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want Match
	}{
		{"a", "a", Same},
		{"é", "e\u0301", OtherForm},
		{"が", "か\u3099", OtherForm},
		{"e\u0323\u0302", "e\u0302\u0323", OtherForm},
		{"Hero", "hERO", OtherCase},
		{"Ж", "ж", OtherCase},
		{"ς", "Σ", OtherCase},
		{"\u212a", "k", OtherCase},
		{"\x83\x41.PNG", "\x83\x41.png", OtherCase},
		{"Việt", "viet", OtherAccents},
		{"İ", "i", OtherAccents},
		{"Ǿ", "o", OtherAccents},
		{"[", "{", Different},
		{"が", "か", Different},
		{"ά", "α", Different},
		{"\x83\x41", "\x83\x61", OtherBytes},
		{"A\xff", "a\xff", OtherCase},
		{"\xff", "\ufffd", Different},
		{"a", "a ", Different},
	} {
		assert.Equal(t, c.want, Compare(c.a, c.b), "%q %q", c.a, c.b)
		assert.Equal(t, c.want, Compare(c.b, c.a), "%q %q", c.b, c.a)
		if c.want != Different {
			assert.Equal(t, Hash(c.a), Hash(c.b), "%q %q", c.a, c.b)
		}
	}
}

func TestKeysAreTheLibrarys(t *testing.T) {
	check := func(text string) {
		for _, level := range []Match{OtherForm, OtherCase} {
			if got, want := string(appendKey(nil, text, level)), libraryKey(text, level); got != want {
				require.Equal(t, want, got, "%+q", text)
			}
		}
	}
	var lively []rune
	for r := range rune(0x20000) {
		if utf8.ValidRune(r) {
			check(string(r))
			if r < 0x3100 && (unicode.IsMark(r) || unicode.IsUpper(r) || !norm.NFD.IsNormalString(string(r))) {
				lively = append(lively, r)
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 30000 {
		text := make([]rune, 1+random.IntN(5))
		for i := range text {
			if text[i] = lively[random.IntN(len(lively))]; random.IntN(3) == 0 {
				text[i] = 0x300 + random.Int32N(0x70)
			}
		}
		check(string(text))
		require.Equal(t, Hash(string(text)), Hash(norm.NFC.String(string(text))), "%+q", text)
	}
}

// The hash is stored in index files, so it must stay as their page gives it.
func TestHashIsAsDocumented(t *testing.T) {
	const text = "the_quick brown-fox.23.png"
	for length := range len(text) {
		var h uint64
		for padded := []byte(text[:length] + strings.Repeat("\x00", -length&7)); len(padded) > 0; padded = padded[8:] {
			h = (h ^ (binary.LittleEndian.Uint64(padded) | 0x2020202020202020)) * 0x9e3779b97f4a7c15
			h ^= h >> 32
		}
		assert.Equal(t, uint32(h*0x9e3779b97f4a7c15>>32), Hash(strings.ToUpper(text[:length])))
	}
}

func TestWordsAgreeWithBytes(t *testing.T) {
	for a := range rune(utf8.RuneSelf) {
		for b := range rune(utf8.RuneSelf) {
			require.Equal(t, unicode.ToLower(a) == unicode.ToLower(b), equalLowerASCII("Z@"+string(a)+"[", "z@"+string(b)+"["))
		}
	}
	for length := 1; length < 20; length++ {
		lower := strings.Repeat("a", length)
		assert.True(t, equalLowerASCII(lower, strings.ToUpper(lower)))
		for at := range length {
			assert.False(t, equalLowerASCII(lower, lower[:at]+"b"+lower[at+1:]))
		}
	}
	const alphabet = "/\\.0]aAaaaaaaaaaaaaaaaa\x00é"
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		path := make([]byte, random.IntN(30))
		for i := range path {
			path[i] = alphabet[random.IntN(len(alphabet))]
		}
		start := random.IntN(len(path) + 1)
		want := start + strings.IndexAny(string(path[start:])+"/", `/\`)
		end, hash := NameAt(string(path), start)
		require.Equal(t, want, end, "%q", path)
		require.Equal(t, Hash(string(path[start:end])), hash, "%q", path)
	}
}
