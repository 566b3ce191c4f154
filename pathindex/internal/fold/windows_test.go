package fold

import (
	"encoding/binary"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

func TestOneFile(t *testing.T) {
	for _, c := range []struct {
		a, b          string
		asUTF8, asRaw bool
	}{
		{"Save1.rxdata", "SAVE1.RXDATA", true, true},
		{"Été.TXT", "Été.txt", true, true},
		{"Été", "éTÉ", true, false},
		{"Été", "e\u0301te\u0301", true, false},
		{"Ž", "Z\u030c", true, false},
		{"が", "か\u3099", true, false},
		{"한", "\u1112\u1161\u11ab", true, false},
		{"Жук Ａ", "жУК ａ", true, false},
		{"H\xe9ros.PNG", "h\xe9rOS.png", true, true},
		{"Maßstrasse", "Massstraße", false, false},
		{"ß", "ẞ", false, false},
		{"\xc4\xa3", "\xc4\xa2", false, false}, // 模 and 蘑 in GBK
		{"\x83\x41", "\x83\x61", false, false}, // ア and ヂ in Shift JIS
		{"神", "\ufa19", false, false},
		{"K", "\u212a", false, false},
		{"Å", "\u212b", false, false},
		{"σ", "ς", false, false},
		{"i", "ı", false, false},
		{"\U00010400", "\U00010428", false, false},
		{"é", "e", false, false},
	} {
		assert.Equal(t, [4]bool{c.asUTF8, c.asUTF8, c.asRaw, c.asRaw},
			[4]bool{OneFile(c.a, c.b, true), OneFile(c.b, c.a, true), OneFile(c.a, c.b, false), OneFile(c.b, c.a, false)},
			"%+q %+q", c.a, c.b)
	}
}

// An NTFS volume holds the table by which Windows compares its names.
func TestOneFileJoinsOnlyWhatNTFSDoes(t *testing.T) {
	volume := t.TempDir() + "/volume"
	require.NoError(t, os.WriteFile(volume, make([]byte, 4<<20), 0o600))
	testenv.Run(t, ".", "mkntfs", "--force", "--fast", "--quiet", volume)
	table := []byte(testenv.Run(t, ".", "ntfscat", volume, "$UpCase"))
	upper := func(r rune) uint16 { return binary.LittleEndian.Uint16(table[2*r:]) }

	first, joined := map[string]rune{}, 0
	for r := range rune(0x20000) {
		if r >= 0xd800 && r <= 0xdfff {
			continue
		}
		key := string(fileKey(string(r), true))
		other, seen := first[key]
		if !seen {
			first[key] = r
			continue
		}
		joined++
		assert.True(t, r <= 0xffff && upper(r) == upper(other), "%U and %U", other, r)
		assert.LessOrEqual(t, Compare(string(r), string(other)), OtherCase, "%U and %U", other, r)
	}
	assert.Greater(t, joined, 500)
}
