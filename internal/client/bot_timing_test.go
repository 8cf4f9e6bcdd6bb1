package client

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestABotsThinkingIsJudgedByItsRecentMoves(t *testing.T) {
	var timing botTiming
	for _, took := range []time.Duration{5 * ms, 20 * ms, 80 * ms, 5 * ms, 6 * ms} {
		timing.addThought(took)
	}
	assert.Equal(t, 6*ms, timing.usual())
	assert.Equal(t, 20*ms, timing.long(), "one hiccup does not count")
	for range keptThoughts {
		timing.addThought(ms)
	}
	assert.Equal(t, ms, timing.long())
}

func TestALinkFitsWhileFewTicksAreLate(t *testing.T) {
	var timing botTiming
	for tick := range 97 {
		timing.addTick(tick%6 == 0)
		assert.True(t, timing.fits())
	}
	timing.addTick(true)
	assert.False(t, timing.fits())
	for range 32 {
		timing.addTick(false)
	}
	assert.True(t, timing.fits())
}
