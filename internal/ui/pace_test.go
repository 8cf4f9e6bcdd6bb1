package ui_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/client/player"
)

func TestATerminalThatFallsBehindGetsFewerPictures(t *testing.T) {
	story(t, func(r *rig) {
		const ticks = 4
		r.playOnline()
		pictures := func() int {
			before := r.screen.shown
			for range ticks {
				r.step()
				r.wait(95 * time.Millisecond)
			}
			return r.screen.shown - before
		}
		// block has the terminal take so long over a picture.
		block := func(d time.Duration) {
			r.screen.stall = make(chan struct{})
			r.room(func(*player.Room) {})
			r.wait(d)
			close(r.screen.stall)
			r.wait(0)
			r.screen.stall = nil
		}
		block(50 * time.Millisecond)
		assert.Equal(t, 2*ticks, pictures(), "one slow write is not enough")

		block(400 * time.Millisecond)
		before := r.screen.shown
		r.step()
		r.wait(200 * time.Millisecond)
		assert.Equal(t, before, r.screen.shown, "the buffers get time to drain")
		r.press("Up")
		assert.Equal(t, before+1, r.screen.shown, "a key is answered at once")
		assert.Equal(t, ticks, pictures(), "snakes move by whole cells")

		r.wait(10 * time.Second)
		assert.Equal(t, 2*ticks, pictures(), "it has caught up")
	})
}
