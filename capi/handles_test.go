//go:build cgo

package main

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

type numbered int

func (numbered) Close() error { return nil }

func TestHandlesAgreeWithAMap(t *testing.T) {
	var handles table
	random := rand.New(rand.NewPCG(1, 2))
	open := map[int32]entry{}
	given := []int32{0} // as a game, 0 makes a game
	for step := range 5000 {
		id := given[random.IntN(len(given))]
		e, isOpen := open[id]
		switch {
		case random.IntN(4) == 0:
			require.Equal(t, isOpen, handles.remove(id))
			maps.DeleteFunc(open, func(other int32, e entry) bool { return other == id || isOpen && e.game == id })
		case id != 0 && !isOpen:
			_, err := handles.add(numbered(step), id)
			require.ErrorIs(t, err, errBadHandle)
			fallthrough
		default:
			if e.game != 0 || !isOpen {
				id = e.game
			}
			added, err := handles.add(numbered(step), id)
			require.NoError(t, err)
			require.Greater(t, added, given[len(given)-1], "no handle is given twice")
			given, open[added] = append(given, added), entry{numbered(step), added, id}
		}
	}
	require.Equal(t, len(open), handles.count)
	require.Greater(t, len(open), 500, "the table has grown")
	for _, id := range given {
		require.Equal(t, open[id].value, handles.get(id))
	}
}

func TestHandlesRunOutAndDoNotWrap(t *testing.T) {
	handles := table{last: math.MaxInt32 - 1}
	id, err := handles.add(numbered(0), 0)
	require.NoError(t, err)
	require.EqualValues(t, math.MaxInt32, id)
	_, err = handles.add(numbered(1), 0)
	require.ErrorContains(t, err, "no handles")
}
