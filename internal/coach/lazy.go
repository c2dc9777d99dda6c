package coach

import (
	"context"
	"sync/atomic"
)

// lazy is something slow that is made on first need, and once.
type lazy[T any] struct {
	busy    chan struct{} // held while making it
	value   atomic.Pointer[T]
	percent atomic.Int64 // of the work under way
}

func newLazy[T any]() *lazy[T] { return &lazy[T]{busy: make(chan struct{}, 1)} }

func (l *lazy[T]) get(ctx context.Context, build func(progress func(percent int)) (*T, error)) (*T, error) {
	if value := l.value.Load(); value != nil {
		return value, nil
	}
	select {
	case l.busy <- struct{}{}:
		defer func() { <-l.busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if value := l.value.Load(); value != nil {
		return value, nil
	}
	defer l.percent.Store(0)
	value, err := build(func(percent int) { l.percent.Store(int64(percent)) })
	l.value.Store(value)
	return value, err
}
