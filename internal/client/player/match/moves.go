package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
)

// Press steers the nth seat at this keyboard. It reports whether there is such a snake to steer.
func (f *Follower) Press(now time.Time, n int, dir game.Dir) bool {
	if f.Seat(n) == game.NoSeat || f.current == nil {
		return false
	}
	if f.room.Resuming {
		f.current.firstTurns[f.Seat(n)] = dir
	}
	if f.room.Paused {
		return false
	}
	f.interruptBoostKeys(now, -1)
	turned := f.current.predictor.Press(f.Seat(n), dir)
	if turned {
		f.Counts.Turns++
	}
	// The commit will carry the turn too, so a busy server is spared this copy.
	if turned && !f.sender.Busy(now) {
		f.sendMoves(now)
	}
	f.Revision++
	return true
}

func (f *Follower) sendMoves(now time.Time) {
	m := f.current
	f.sender.Withdraw(isMoves) // the new message repeats all that they said
	f.sender.Send(now, netproto.Quickest, &netproto.Moves{Match: m.id, Moves: m.predictor.Moves(m.seen)})
}

func isMoves(m netproto.Message) bool {
	_, is := m.(*netproto.Moves)
	return is
}

// Forecast returns the predicted state at the client's own tick, and the player's seat. It
// returns nil outside a match, and while that snake waits at a predicted collision.
func (f *Follower) Forecast() (*game.State, game.Seat) {
	seat := f.Seat(0)
	if seat == game.NoSeat || !f.Playing() {
		return nil, 0
	}
	forecast := f.current.predictor.Forecast(f.current.clock.Tick())
	if forecast.State.Snake(seat) == nil || forecast.Snakes[seat].Held {
		return nil, 0
	}
	return forecast.State, seat
}
