package optimizer

import "sync"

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
