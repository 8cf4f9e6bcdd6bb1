package wait

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSendsBeforeAWaitCountAsOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		s := NewSignal()
		s.Send()
		s.Send()
		assert.True(t, s.Wait(ctx))
		assert.False(t, s.Wait(ctx))
	})
}

func TestWaitingEndsWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		queue := make(chan int, 2)
		assert.Equal(t, []bool{true, true, false}, []bool{TrySend(queue, 1), TrySend(queue, 2), TrySend(queue, 3)})
		assert.True(t, Sleep(ctx, time.Second))
		assert.Equal(t, []int{1, 2}, slices.Collect(Each(ctx, queue)))
		assert.False(t, Sleep(ctx, time.Second))
	})
}
