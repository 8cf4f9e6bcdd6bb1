package host

import (
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// brains are a match's bots. They think outside the host, on a copy of the state, and a
// tick never waits for them: one that is late gets the stand-in's move.
type brains struct {
	bots [game.MaxSeats]bots.Bot
	// request is lent to the driver while out is set, and holds its answer afterwards.
	request Think
	out     bool
}

// A Think asks the driver to call Run away from the host, and then [Host.Thought].
type Think struct {
	// Deadline is when the moves will be of no more use.
	Deadline time.Time

	match *match
	state game.State
	bots  [game.MaxSeats]bots.Bot
	moves game.Moves
	done  game.SeatSet
}

// Run lets each bot choose a move, until expired says to stop. It touches nothing but the request.
func (t *Think) Run(expired func() bool) {
	for i := range t.state.Snakes {
		// The first seat changes each tick, so that no bot is always the one left out.
		seat := game.Seat((i + int(t.state.Tick)) % len(t.state.Snakes))
		if t.bots[seat] != nil && t.state.Moving(seat) && !expired() {
			t.moves[seat], t.done = t.bots[seat].Move(&t.state, seat), t.done.With(seat)
		}
	}
}

// Thought takes back a request, whether it was run or not.
func (h *Host) Thought(now time.Time, t *Think) {
	m := t.match
	if m.brains.out = false; m.room.match == m && m.sealer != nil && t.state.Tick != m.state.Tick {
		m.think(now)
	}
}

func (b *brains) seat(seat game.Seat, level bots.Level, seed uint64) {
	if level != 0 {
		b.bots[seat] = bots.New(level, bots.Options{Seed: seed})
	}
}

func (m *match) think(now time.Time) {
	b, wanted := &m.brains, false
	for seat := range m.state.Snakes {
		wanted = wanted || b.bots[seat] != nil && m.state.Moving(game.Seat(seat))
	}
	if !wanted || b.out {
		return
	}
	t, timing := &b.request, m.sealer.Timing(now)
	t.Deadline, t.match, t.bots, t.done = now.Add(timing.Due-timing.Now), m, b.bots, 0
	t.state.CopyFrom(m.state)
	b.out = true
	m.room.host.effects.Thinks = append(m.room.host.effects.Thinks, t)
}

// steer adds the moves of bots and stand-ins. A frame lists only real turns.
func (b *brains) steer(state *game.State, moves *game.Moves) {
	var thought game.SeatSet
	if !b.out && b.request.state.Tick == state.Tick {
		thought = b.request.done
	}
	for i := range state.Snakes {
		seat, snake := game.Seat(i), &state.Snakes[i]
		switch {
		case !state.Moving(seat) || !snake.Bot && !snake.StandIn(state.Tick+1):
			continue
		case thought.Has(seat):
			moves[seat] = b.request.moves[seat]
		default:
			moves[seat] = bots.StandIn(state, seat)
		}
		if moves[seat] == snake.Heading || !snake.CanFace(moves[seat]) {
			moves[seat] = game.Straight
		}
	}
}
