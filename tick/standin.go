package tick

import (
	"math/bits"
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	// A client is timed out when it misses this many ticks in a row, for this long, and
	// not even a late move comes in between.
	timeoutTicks = 5
	timeoutAfter = 500 * time.Millisecond
	// habitTicks is the window in which missing most ticks is a timeout too. It outlasts
	// the misses of a clock that is catching up with a longer round trip.
	habitTicks = 48
	// blindAfter is how long a player may go without frames. Nobody steers well blind.
	blindAfter = 2 * time.Second
	// recoverTicks is how many punctual moves in a row earn the seat back.
	recoverTicks = 4
	// handBackNotice is on top of the round trip, for the player to find the snake.
	handBackNotice = 500 * time.Millisecond
)

// An attendance is a client's recent record of moves.
type attendance struct {
	missed   uint64 // one bit for each tick that it steered, the newest lowest
	silent   int    // ticks missed since any new move came
	punctual int    // moves in a row that came in time
}

func (a *attendance) heard(early, period time.Duration) {
	a.silent = 0
	if early >= -period/4 && early < farAhead {
		a.punctual++
	} else {
		a.punctual = 0
	}
}

func (a *attendance) sealed(missing bool) {
	a.missed <<= 1
	if missing {
		a.missed |= 1
		a.silent++
	} else {
		a.silent = 0
	}
}

func (a *attendance) timedOut(period time.Duration) bool {
	return a.silent >= timeoutTicks && time.Duration(a.silent)*period >= timeoutAfter ||
		bits.OnesCount64(a.missed&(1<<habitTicks-1)) > habitTicks/2
}

// reviewSteering appends the events that give a client's seats to stand-ins, or back.
func (s *Sealer) reviewSteering(at time.Duration, p *Peer, events []game.Event) []game.Event {
	period, unseen := s.Period(), s.unseen(at, p)-p.RTT
	out := unseen > blindAfter || p.record.timedOut(period)
	if out {
		p.record = attendance{}
	}
	back := p.record.punctual >= recoverTicks && unseen < blindAfter/2 && p.through+1 >= s.open()
	if !out && !back {
		return events
	}
	each(p.Seats, func(seat game.Seat) {
		switch snake := s.state.Snake(seat); {
		case snake == nil:
		case out && snake.StandInUntil != game.Never:
			events = append(events, game.Event{Kind: game.StandInSteers, Seat: seat})
		case back && snake.StandInUntil == game.Never:
			from := s.open() + 1 + ticksIn(min(p.RTT, farAhead)+handBackNotice, period)
			events = append(events, game.Event{Kind: game.HandBack, Seat: seat, Tick: from})
		}
	})
	return events
}
