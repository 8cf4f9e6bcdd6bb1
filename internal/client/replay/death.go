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

func (l *deathClipper) begin(state *game.State, room string, mine []game.Seat) {
	next := deathClipper{room: room, mine: slices.Clone(mine), behind: state.Clone()}
	if l.behind != nil && room == l.room && state.Tick >= l.behind.Tick {
		next.clip = l.clip // the same match, from a snapshot
	}
	*l = next
}

func (l *deathClipper) frame(frame *game.Frame, after *game.State, period time.Duration) {
	if l.behind == nil {
		return
	}
	l.frames = append(l.frames, timedFrame{game.Frame{Moves: frame.Moves, Events: slices.Clone(frame.Events)}, period})
	for l.length += period; l.length > beforeDeath; {
		l.behind.Step(&l.frames[0].Frame)
		l.length -= l.frames[0].period
		l.frames = l.frames[1:]
	}
	if l.clipWants > 0 {
		l.clipWants--
		l.clip.add(frame, after, period)
	}
	for _, seat := range l.mine {
		if snake := after.Snake(seat); snake != nil && snake.Death.Tick == after.Tick {
			l.cut(seat, after)
		}
	}
}

func (l *deathClipper) cut(seat game.Seat, after *game.State) {
	l.clip, l.clipWants = &Replay{Summary: Summary{Room: l.room, Mine: []game.Seat{seat}}}, afterDeath
	state := l.behind.Clone()
	frames := l.frames
	for ; len(frames) > 1 && state.Tick+1 < after.Snakes[seat].Start; frames = frames[1:] {
		state.Step(&frames[0].Frame) // a countdown is not worth seeing slowly
	}
	l.clip.start(state)
	for _, f := range frames {
		state.Step(&f.Frame)
		l.clip.add(&f.Frame, state, f.period)
	}
	l.clip.summarise(after)
}

// death returns a copy, since the clip may still grow. What it shares is only appended to.
func (l *deathClipper) death() *Replay {
	if l.clip == nil {
		return nil
	}
	clip := *l.clip
	return &clip
}
