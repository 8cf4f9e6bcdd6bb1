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

// A clipper follows a match a little behind, and keeps what led to a death and to a round's end.
type clipper struct {
	room   string
	mine   []game.Seat
	behind *game.State // before frames[0]
	frames []timedFrame
	length time.Duration

	death, roundEnd clip
}

// A clip is a short replay that may still be growing.
type clip struct {
	replay *Replay
	wants  int // more frames
}

type timedFrame struct {
	game.Frame
	period time.Duration
}

func (c *clipper) begin(state *game.State, room string, mine []game.Seat) {
	next := clipper{room: room, mine: slices.Clone(mine), behind: state.Clone()}
	if c.behind != nil && room == c.room && state.Tick >= c.behind.Tick {
		next.death.replay, next.roundEnd.replay = c.death.replay, c.roundEnd.replay // the same match, from a snapshot
	}
	*c = next
}

func (c *clipper) frame(frame *game.Frame, after *game.State, period time.Duration) {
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
	for _, clip := range [...]*clip{&c.death, &c.roundEnd} {
		if clip.wants > 0 {
			clip.wants--
			clip.replay.add(frame, after, period)
		}
	}
	for _, seat := range c.mine {
		if snake := after.Snake(seat); snake != nil && snake.Death.Tick == after.Tick {
			c.death = c.cut(after, snake.Start, seat)
		}
	}
	if after.RoundEnd == after.Tick && len(c.mine) == 0 {
		c.roundEnd = c.cut(after, after.RoundStart)
	}
}

// cut leaves out the countdown to start.
func (c *clipper) cut(after *game.State, start game.Tick, mine ...game.Seat) clip {
	r := &Replay{Summary: Summary{Room: c.room, Mine: mine}}
	state := c.behind.Clone()
	frames := c.frames
	for ; len(frames) > 1 && state.Tick+1 < start; frames = frames[1:] {
		state.Step(&frames[0].Frame)
	}
	r.start(state)
	for _, f := range frames {
		state.Step(&f.Frame)
		r.add(&f.Frame, state, f.period)
	}
	r.summarise(after)
	return clip{r, afterDeath}
}

// soFar returns a copy, since the clip may still grow. What it shares is only appended to.
func (c clip) soFar() *Replay {
	if c.replay == nil {
		return nil
	}
	return new(*c.replay)
}
