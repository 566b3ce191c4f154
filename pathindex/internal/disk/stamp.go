// Package disk is what the index asks of the operating system: the names in a
// folder, and whether they may have changed.
package disk

import "time"

// A Stamp changes whenever a file's contents or a folder's names do, provided
// that the file system's clock has ticked: see Settled.
type Stamp struct {
	// Modified and Changed are nanoseconds since 1970. Programs can set the first
	// back; that moves the second. Changed is 0 where the volume keeps none.
	Modified, Changed int64
	// ID tells a folder from another that has taken its place.
	ID   uint64
	Size int64
}

const (
	// Kernels take file times from a clock that ticks every 1 to 16 ms.
	fineTick = 20 * time.Millisecond
	// FAT counts in steps of two seconds, exFAT of 10 ms, HFS+ of one second.
	coarseTick = 2*time.Second + fineTick
	coarseStep = 10 * time.Millisecond
)

// Coarse reports whether the stamp looks like one from a FAT card. Windows
// writes to those without touching the times of their folders.
func (s Stamp) Coarse() bool { return s.Changed%int64(coarseStep) == 0 }

// Settled reports whether any change made after the stamp was taken must give
// another. before is a time from just before it was taken.
func (s Stamp) Settled(before time.Time) bool {
	tick := fineTick
	if s.Coarse() {
		tick = coarseTick
	}
	// A stamp later than before may be from another clock, or just from a change
	// that came while this thread was held up. Only the present tells which.
	changed := time.Unix(0, s.Changed)
	return s.Changed != 0 && (before.Sub(changed) > tick || time.Until(changed) > tick)
}
