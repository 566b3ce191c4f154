package workers

import (
	"io"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRunCallsWorkOnceForEachWorker(t *testing.T) {
	for count, want := range map[int]int32{0: 1, 1: 1, 5: 5} {
		var calls atomic.Int32
		require.NoError(t, Run(count, func() error {
			calls.Add(1)
			return nil
		}))
		assert.Equal(t, want, calls.Load())
	}
}

func TestAFailureOfAnyWorkerIsTheResult(t *testing.T) {
	const count = 4
	runFailing := func(nth int32, fail func() error) error {
		var calls atomic.Int32
		return Run(count, func() error {
			if calls.Add(1)-1 == nth {
				return fail()
			}
			return nil
		})
	}
	for nth := range int32(count) {
		require.ErrorIs(t, runFailing(nth, func() error { return io.EOF }), io.EOF)
		require.EqualError(t, runFailing(nth, func() error { panic("oops") }), "internal error: oops")
	}
}
