package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/pathindex/internal/fold"
)

// However many names share a prefix or an extension, a search meets few keys.
func TestProbesStayShort(t *testing.T) {
	const count = 50000
	for _, pattern := range []string{"%d.png", "sprite.%05d.png", "data.%d", "a long name in common %d.png"} {
		var b Builder
		for i := range count {
			b.Add(fmt.Sprintf(pattern, i), File)
		}
		built, err := b.Build()
		require.NoError(t, err)
		table, err := Parse(built.Bytes())
		require.NoError(t, err)
		met := 0
		for i := range count {
			probe := table.Probe(fold.Hash(table.Name(i)))
			before := len(probe.keys)
			for entry := -1; entry != i; {
				var ok bool
				entry, _, ok = probe.Next(Whole)
				require.True(t, ok)
			}
			met += (before - len(probe.keys)) / 4
		}
		assert.Less(t, met, 2*count, pattern)
	}
}

func TestBuildRefusesPastItsLimits(t *testing.T) {
	var b Builder
	for range MaxEntries + 1 {
		b.Add("a", File)
	}
	_, err := b.Build()
	require.ErrorIs(t, err, ErrTooLarge)

	b.Reset()
	b.Add(strings.Repeat("a", maxNameBytes+1), File)
	_, err = b.Build()
	require.ErrorIs(t, err, ErrTooLarge)

	b.Reset()
	b.Add("a", File)
	table, err := b.Build()
	require.NoError(t, err)
	assert.Equal(t, 1, table.Len())
}
