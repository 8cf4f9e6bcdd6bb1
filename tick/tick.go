// Package tick keeps time for a match, on both sides.
//
// On the server, a [Sealer] gathers moves and decides when each tick is sealed. On a
// client, a [Clock] says when to commit each move, and a [Predictor] shows the player's
// own snake ahead of the frames. None of them reads a clock: the time is an argument.
package tick

import (
	"time"

	"github.com/snakewire/snakewire/game"
)

// The length of a tick.
const (
	DefaultPeriod = 100 * time.Millisecond
	MinPeriod     = 40 * time.Millisecond
	MaxPeriod     = 500 * time.Millisecond
)

// MaxTurns is the most turns in one [Moves]: four seats with a turn in each of the
// fifteen latest ticks.
const MaxTurns = 4 * resendTicks

// A Turn is a change of direction, or of boost. The tick that it is meant for is also its number,
// since a seat has at most one turn a tick.
type Turn struct {
	Seat game.Seat
	Tick game.Tick
	Dir  game.Dir
}

// Moves is what a client tells the server. Each one repeats every turn that no frame has
// played, so that any one of them makes up for all that were lost before it.
type Moves struct {
	// Through is the last tick committed. Up to it, a tick with no turn means straight on.
	Through game.Tick
	// Seen is the last tick up to which the client has every frame.
	Seen game.Tick
	// Unnoticed is how many of those frames came too late to bear on the move for Through.
	// Mercy takes them as unseen.
	Unnoticed game.Tick `json:",omitempty"`
	// Turns are in order of tick for each seat, and may reach past Through.
	Turns []Turn
}

// Feedback tells a client how its move for Tick arrived, against that tick's due time.
type Feedback struct {
	Tick game.Tick
	// Early is negative for a late move.
	Early time.Duration
}

// ticksIn returns how many ticks cover d.
func ticksIn(d, period time.Duration) game.Tick { return game.Tick((d + period - 1) / period) }

func orDefault(period time.Duration) time.Duration {
	if period <= 0 {
		return DefaultPeriod
	}
	return period
}
