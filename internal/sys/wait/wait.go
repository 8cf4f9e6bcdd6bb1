// Package wait lets a goroutine wait for work or for time, until its context ends.
package wait

import (
	"context"
	"iter"
	"time"
)

// A Signal wakes one goroutine. Sends that come before it wakes count as one.
type Signal chan struct{}

// NewSignal returns a Signal that has not been sent.
func NewSignal() Signal { return make(Signal, 1) }

// Send never blocks. On a nil Signal it does nothing.
func (s Signal) Send() { TrySend(s, struct{}{}) }

// Wait reports false if ctx ends first.
func (s Signal) Wait(ctx context.Context) bool {
	for range Each(ctx, s) {
		return true
	}
	return false
}

// TrySend reports false, and drops the value, if the channel is full.
func TrySend[T any](to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	default:
		return false
	}
}

// Each yields what arrives on a channel that is never closed, until ctx ends.
func Each[T any](ctx context.Context, from <-chan T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			select {
			case <-ctx.Done():
				return
			case value := <-from:
				if !yield(value) {
					return
				}
			}
		}
	}
}

// Sleep reports false if ctx ends first.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
