// Package loop gives some state one goroutine that owns it. Others hand it jobs,
// and after each batch of them it flushes what they led to.
package loop

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	maxQueued = 256
	// maxBatch jobs are taken before a flush, so that they share one fsync.
	maxBatch = 64
)

// errEnded is the answer to a job that came too late.
var errEnded = errors.New("the table is closed")

// Loop is safe for concurrent use.
type Loop struct {
	// Context ends when the loop does.
	Context context.Context
	// Tasks are the goroutines that must end with it.
	Tasks sync.WaitGroup

	stop context.CancelFunc
	jobs chan func()
	wake chan struct{}
	idle chan struct{} // closed once no job will run
	done chan struct{}
}

// New gives a loop that takes jobs, and runs none before Start.
func New() *Loop {
	l := &Loop{
		jobs: make(chan func(), maxQueued),
		wake: make(chan struct{}, 1),
		idle: make(chan struct{}),
		done: make(chan struct{}),
	}
	l.Context, l.stop = context.WithCancel(context.Background())
	return l
}

// Start flushes once, and then runs the loop until it is stopped or a flush fails.
// A flush says how long the next may wait. Last of all, cleanUp runs.
func (l *Loop) Start(flush func() (time.Duration, error), cleanUp func()) {
	wait, err := flush()
	go func() {
		defer close(l.done)
		defer cleanUp()
		defer close(l.idle)
		defer l.stop()
		for err == nil {
			select {
			case job := <-l.jobs:
				job()
			case <-l.wake:
			case <-time.After(wait):
			case <-l.Context.Done():
				return
			}
			for n := 1; n < maxBatch && len(l.jobs) > 0; n++ {
				(<-l.jobs)()
			}
			wait, err = flush()
		}
	}()
}

// Post hands over a job that is pointless once ctx, which must end with the loop, has ended.
func (l *Loop) Post(ctx context.Context, job func()) {
	select {
	case l.jobs <- func() {
		if ctx.Err() == nil {
			job()
		}
	}:
	case <-ctx.Done():
	}
}

// Do hands over a job and waits for its result, but not for the flush after it. Once it has
// returned, the job has either run to its end or will never run.
func (l *Loop) Do(job func() error) error {
	result := make(chan error, 1)
	l.Post(l.Context, func() { result <- job() })
	select {
	case err := <-result:
		return err
	case <-l.idle:
	}
	if len(result) > 0 {
		return <-result
	}
	return errEnded
}

// Wake asks for a flush, and never blocks.
func (l *Loop) Wake() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Stop ends a loop that was started, and waits for its clean-up.
func (l *Loop) Stop() {
	l.stop()
	<-l.done
}
