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
	// missWindow is the window in which missing most ticks is a timeout too. It outlasts
	// the misses of a clock that is catching up with a longer round trip.
	missWindow = 48
	// blindAfter is how long a player may go without frames before a stand-in takes over.
	blindAfter = 2 * time.Second
	// recoverTicks is how many punctual moves in a row end a stand-in's steering.
	recoverTicks = 4
	// handBackNotice is on top of the round trip, for the player to find the snake.
	handBackNotice = 500 * time.Millisecond
)

// A moveRecord says how a client's recent moves arrived.
type moveRecord struct {
	missed   uint64 // one bit for each tick that it steered, the newest lowest
	silent   int    // ticks missed since any new move came
	punctual int    // moves in a row that came in time
}

func (r *moveRecord) heard(early, period time.Duration) {
	r.silent = 0
	if early >= -period/4 && early < maxLead {
		r.punctual++
	} else {
		r.punctual = 0
	}
}

func (r *moveRecord) sealed(missing bool) {
	r.missed <<= 1
	if missing {
		r.missed |= 1
		r.silent++
	} else {
		r.silent = 0
	}
}

func (r *moveRecord) timedOut(period time.Duration) bool {
	return r.silent >= timeoutTicks && time.Duration(r.silent)*period >= timeoutAfter ||
		bits.OnesCount64(r.missed&(1<<missWindow-1)) > missWindow/2
}

// standInEvents appends the events that give a client's seats to stand-ins, or back.
func (s *Sealer) standInEvents(at time.Duration, p *Peer, events []game.Event) []game.Event {
	period, unseen := s.Period(), s.unseen(at, p)-p.RTT
	out := unseen > blindAfter || p.record.timedOut(period)
	if out {
		p.record = moveRecord{}
	}
	back := p.record.punctual >= recoverTicks && unseen < blindAfter/2 && p.through+1 >= s.open()
	if !out && !back {
		return events
	}
	for seat := range eachSeat(p.Seats) {
		switch snake := s.state.Snake(seat); {
		case snake == nil:
		case out && snake.StandInUntil != game.Never:
			events = append(events, game.Event{Kind: game.StandInSteers, Seat: seat})
		case back && snake.StandInUntil == game.Never:
			from := s.open() + 1 + ticksIn(min(p.RTT, maxLead)+handBackNotice, period)
			events = append(events, game.Event{Kind: game.HandBack, Seat: seat, Tick: from})
		}
	}
	return events
}
