package client

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOneSlowMoveDoesNotChangeWhenABotIsAsked(t *testing.T) {
	const ms = time.Millisecond
	var timing botTiming
	for _, took := range []time.Duration{5 * ms, 20 * ms, 80 * ms, 5 * ms} {
		timing.addThought(took)
	}
	assert.Equal(t, 30*ms, timing.reserve(100*ms))
	timing.addThought(70 * ms)
	assert.Equal(t, 80*ms, timing.reserve(100*ms), "two do")
	for range keptThoughts {
		timing.addThought(ms)
	}
	assert.Equal(t, 11*ms, timing.reserve(100*ms), "until they are forgotten")
}

func TestALinkFitsUntilFramesAreOftenLate(t *testing.T) {
	var timing botTiming
	for tick := range 100 {
		timing.addTick(tick%12 == 0)
		assert.True(t, timing.fits())
	}
	timing.addTick(true)
	assert.False(t, timing.fits())
	for range 32 {
		timing.addTick(false)
	}
	assert.True(t, timing.fits())
}
