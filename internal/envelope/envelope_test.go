package envelope

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
)

var format = Format{Magic: "EXAMPLE1", Version: 2}

// The checksum is the published XXH64 of "a".
const sealed = "EXAMPLE1" + "kirn" + "\x02\x00\x00\x00" + "\x01\x00\x00\x00\x00\x00\x00\x00" +
	"\x5b\x6e\x8c\xa9\xf1\xc4\x4e\xd2" + "a"

func TestBytes(t *testing.T) {
	file := append(make([]byte, Size), 'a')
	format.Seal(file)
	require.Equal(t, sealed, string(file))

	body, err := format.Open(file)
	require.NoError(t, err)
	require.Equal(t, "a", string(body))
}

func TestEachFaultHasItsOwnError(t *testing.T) {
	for i := range len(sealed) {
		want := ErrChecksum
		switch {
		case i < 12:
			want = ErrForeign
		case i < 16:
			want = ErrVersion
		case i < 24:
			want = ErrLength
		}
		flipped := bytes.Clone([]byte(sealed))
		flipped[i] ^= 1
		_, err := format.Open(flipped)
		require.ErrorIs(t, err, want, "byte %d flipped", i)

		_, err = format.Open([]byte(sealed[:i]))
		require.ErrorIs(t, err, ErrLength, "cut to %d bytes", i)
	}
	_, err := format.Open([]byte(sealed + "x"))
	require.ErrorIs(t, err, ErrLength)
}
