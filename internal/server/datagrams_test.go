package server

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/transport/udp"
)

func TestOnlyMovesThatKeepPilingUpAreOverload(t *testing.T) {
	for name, c := range map[string]struct {
		left   udp.Backlog
		taken  int
		behind bool
	}{
		"a crowd":                     {udp.Drained, 100, false},
		"too large a crowd":           {udp.Lasting, 120, true},
		"a burst after a quiet spell": {udp.Begun, 128, false},
		"a flood of junk":             {udp.Lasting, 10, false},
		"one read at a time":          {udp.Unknown, 1, false},
	} {
		now := time.Now()
		in := backlogWatch{caughtUp: now}
		assert.False(t, in.behind(now.Add(behindAfter), c.left, c.taken), name)
		assert.Equal(t, c.behind, in.behind(now.Add(3*behindAfter), c.left, c.taken), name)
	}
}

func TestABusyServerTakesFewHandshakesAndKeepsNoLongQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		th := newThrottle()
		for busy, want := range map[bool]int32{false: 1000, true: busyHandshakes * int32(busyWait/time.Second)} {
			th.busy.Store(busy)
			var served, shed atomic.Int32
			for range 1000 {
				go func() {
					if th.await(context.Background()) == nil {
						served.Add(1)
					} else {
						shed.Add(1)
					}
				}()
			}
			synctest.Wait()
			assert.InDelta(t, 1000-want, shed.Load(), 1, "at once")
			time.Sleep(2 * busyWait)
			assert.InDelta(t, want, served.Load(), 1)
		}
	})
}
