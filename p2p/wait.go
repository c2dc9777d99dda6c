package p2p

import (
	"context"
	"time"
)

// pause waits for d or for wake, and reports whether ctx is still live.
func pause(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-time.After(d):
	case <-wake:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// within reports whether holds comes true before a limit.
func within(ctx context.Context, limit time.Duration, holds func() bool) bool {
	const poll = 20 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for !holds() {
		if !pause(ctx, poll, nil) {
			return holds()
		}
	}
	return true
}

// nudge wakes the one goroutine that pauses on wake, now or when it next does.
func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// unhurried stretches a pause on a node that nobody is waiting at.
func (n *node) unhurried(d time.Duration) time.Duration {
	if n.Idle {
		return idleFactor * d
	}
	return d
}
