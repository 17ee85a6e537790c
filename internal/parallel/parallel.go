// Package parallel runs numbered jobs on a few goroutines.
package parallel

import (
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
	group, running := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(workers, n) {
		group.Go(func() error {
			for i := int(next.Add(1) - 1); i < n && running.Err() == nil; i = int(next.Add(1) - 1) {
				if err := job(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
