// Package parallel runs numbered jobs on a few goroutines.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls job for 0 to n-1 on all cores. It stops at the first error or
// when ctx ends, and leaves no goroutine behind.
func Each(ctx context.Context, n int, job func(i int) error) error {
	return Limited(ctx, runtime.GOMAXPROCS(0), n, job)
}

// Limited is like Each, with at most the given number of jobs at a time.
func Limited(ctx context.Context, workers, n int, job func(i int) error) error {
	var group errgroup.Group
	var next atomic.Int64
	work := func() error {
		for {
			i := int(next.Add(1) - 1)
			if i >= n || ctx.Err() != nil {
				return nil
			}
			if err := job(i); err != nil {
				next.Store(int64(n)) // No worker starts another job.
				return err
			}
		}
	}
	for range min(workers, n) - 1 {
		group.Go(work)
	}
	// The calling goroutine is the last worker, which saves starting one and growing its stack.
	if err := cmp.Or(work(), group.Wait()); err != nil {
		return err
	}
	return ctx.Err()
}
