package client

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client/player"
)

func TestAStepAndAFrameThatComesInTimeAreOneChange(t *testing.T) {
	for ping, perTick := range map[time.Duration]int{8 * ms: 1, 40 * ms: 2} {
		synctest.Test(t, func(t *testing.T) {
			c := enterArena(t, func() time.Duration { return ping / 2 }, Options{FrameWait: 15 * ms})
			require.NoError(t, c.Await(t.Context(), func(v player.View) bool { return v.Link.Ticks >= 50 }, nil))
			changes := 0
			for c.Report().Ticks < 150 {
				<-c.Changed()
				changes++
			}
			assert.InDelta(t, 100*perTick, changes, 15, "at a ping of %v", ping)
			c.Close()
			time.Sleep(time.Second)
		})
	}
}
