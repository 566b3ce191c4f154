package optimizer

import (
	"context"
	"runtime"
	"sync/atomic"

	"kirin/internal/workers"

	"golang.org/x/sync/errgroup"
)

// Each worker holds buffers, so their number is capped however many cores there are.
const (
	maxWorkers      = 16
	maxOpenTilesets = 4
)

// forEach calls do for each number below count, on up to limit goroutines. Each
// goroutine has a zero S as scratch space. The first error stops the rest.
func forEach[S any](ctx context.Context, count, limit int, do func(ctx context.Context, scratch *S, i int) error) error {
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
		group.Go(func() error { return workers.Guard(work) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
