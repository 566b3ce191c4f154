//go:build !linux

package disk

import "errors"

// A Notifier would report changes in folders. This system has none that Kirin uses.
type Notifier struct{}

// NewNotifier fails: the index compares stamps instead.
func NewNotifier() (*Notifier, error) { return nil, errors.ErrUnsupported }

// Add fails.
func (*Notifier) Add(Path) (int, error) { return 0, errors.ErrUnsupported }

// AddPermissions fails.
func (*Notifier) AddPermissions(Path) error { return errors.ErrUnsupported }

// TellsLocal says whether IsLocal can tell.
const TellsLocal = false

// IsLocal is false: no watch sees every change.
func IsLocal(Path) bool { return false }

// DeviceOf cannot tell.
func DeviceOf(Path) (uint64, bool) { return 0, false }

// Remove has no watch to remove.
func (*Notifier) Remove(int) {}

// Pending is always false.
func (*Notifier) Pending() bool { return false }

// Drain has no event to report.
func (*Notifier) Drain(func(Event)) {}

// Close has nothing to release.
func (*Notifier) Close() {}
