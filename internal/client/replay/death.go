package replay

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	beforeDeath = 2500 * time.Millisecond
	// afterDeath is in ticks, as the burst on the screen is.
	afterDeath = 6
)

// deathClipper follows a match a little behind, and keeps what led to a death.
type deathClipper struct {
	room   string
	mine   []game.Seat
	behind *game.State // before frames[0]
	frames []timedFrame
	length time.Duration

	clip      *Replay
	clipWants int // more frames
}

type timedFrame struct {
	game.Frame
	period time.Duration
}

func (c *deathClipper) begin(state *game.State, room string, mine []game.Seat) {
	next := deathClipper{room: room, mine: slices.Clone(mine), behind: state.Clone()}
	if c.behind != nil && room == c.room && state.Tick >= c.behind.Tick {
		next.clip = c.clip // the same match, from a snapshot
	}
	*c = next
}

func (c *deathClipper) frame(frame *game.Frame, after *game.State, period time.Duration) {
	if c.behind == nil {
		return
	}
	c.frames = append(c.frames, timedFrame{game.Frame{Moves: frame.Moves, Events: slices.Clone(frame.Events)}, period})
	c.length += period
	for c.length > beforeDeath {
		c.behind.Step(&c.frames[0].Frame)
		c.length -= c.frames[0].period
		c.frames = c.frames[1:]
	}
	if c.clipWants > 0 {
		c.clipWants--
		c.clip.add(frame, after, period)
	}
	for _, seat := range c.mine {
		if snake := after.Snake(seat); snake != nil && snake.Death.Tick == after.Tick {
			c.cut(seat, after)
		}
	}
}

func (c *deathClipper) cut(seat game.Seat, after *game.State) {
	c.clip, c.clipWants = &Replay{Summary: Summary{Room: c.room, Mine: []game.Seat{seat}}}, afterDeath
	state := c.behind.Clone()
	frames := c.frames
	for ; len(frames) > 1 && state.Tick+1 < after.Snakes[seat].Start; frames = frames[1:] {
		state.Step(&frames[0].Frame) // skip the countdown
	}
	c.clip.start(state)
	for _, f := range frames {
		state.Step(&f.Frame)
		c.clip.add(&f.Frame, state, f.period)
	}
	c.clip.summarise(after)
}

// death returns a copy, since the clip may still grow. What it shares is only appended to.
func (c *deathClipper) death() *Replay {
	if c.clip == nil {
		return nil
	}
	clip := *c.clip
	return &clip
}
