package optimizer

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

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
	for range min(count, limit, runtime.GOMAXPROCS(0)) {
		group.Go(func() (err error) {
			// A panic on a goroutine of ours would take the host down.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error: %v", cause)
				}
			}()
			scratch := new(S)
			for i := int(next.Add(1)) - 1; i < count && err == nil; i = int(next.Add(1)) - 1 {
				if err = groupCtx.Err(); err == nil {
					err = do(groupCtx, scratch, i)
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// A run's progress goes from 0 to progressTotal, in two phases.
const (
	progressSurveyed = 200
	progressBuilt    = 999
	progressTotal    = 1000
)

// A meter turns work done on any goroutine into calls of a Progress function.
// The zero value reports nothing.
type meter struct {
	report func(done, total int)

	mu         sync.Mutex
	from, to   int
	done, work int64
	shown      int
}

// phase starts a stretch of work that ends at the given progress.
func (m *meter) phase(to, work int) {
	m.from, m.to, m.done, m.work = m.to, to, 0, int64(max(work, 1))
}

func (m *meter) add(work int) {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done = min(m.done+int64(work), m.work)
	if now := m.from + int(int64(m.to-m.from)*m.done/m.work); now > m.shown {
		m.shown = now
		m.report(now, progressTotal)
	}
}
