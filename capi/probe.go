//go:build probe

package main

// What the test hosts need to see of the Go side. No release has these.

// #include <stdint.h>
import "C"

import "runtime"

// probe_nothing is the bare call into Go that benchmarks compare with.
//
//export probe_nothing
func probe_nothing() {}

//export probe_allocations
func probe_allocations() C.int64_t {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return C.int64_t(stats.Mallocs)
}

//export probe_live_bytes
func probe_live_bytes() C.int64_t {
	runtime.GC()
	runtime.GC() // the first leaves what pools hold
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return C.int64_t(stats.HeapAlloc)
}

//export probe_goroutines
func probe_goroutines() C.int64_t { return C.int64_t(runtime.NumGoroutine()) }

//export probe_handles
func probe_handles() C.int64_t {
	handles.mu.Lock()
	defer handles.mu.Unlock()
	return C.int64_t(handles.count)
}
