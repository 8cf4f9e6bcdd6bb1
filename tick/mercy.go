package tick

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/mercy"
)

const (
	// maxLookBack bounds what any link, or a client that fakes one, can be excused.
	maxLookBack = 500 * time.Millisecond
	// leadSamples is about how many moves a peer's mean lead follows.
	leadSamples = 16
)

// LookBack returns how many frames a client can be excused for not having had. Lag is the time
// from its commit of a tick until it has that tick's frame. Under half a tick, it is no lag.
func LookBack(lag, period time.Duration) game.Tick {
	period = orDefault(period)
	return game.Tick(min(max(lag, 0)+period/2, maxLookBack) / period)
}

// A seenLog has, for each of the latest moves, the last frame that the client had when the move
// became final. Server and client each keep one, so that they agree on a swerve.
type seenLog [32]struct{ move, seen game.Tick }

// note keeps the first word on a move, since a later one is only a repeat.
func (l *seenLog) note(move, seen game.Tick) {
	if entry := &l[int(move)%len(l)]; entry.move < move {
		entry.move, entry.seen = move, seen
	}
}

// before returns the last frame that counts as seen for the move after tick t. For a move that
// is not in the log, it goes by the newest frame that the client has.
func (l *seenLog) before(t, newest, lookBack game.Tick) game.Tick {
	if entry := l[int(t+1)%len(l)]; entry.move == t+1 {
		newest = entry.seen
	}
	return max(newest, t-min(t, lookBack))
}

// swerves has the tick of each seat's latest swerve.
type swerves [game.MaxSeats]game.Tick

// apply puts a swerve in the place of a move, if the judge finds one. The turn that it replaces is lost.
func (w *swerves) apply(judge *mercy.Judge, s *game.State, moves *game.Moves, m mercy.Move) bool {
	m.Dir, m.Covered = moves[m.Seat], w[m.Seat] > m.Seen
	swerve := judge.Swerve(s, m)
	if swerve != game.Straight {
		moves[m.Seat], w[m.Seat] = swerve, s.Tick+1
	}
	return swerve != game.Straight
}

// showMercy swerves the snakes of lagging clients, and returns their seats.
func (s *Sealer) showMercy(moves *game.Moves) (swerved game.SeatSet) {
	recorded := false
	for _, p := range s.peers {
		lookBack := LookBack(p.RTT+p.lead, s.Period())
		if lookBack == 0 || p.Seats == 0 {
			continue
		}
		if !recorded {
			s.judge.History.Record(s.state, LookBack(maxLookBack, s.Period()))
			recorded = true
		}
		m := mercy.Move{Own: p.Seats, Seen: p.seenLog.before(s.state.Tick, p.seen, lookBack), Guessed: p.Guesses}
		for m.Seat = range eachSeat(p.Seats) {
			if !steered(s.state, m.Seat) {
				continue
			}
			if s.swerves.apply(&s.judge, s.state, moves, m) {
				swerved = swerved.With(m.Seat)
			}
		}
	}
	return swerved
}
