package player

import (
	"errors"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// stallAfter is how overdue frames may be before the picture stops.
const stallAfter = 500 * time.Millisecond

// lastTick is years into a match, and leaves a clock days to run before its ticks overflow.
const lastTick = game.Never - 1<<26

// A match is the client's copy of the one in play.
type match struct {
	id        netproto.MatchID
	clock     *tick.Clock
	predictor *tick.Predictor
	// inbox has frames that are not yet confirmed. It has every one up to seen.
	inbox map[game.Tick]*netproto.Frame
	seen  game.Tick
	// repairing is set from asking for a snapshot until it comes. Frames wait.
	repairing bool

	shown                  game.Tick // the clock's tick, unless the picture has stopped
	stalled                bool
	steppedAt, confirmedAt time.Time
	deaths                 []Death
	late                   []tick.LateTurn
	emotes                 []Emote
}

func (p *Player) playing() bool { return p.match != nil && !p.room.Paused && p.match != p.fleet.frozen }

func (p *Player) receiveSnapshot(now time.Time, s *netproto.Snapshot) (err error) {
	if p.snapshot, err = s.Gather(p.snapshot); err != nil || s.More {
		return err
	}
	data := p.snapshot
	p.snapshot = nil
	board, err := p.mapByID(s.Map)
	if err != nil {
		return err
	}
	state, err := netproto.DecodePosition(data, board)
	if err != nil || p.room == nil || p.room.Phase != lobby.Playing {
		return err
	}
	switch m := p.match; {
	case state.Tick > lastTick || (s.Timing.Due-s.Timing.Now).Abs() > time.Minute:
		return errors.New("a snapshot's timeline is absurd")
	case m == nil || m.id != s.Match:
		p.startTimeline(now, s, state)
	case state.Tick < m.predictor.Confirmed().Tick || state.Tick <= m.seen && !m.repairing:
		return nil // mirrored frames got further
	default:
		p.countHiddenTakeover(state)
		m.clock.Resync(s.Timing)
		m.predictor.Repair(state)
		m.skipTo(state.Tick)
	}
	if r := p.options.Recorder; r != nil {
		r.Begin(state, p.room.Name, p.room.Seats, s.Timing.Period)
	}
	early := p.early
	p.early = nil
	for _, frame := range early {
		p.receiveFrame(now, frame)
	}
	p.gatherFrames(now)
	p.revision++
	return nil
}

// countHiddenTakeover counts a stand-in that came in the frames that a snapshot skips.
func (p *Player) countHiddenTakeover(after *game.State) {
	if own, ok := p.seat(0); ok {
		was, is := p.match.predictor.Confirmed().Snake(own), after.Snake(own)
		if was != nil && is != nil && was.StandInUntil != game.Never && is.StandInUntil != was.StandInUntil {
			p.counts.Takeovers++
		}
	}
}

// startTimeline begins a match, or begins its clock again after a pause.
func (p *Player) startTimeline(now time.Time, s *netproto.Snapshot, state *game.State) {
	s.Timing.Next = state.Tick + 1
	m := &match{
		id: s.Match, clock: tick.NewClock(now, s.Timing, p.rtt()), predictor: tick.NewPredictor(state),
		inbox: map[game.Tick]*netproto.Frame{}, seen: state.Tick, shown: state.Tick, steppedAt: now, confirmedAt: now,
	}
	if m.predictor.Seats = p.seats(); p.match != nil {
		m.deaths = p.match.deaths
	}
	p.match, p.lastMatch = m, s.Match
}

func (p *Player) endMatch() {
	if p.match == nil {
		return
	}
	p.match = nil
	p.sender.Withdraw(isMoves)
	if r := p.options.Recorder; r != nil {
		r.End()
	}
}

// advanceMatch takes the client's own step when that is due, and then the frames up to it.
func (p *Player) advanceMatch(now time.Time) {
	m := p.match
	if m == nil {
		return
	}
	if p.playing() && m.clock.Advance(now) {
		p.counts.Turns += m.predictor.Commit(m.clock.Tick())
		p.sendMoves(now)
	}
	// A frame that came first waits for the step, so that the snakes move evenly.
	p.confirmFrames(now, max(m.clock.Tick()+1, m.seen)-1)

	stalled := p.playing() && p.overdue(now, m.predictor.Confirmed().Tick+1) > stallAfter
	if stalled != m.stalled {
		m.stalled = stalled
		p.revision++
	}
	if !stalled && m.shown != m.clock.Tick() {
		m.shown, m.steppedAt = m.clock.Tick(), now
		p.revision++
	}
}

// overdue returns how long ago a tick's frame should have come. It is negative before that.
func (p *Player) overdue(now time.Time, t game.Tick) time.Duration {
	clock := p.match.clock
	committed, known := clock.CommittedAt(t)
	if !known {
		return (time.Duration(clock.Tick()) - time.Duration(t)) * clock.Period()
	}
	return now.Sub(committed) - p.rtt() - clock.Margin()
}

func (p *Player) sendMoves(now time.Time) {
	m := p.match
	p.sender.Withdraw(isMoves) // the new ones say all that they did
	p.sender.Send(now, netproto.Quickest, &netproto.Moves{Match: m.id, Moves: m.predictor.Moves(m.seen)})
}

func isMoves(m netproto.Message) bool {
	_, is := m.(*netproto.Moves)
	return is
}

// Outlook returns the forecast state, for a bot that steers the player's own seat. It
// returns nil outside a match, and while that snake waits at a predicted collision.
func (p *Player) Outlook() (*game.State, game.Seat) {
	seat, ok := p.seat(0)
	if !ok || !p.playing() {
		return nil, 0
	}
	f := p.match.predictor.Forecast(p.match.clock.Tick())
	if f.State.Snake(seat) == nil || f.Snakes[seat].Held {
		return nil, 0
	}
	return f.State, seat
}

// Tick returns the client's own tick, which is 0 outside a match.
func (p *Player) Tick() game.Tick {
	if p.match == nil {
		return 0
	}
	return p.match.clock.Tick()
}

// Period returns the length of the tick that the client is in, which is 0 outside a match.
func (p *Player) Period() time.Duration {
	if p.match == nil {
		return 0
	}
	return p.match.clock.Period()
}
