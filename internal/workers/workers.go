// Package workers runs work so that a panic becomes an error. Kirin lives in
// someone else's process, which a panic on a goroutine of ours would end.
package workers

import (
	"cmp"
	"fmt"
	"sync"
)

// Guard calls work on this goroutine, and returns its error or its panic.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

// Run calls work on count goroutines, and waits for them all. The caller's is one
// of them, even if count is 0. The result is one of their errors, if any failed.
func Run(count int, work func() error) error {
	failures := make([]error, max(count, 1))
	var others sync.WaitGroup
	for i := 1; i < len(failures); i++ {
		others.Go(func() { failures[i] = Guard(work) })
	}
	failures[0] = Guard(work)
	others.Wait()
	return cmp.Or(failures...)
}
