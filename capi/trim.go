//go:build cgo

package main

import (
	"runtime"
	"sync/atomic"
	"time"

	"kirin/engine"
)

// Go keeps several MiB of garbage until more is allocated, which in a host may be
// never. A trim gives it back once the library has gone quiet, and then no timer
// is left running.
const (
	// quietPeriod outlasts the pauses in the loading of a scene.
	quietPeriod = 4 * time.Second
	// trifle is the number of bytes that count as no allocation.
	trifle = 256 << 10
)

var (
	trimPending atomic.Bool
	// trimmedAt is the total allocated at the last trim.
	trimmedAt atomic.Uint64
)

// trimSoon asks for a trim. While one is pending it costs a load.
func trimSoon() {
	if !trimPending.Load() && !trimPending.Swap(true) {
		trimIfQuietSince(trimmedAt.Load())
	}
}

func trimIfQuietSince(allocated uint64) {
	time.AfterFunc(quietPeriod, func() {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		if stats.TotalAlloc-allocated > trifle {
			trimIfQuietSince(stats.TotalAlloc)
			return
		}
		trimPending.Store(false)
		if stats.TotalAlloc-trimmedAt.Load() > trifle {
			trimmedAt.Store(stats.TotalAlloc)
			engine.ReleaseMemory()
		}
	})
}
