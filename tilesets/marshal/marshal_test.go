package marshal

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

// describe spells a value out. Links can make one endless, so it stops after
// *budget values.
func describe(v Value, budget *int) string {
	if *budget--; *budget < 0 {
		return "..."
	}
	var parts []string
	for element := range v.Elements() {
		parts = append(parts, describe(element, budget))
	}
	for key, value := range v.Pairs() {
		parts = append(parts, describe(key, budget)+"="+describe(value, budget))
	}
	switch v.Kind() {
	case Integer:
		n, _ := v.Int()
		return fmt.Sprint(n)
	case Symbol, String, Regexp, Class, UserBytes:
		return fmt.Sprintf("%s:%x", v.ClassName(), v.Bytes())
	case Array, UserValue:
		return v.ClassName() + "[" + strings.Join(parts, ",") + "]"
	case Hash, Object, Struct:
		return v.ClassName() + "{" + strings.Join(parts, ",") + "}"
	}
	return v.ClassName()
}

// Streams as Ruby writes them, less the two bytes of the version.
var samples = map[string]string{
	"[\x080TF": "Array[nil,true,false]",
	"[\x0ci\x00i\x7fi\x01\x7bi\x80i\xff\x84i\x02\x00\x01i\xfc\x00\x00\x00\xc0": "Array[0,122,123,-123,-124,256,-1073741824]",
	"[\x07\"\x06a@\x06":                             "Array[String:61,String:61]",
	"[\x08I\"\x06a\x06:\x06ET;\x00@\x06":            "Array[String:61,Symbol:45,String:61]",
	"[\x09f\x081.5l+\x07\x00\x00\x00\x40[\x00@\x08": "Array[Float,Integer,Array[],Array[]]",
	"}\x06i\x06i\x07i\x08":                          "Hash{1=2}",
	"e:\x06Mo:\x06A\x06:\x07@xC:\x06L[\x00":         "A{Symbol:4078=Array[]}",
	"[\x07U:\x06A[\x00S:\x06B\x06:\x06x@\x06":       "Array[A[Array[]],B{Symbol:78=A[Array[]]}]",
	// What _dump wrote is numbered after the name of its encoding.
	"[\x07Iu:\x06A\x06a\x06:\x0dencoding\"\x08GBK@\x07": "Array[A:61,A:61]",
	"[\x08I/\x06a\x00\x06:\x06EFc\x06Am\x06M":           "Array[Regexp:61,Class:41,Class:4d]",
}

func parse(body string) (Value, error) { return new(Parser).Parse([]byte("\x04\x08" + body)) }

func TestBytes(t *testing.T) {
	for body, want := range samples {
		v, err := parse(body)
		require.NoError(t, err, "%q", body)
		assert.Equal(t, want, describe(v, new(100)))
	}
}

func TestAgainstRuby(t *testing.T) {
	output, err := exec.Command(testenv.Program(t, "ruby"), "testdata/values.rb").Output()
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	require.Len(t, lines, 500)
	var parser Parser
	for _, line := range lines {
		dump, want, _ := strings.Cut(line, "\t")
		data, err := hex.DecodeString(dump)
		require.NoError(t, err)
		v, err := parser.Parse(data)
		require.NoError(t, err, dump)
		require.Equal(t, want, describe(v, new(1<<20)), dump)
	}
}

func TestAValueMayHoldItself(t *testing.T) {
	v, err := parse("o:\x06A\x07:\x08@me@\x00:\x07@ni\x0c")
	require.NoError(t, err)
	n, ok := v.Field("@me").Field("@me").Field("@n").Int()
	assert.True(t, ok)
	assert.Equal(t, 7, n)
	assert.Equal(t, Nil, v.Field("@absent").Field("@n").Kind())
}

func TestEveryTruncationIsRefusedAndEveryFlipSurvived(t *testing.T) {
	for body := range samples {
		for n := range len(body) {
			_, err := parse(body[:n])
			require.ErrorIs(t, err, ErrTruncated, "%q", body[:n])
			for mask := range byte(255) {
				flipped := []byte(body)
				flipped[n] ^= mask + 1
				if v, err := parse(string(flipped)); err == nil {
					require.NotPanics(t, func() { describe(v, new(100)) }, "%q", flipped)
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	repeat := func(prefix, unit string, n int) []byte {
		return slices.Concat([]byte("\x04\x08"+prefix), bytes.Repeat([]byte(unit), n))
	}
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":           {nil, ErrNotMarshal},
		"text":            {[]byte("<<<<<<< HEAD"), ErrNotMarshal},
		"newer version":   {[]byte("\x04\x090"), ErrNotMarshal},
		"unknown type":    {repeat("?", "", 0), ErrMalformed},
		"forward link":    {repeat("[\x06@\x06", "", 0), ErrMalformed},
		"unknown symbol":  {repeat(";\x00", "", 0), ErrMalformed},
		"negative length": {repeat("\"\xfa", "", 0), ErrMalformed},
		"huge array":      {repeat("[\x04\xff\xff\xff\x7f", "0", 9), ErrTruncated},
		"huge bignum":     {repeat("l+\x04\xff\xff\xff\x7f", "0", 9), ErrTruncated},
		"deep arrays":     {repeat("", "[\x06", 1<<20), ErrLimit},
		"deep wrappers":   {repeat("", "I", 1<<20), ErrLimit},
		"deep symbols":    {repeat("o", "I:\x06a\x06", 1<<20), ErrLimit},
		"many values":     {repeat("[\x03\x01\x00\x40", "0", MaxValues+1), ErrLimit},
		"many symbols":    {repeat("[\x03\x01\x00\x04", ":\x00", maxSymbols+1), ErrLimit},
		"large file":      {repeat("", "0", MaxSize), ErrLimit},
	} {
		_, err := new(Parser).Parse(c.data)
		assert.ErrorIs(t, err, c.want, name)
	}
}

func FuzzParse(f *testing.F) {
	for body := range samples {
		f.Add([]byte("\x04\x08" + body))
	}
	var reused Parser
	f.Fuzz(func(t *testing.T, data []byte) {
		fresh, freshErr := new(Parser).Parse(data)
		again, againErr := reused.Parse(data)
		require.Equal(t, freshErr, againErr)
		require.Equal(t, describe(fresh, new(500)), describe(again, new(500)))
	})
}
