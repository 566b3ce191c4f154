package main

// #include "host.h"
import "C"

import (
	"context"
	"encoding/json"
	"time"

	"kirin/engine"
)

//export kirin_go_optimize_state
func kirin_go_optimize_state(id C.kirin_game, state *C.kirin_state) C.kirin_status {
	return with(id, func(g *game) error {
		if state == nil {
			return errNull
		}
		status, err := g.Status(context.Background())
		if err != nil {
			return err
		}
		*state = map[engine.Status]C.kirin_state{
			engine.Absent: C.KIRIN_ABSENT, engine.Stale: C.KIRIN_STALE, engine.UpToDate: C.KIRIN_UP_TO_DATE,
		}[status]
		return nil
	})
}

//export kirin_go_optimize_start
func kirin_go_optimize_start(id C.kirin_game, format C.kirin_format, flags C.uint32_t, handle *C.kirin_job) C.kirin_status {
	return with(id, func(g *game) error {
		encoding, err := encodingOf(format)
		if err != nil {
			return err
		}
		if err := checkFlags(flags, C.KIRIN_FORCE|C.KIRIN_KEEP_FORMAT); err != nil {
			return err
		}
		return publish(handle, id, func() (*engine.Job, error) {
			return g.StartOptimize(engine.OptimizeOptions{
				Encoding: encoding, KeepEncoding: flags&C.KIRIN_KEEP_FORMAT != 0, Force: flags&C.KIRIN_FORCE != 0,
			})
		})
	})
}

//export kirin_go_job_wait
func kirin_go_job_wait(id C.kirin_job, timeoutMs C.int32_t, progress *C.kirin_progress) C.kirin_status {
	return with(id, func(j *engine.Job) error {
		_, err := j.Wait(time.Duration(timeoutMs) * time.Millisecond)
		if progress != nil {
			done, total := j.Progress()
			*progress = C.kirin_progress{done: C.int32_t(done), total: C.int32_t(total)}
		}
		return err
	})
}

//export kirin_go_job_report
func kirin_go_job_report(id C.kirin_job, text *C.char, capacity C.size_t, length *C.size_t) C.kirin_status {
	return with(id, func(j *engine.Job) error {
		return putText(text, capacity, length, func() ([]byte, error) {
			report, err := j.Wait(0)
			if err != nil {
				return nil, err
			}
			return json.Marshal(report)
		})
	})
}

//export kirin_go_job_cancel
func kirin_go_job_cancel(id C.kirin_job) C.kirin_status {
	return with(id, func(j *engine.Job) error {
		j.Cancel()
		return nil
	})
}

//export kirin_go_job_close
func kirin_go_job_close(id C.kirin_job) C.kirin_status {
	return closeHandle[*engine.Job](id)
}

//export kirin_go_clean
func kirin_go_clean(id C.kirin_game) C.kirin_status {
	return with(id, func(g *game) error {
		_, err := g.Clean()
		return err
	})
}
