package match

import (
	"errors"
	"maps"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// maxBehind is more ticks than the server is ever ahead of a clock that has not stood still.
const maxBehind = 3

// lastTick is years into a match, and leaves a clock days to run before its ticks overflow.
const lastTick = game.Never - 1<<26

// ReceiveSnapshot starts a match, or repairs the one in play. State is the snapshot's, decoded.
func (f *Follower) ReceiveSnapshot(now time.Time, s *netproto.Snapshot, state *game.State) error {
	switch m := f.current; {
	case !f.room.Playing:
		return nil
	case state.Tick > lastTick || (s.Timing.Due-s.Timing.Now).Abs() > time.Minute:
		return errors.New("a snapshot's timeline is absurd")
	case !m.is(s.Match):
		f.startTimeline(now, s, state)
	case state.Tick < m.predictor.Confirmed().Tick || state.Tick <= m.seen && !m.repairing:
		return nil // mirrored frames got further
	default:
		f.repair(now, s, state)
	}
	if f.Recorder != nil {
		f.Recorder.Begin(state, f.room.Name, f.room.Seats, s.Timing.Period)
	}
	early := f.early
	f.early = nil
	for _, frame := range early {
		f.ReceiveFrame(now, frame)
	}
	f.scanInbox(now)
	f.Revision++
	return nil
}

// startTimeline begins a match, or begins its clock again after a pause or on a new server.
func (f *Follower) startTimeline(now time.Time, s *netproto.Snapshot, state *game.State) {
	s.Timing.Next = state.Tick + 1
	old, m := f.current, &match{
		id: s.Match, clock: tick.NewClock(now, s.Timing, f.sender.EstimatedRTT()), predictor: tick.NewPredictor(state),
		inbox: map[game.Tick]*netproto.Frame{}, seen: state.Tick, shown: state.Tick, steppedAt: now, confirmedAt: now,
	}
	f.current, f.lastID, m.predictor.Seats = m, s.Match, f.seatSet()
	if old == nil || !old.continuesAt(state) {
		f.Matches++
		return
	}
	m.deaths, m.lastFrameAt = old.deaths, old.lastFrameAt
	// The turns that the old server did not play, and those pressed since, go to the new one.
	if old.frozen {
		old.predictor.Repair(state)
		old.predictor.Commit(state.Tick)
		old.predictor.Seats, m.predictor = m.predictor.Seats, old.predictor
		f.sendMoves(now)
	}
	for n, seat := range f.room.Seats {
		if dir := old.firstTurns[seat]; dir != game.Straight {
			f.Press(now, n, dir)
		}
	}
}

// maxRewind is more ticks than a match loses when another server takes it over.
const maxRewind = 32

// continuesAt reports whether a snapshot is of this match. The room may have gone on to the
// next one while the client was cut off.
func (m *match) continuesAt(state *game.State) bool {
	last, rewind := m.predictor.Confirmed(), game.Tick(maxRewind)
	if m.hostChanged {
		rewind += game.Tick(longestTakeover / m.clock.Period())
	}
	return state.Tick+rewind >= last.Tick && (state.Over || !last.Over)
}

// repair skips to a snapshot's tick. Frames that overtook it are kept, to be played after it.
func (f *Follower) repair(now time.Time, s *netproto.Snapshot, state *game.State) {
	m := f.current
	was, is := m.predictor.Confirmed().Snake(f.Seat(0)), state.Snake(f.Seat(0))
	if was != nil && is != nil && was.StandInUntil != game.Never && is.StandInUntil != was.StandInUntil {
		f.Counts.Takeovers++ // in the frames that are skipped
	}
	m.clock.Resync(s.Timing)
	if state.Tick > m.clock.Tick()+maxBehind {
		m.clock = tick.NewClock(now, s.Timing, f.sender.EstimatedRTT())
	}
	m.predictor.Repair(state)
	maps.DeleteFunc(m.inbox, func(t game.Tick, _ *netproto.Frame) bool { return t <= state.Tick })
	m.seen, m.repairing = max(m.seen, state.Tick), false
}

func (f *Follower) askSnapshot(now time.Time, desync bool) {
	if !f.current.repairing {
		f.current.repairing = true
		f.sender.Send(now, netproto.Guaranteed, &netproto.AskSnapshot{Desync: desync})
	}
}
