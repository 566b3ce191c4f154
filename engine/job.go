package engine

import (
	"context"
	"sync"
	"time"

	"kirin/internal/workers"
)

// A Job is a run of Optimize in the background.
type Job struct {
	cancel   context.CancelFunc
	finished chan struct{}
	report   *Report
	err      error

	mu          sync.Mutex
	done, total int
}

// jobs is a game's running jobs.
type jobs struct {
	mu      sync.Mutex
	closed  bool
	running map[*Job]struct{}
}

// StartOptimize runs Optimize in the background. It ignores options.Progress.
func (g *Game) StartOptimize(options OptimizeOptions) (*Job, error) {
	dir, err := g.folder()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	j := &Job{cancel: cancel, finished: make(chan struct{})}
	if err := g.jobs.add(j); err != nil {
		cancel()
		return nil, err
	}
	options.Progress = func(done, total int) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.done, j.total = done, total
	}
	go func() {
		j.err = workers.Guard(func() (err error) {
			j.report, err = g.optimizeIn(ctx, dir, options)
			return err
		})
		if j.err != nil && ctx.Err() == nil {
			g.tally.log("optimizing failed: " + j.err.Error())
		}
		cancel()
		close(j.finished)
		g.jobs.remove(j)
	}()
	return j, nil
}

// Progress returns how far the job is.
func (j *Job) Progress() (done, total int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.done, j.total
}

// Wait returns the job's result, or ErrRunning after the timeout. A negative one never ends.
func (j *Job) Wait(timeout time.Duration) (*Report, error) {
	var expired <-chan time.Time
	if timeout >= 0 {
		expired = time.After(timeout)
	}
	select {
	case <-j.finished:
	case <-expired:
	}
	select {
	case <-j.finished:
		return j.report, j.err
	default:
		return nil, ErrRunning
	}
}

// Cancel asks the job to stop.
func (j *Job) Cancel() { j.cancel() }

// Close cancels the job and waits for it.
func (j *Job) Close() error {
	j.cancel()
	<-j.finished
	return nil
}

func (js *jobs) add(j *Job) error {
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.closed {
		return ErrClosed
	}
	if js.running == nil {
		js.running = map[*Job]struct{}{}
	}
	js.running[j] = struct{}{}
	return nil
}

func (js *jobs) remove(j *Job) {
	js.mu.Lock()
	defer js.mu.Unlock()
	delete(js.running, j)
}

func (js *jobs) close() {
	js.mu.Lock()
	js.closed = true
	js.mu.Unlock()
	js.cancel()
}

// cancel ends the jobs that are running, and waits for them.
func (js *jobs) cancel() {
	js.mu.Lock()
	running := js.running
	js.running = nil
	js.mu.Unlock()
	for j := range running {
		_ = j.Close() // never fails
	}
}
