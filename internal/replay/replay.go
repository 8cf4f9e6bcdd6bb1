package replay

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

// A Summary says what a replay holds.
type Summary struct {
	// Path is empty for a replay that is only in memory.
	Path    string
	Room    string
	Started time.Time
	Rules   game.Rules
	Map     string
	// Mine are the seats that were steered from the keyboard that recorded it.
	Mine []game.Seat
	// Placings are as they stood at the end, best first.
	Placings []lobby.Placing
	Ticks    int
	Length   time.Duration
	// CutShort is set when the recording was not finished, as after a crash.
	CutShort bool
}

// A Replay is a recorded match whose every state hash matches. It never changes.
type Replay struct {
	Summary
	steps []step
	// keyframes are states to play on from, in order: each start, and some between to seek by.
	keyframes []keyframe
}

// A step is one tick.
type step struct {
	game.Frame
	// ends is the time since the replay began.
	ends time.Duration
}

// A keyframe is the state before steps[next].
type keyframe struct {
	next  int
	state *game.State
}

// keyframeEvery keeps a seek to a few milliseconds.
const keyframeEvery = 2000

// start makes state the one that the next steps play on.
func (r *Replay) start(state *game.State) {
	r.keyframes = append(r.keyframes, keyframe{len(r.steps), state.Clone()})
}

// add appends a frame, which led to after.
func (r *Replay) add(frame *game.Frame, after *game.State, period time.Duration) {
	r.Length += period
	r.steps = append(r.steps, step{game.Frame{Moves: frame.Moves, Events: slices.Clone(frame.Events)}, r.Length})
	r.Ticks++
	if r.Ticks%keyframeEvery == 0 {
		r.start(after)
	}
}

func (r *Replay) summarise(last *game.State) {
	r.Rules, r.Map, r.Placings = last.Rules, last.Map.Name(), lobby.Rank(last)
}

// keyframeBefore returns the last keyframe from which to reach steps[next].
func (r *Replay) keyframeBefore(next int) keyframe {
	after, _ := slices.BinarySearchFunc(r.keyframes, next+1, func(k keyframe, n int) int { return k.next - n })
	return r.keyframes[after-1]
}

// timeAt returns how much has been played before steps[next].
func (r *Replay) timeAt(next int) time.Duration {
	if next == 0 {
		return 0
	}
	return r.steps[next-1].ends
}
