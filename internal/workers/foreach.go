package workers

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Most is the usual limit for ForEach: each worker holds buffers, however many cores there are.
const Most = 16

// ForEach calls do for each number below count, on up to limit goroutines. Each
// goroutine has a zero S as scratch space. The first error stops the rest.
func ForEach[S any](ctx context.Context, count, limit int, do func(ctx context.Context, scratch *S, i int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	var next atomic.Int64
	work := func() (err error) {
		scratch := new(S)
		for i := int(next.Add(1)) - 1; i < count && err == nil; i = int(next.Add(1)) - 1 {
			if err = groupCtx.Err(); err == nil {
				err = do(groupCtx, scratch, i)
			}
		}
		return err
	}
	for range min(count, limit, runtime.GOMAXPROCS(0)) {
		group.Go(func() error { return Guard(work) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
