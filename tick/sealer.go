package tick

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/mercy"
)

const (
	// maxLead is how long before its due time a move is absurd. It is far above the
	// margin of the worst link that can play.
	maxLead = 4 * time.Second
	// sealHistory is how many ticks' seal times are kept: five seconds of the shortest.
	sealHistory = 256
)

// SealerOptions are a room's choices about time.
type SealerOptions struct {
	// Period is the length of a tick. With 0 it is DefaultPeriod.
	Period time.Duration
	Pace   Pace
	// MinWait is how long a tick stays open even when all its moves are in.
	MinWait time.Duration
	// LeadIn is how long to wait before the first tick opens.
	LeadIn time.Duration
	// NoGrace switches off catch-up time: each tick is sealed when due, whatever is missing.
	NoGrace bool
	// Mercy swerves a snake from a danger that lag kept off its player's screen.
	Mercy bool
}

// A Sealer gathers the moves for a match and says when to seal each tick.
type Sealer struct {
	options  SealerOptions
	state    *game.State // its next tick is the open one
	origin   time.Time   // 0 on the match's timeline
	schedule schedule
	peers    []*Peer
	turns    turns
	lastTurn [game.MaxSeats]game.Tick
	sealedAt [sealHistory]time.Duration // by tick, modulo its length
	credit   time.Duration              // the room's, for catch-up time
	stall    stall
	pacer    pacer
	judge    mercy.Judge
	swerves  swerves
}

// A Peer is one client, as the sealer sees it.
type Peer struct {
	// Seats are those that the client steers; a spectator has none. The caller keeps
	// Seats and RTT up to date.
	Seats game.SeatSet
	// RTT includes any time for which the caller holds back the client's frames.
	RTT time.Duration
	// Guesses says that the client draws a [Forecast], so that mercy takes that as seen.
	Guesses bool

	seenLog  seenLog
	lead     time.Duration
	through  game.Tick
	seen     game.Tick
	feedback Feedback
	credit   time.Duration
	record   moveRecord
}

// Feedback returns how the newest move arrived. Its Tick is 0 until one has.
func (p *Peer) Feedback() Feedback { return p.feedback }

// Lead returns how long before their due time the client's moves arrive, in the mean.
func (p *Peer) Lead() time.Duration { return p.lead }

// Seen returns the last tick up to which the client is known to have every frame.
func (p *Peer) Seen() game.Tick { return p.seen }

// A LateTurn arrived after the seal of the tick that it was meant for.
type LateTurn struct {
	Seat game.Seat
	Tick game.Tick
	By   time.Duration
}

// Sealed is a tick that takes no more moves.
type Sealed struct {
	// Frame has the people's moves, and events for stand-ins and hand-backs.
	Frame game.Frame
	// Change is announced with this tick.
	Change PaceChange
	// PastDue is negative for an early send.
	PastDue time.Duration
	// Missed has the seats of clients whose moves were waited for and did not come.
	Missed game.SeatSet
	// Swerved has the seats whose move in the frame is mercy's, and not the player's.
	Swerved game.SeatSet
}

// NewSealer opens the state's next tick at now. After each [Sealer.Seal], the caller
// steps that state.
func NewSealer(now time.Time, state *game.State, o SealerOptions) *Sealer {
	o.Period = orDefault(o.Period)
	first := Timing{Next: state.Tick + 1, Due: o.LeadIn + o.Period, Period: o.Period}
	return &Sealer{
		options: o, state: state, origin: now, schedule: first.schedule(), credit: roomCredit,
		stall: stall{expected: first.Due},
	}
}

// Add starts to take moves from a client that is being sent a snapshot of the state.
func (s *Sealer) Add() *Peer {
	p := &Peer{seen: s.state.Tick, credit: peerCredit}
	s.peers = append(s.peers, p)
	return p
}

// Remove forgets a client and its turns.
func (s *Sealer) Remove(p *Peer) {
	s.peers = slices.DeleteFunc(s.peers, func(other *Peer) bool { return other == p })
	for seat := range eachSeat(p.Seats) {
		s.Vacate(seat)
	}
}

// Vacate forgets the turns that are queued for a seat. Call it when a client gives up a seat
// but stays, or the seat's next holder would inherit them.
func (s *Sealer) Vacate(seat game.Seat) {
	s.turns = slices.DeleteFunc(s.turns, func(turn Turn) bool { return turn.Seat == seat })
	s.lastTurn[seat], s.swerves[seat] = 0, 0
}

// Timing returns what a client needs, beside a snapshot, to start its clock.
func (s *Sealer) Timing(now time.Time) Timing {
	t := Timing{Now: now.Sub(s.origin), Next: s.open(), Due: s.due(), Period: s.Period()}
	if change := s.schedule.last().PaceChange; change.From > t.Next {
		t.Change = change
	}
	return t
}

// Period returns the length of the open tick.
func (s *Sealer) Period() time.Duration { return s.schedule.period(s.open()) }

func (s *Sealer) open() game.Tick    { return s.state.Tick + 1 }
func (s *Sealer) due() time.Duration { return s.schedule.due(s.open()) }

// Receive takes a client's moves, which may be old, repeated or out of order. It returns
// the turns among them that are new and have missed their tick.
func (s *Sealer) Receive(now time.Time, p *Peer, m Moves) (late []LateTurn) {
	at := s.observe(now)
	p.seen = max(p.seen, min(m.Seen, s.state.Tick))
	limit := s.open() + ticksIn(maxLead, s.Period())
	wasMissing := s.missing(p)
	for t := max(p.through+1, s.open()); t <= m.Through && m.Through <= limit; t++ {
		p.seenLog.note(t, min(m.Seen-min(m.Seen, m.Unnoticed), s.state.Tick))
	}
	for _, turn := range m.Turns {
		// A sent move is final: no turn is added to a tick that was committed without one.
		if !p.Seats.Has(turn.Seat) || turn.Tick <= max(p.through, s.lastTurn[turn.Seat]) || turn.Tick > limit {
			continue
		}
		if !s.state.Rules.Boost {
			turn.Dir = turn.Dir.Plain() // or the frame would not be version 1
		}
		s.lastTurn[turn.Seat] = turn.Tick
		p.seenLog.note(turn.Tick, p.seen)
		s.turns = append(s.turns, turn)
		if since, known := s.sinceSeal(at, turn.Tick); known {
			late = append(late, LateTurn{turn.Seat, turn.Tick, since})
		}
	}
	s.turns.expire(s.state)
	if m.Through > p.through {
		s.timeMove(at, p, m.Through)
		if m.Through <= limit {
			p.through = m.Through
		}
	}
	if wasMissing && !s.missing(p) {
		s.charge(at, p)
	}
	return late
}

// timeMove notes how the move for a tick arrived, unless the server itself held it up.
func (s *Sealer) timeMove(at time.Duration, p *Peer, t game.Tick) {
	if at <= s.stall.until || t == p.feedback.Tick {
		return
	}
	p.feedback = Feedback{t, s.schedule.due(t) - at}
	p.lead += (min(max(p.feedback.Early, 0), maxLookBack) - p.lead) / leadSamples
	p.record.heard(p.feedback.Early, s.Period())
}

// sinceSeal returns how long ago a tick was sealed, if it was and that is still known.
func (s *Sealer) sinceSeal(at time.Duration, t game.Tick) (since time.Duration, known bool) {
	if t > s.state.Tick || s.state.Tick-t >= sealHistory {
		return 0, false
	}
	return at - s.sealedAt[t%sealHistory], true
}

// Unseen returns the age of the oldest frame that the client is not known to have.
func (s *Sealer) Unseen(now time.Time, p *Peer) time.Duration {
	return s.unseen(now.Sub(s.origin), p)
}

func (s *Sealer) unseen(at time.Duration, p *Peer) time.Duration {
	if p.seen >= s.state.Tick {
		return 0
	}
	oldestKnown := s.open() - min(s.open(), sealHistory)
	since, _ := s.sinceSeal(at, max(p.seen+1, oldestKnown))
	return since
}

// waitsFor reports whether the client steers a snake in the open tick, and whether a
// move for one is still to come. A turn sent ahead of its commit is a move too.
func (s *Sealer) waitsFor(p *Peer) (steers, missing bool) {
	for seat := range eachSeat(p.Seats) {
		if steered(s.state, seat) {
			steers = true
			missing = missing || max(p.through, s.lastTurn[seat]) < s.open()
		}
	}
	return steers, missing
}

func (s *Sealer) missing(p *Peer) bool {
	_, missing := s.waitsFor(p)
	return missing
}

// sealTime returns when to seal the open tick if nothing more arrives.
func (s *Sealer) sealTime() time.Duration {
	anySteers, anyMissing, catchUp := false, false, time.Duration(0)
	for _, p := range s.peers {
		steers, missing := s.waitsFor(p)
		anySteers = anySteers || steers
		if missing {
			anyMissing, catchUp = true, max(catchUp, s.catchUp(p))
		}
	}
	switch period := s.Period(); {
	case anyMissing:
		return max(s.due()+catchUp, s.stall.until)
	case anySteers:
		return s.due() - period + min(s.options.MinWait, period)
	}
	return s.due()
}

// Poll reports whether the open tick should be sealed now. If not, it returns when to
// poll again, unless moves arrive first.
func (s *Sealer) Poll(now time.Time) (seal bool, wake time.Time) {
	at, next := s.observe(now), s.due()
	// Until then one missing move decides it, and the rest need not be looked at. Waking at
	// the due time also shows whether the server itself is on time.
	if at >= next || !slices.ContainsFunc(s.peers, s.missing) {
		next = s.sealTime()
	}
	if next <= at {
		s.stall.expected = at
		return true, now
	}
	s.stall.expected = next
	return false, s.origin.Add(next)
}

// Seal closes the open tick. A snake whose move is missing keeps its direction.
func (s *Sealer) Seal(now time.Time) Sealed {
	at := s.observe(now)
	sealed := Sealed{PastDue: at - s.due()}
	for _, p := range s.peers {
		if steers, missing := s.waitsFor(p); steers && !s.excused() {
			p.record.sealed(missing)
			if missing {
				sealed.Missed |= p.Seats
				s.charge(at, p)
			}
		}
		sealed.Frame.Events = s.standInEvents(at, p, sealed.Frame.Events)
	}
	s.updateCredit(sealed.PastDue)
	sealed.Frame.Moves = s.turns.play(s.state)
	if s.options.Mercy {
		sealed.Swerved = s.showMercy(&sealed.Frame.Moves)
	}
	sealed.Change = s.reviewPace(sealed)
	s.schedule = s.schedule.with(sealed.Change)
	s.sealedAt[s.open()%sealHistory] = at
	return sealed
}
