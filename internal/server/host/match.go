package host

import (
	"iter"
	"math/rand/v2"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

const (
	// lanWait is LAN mode's minimum wait, in percent of a tick.
	lanWait = 80
	// A start is announced startNotice ahead, or the slowest round trip and reactionTime.
	startNotice  = 2 * time.Second
	reactionTime = 700 * time.Millisecond
	// slowestServed caps what one slow link can add to everyone's wait.
	slowestServed = 2 * time.Second
	// How long a round's end, or a death in a drop-in mode, stays on show.
	roundPause = 2 * time.Second
	deathPause = time.Second
	// resumeLeadIn is on top of the slowest round trip, when a timeline starts again.
	resumeLeadIn = 300 * time.Millisecond
	// longStall is a sleep of the server after which it starts a new timeline, and does
	// not race through the ticks that it missed.
	longStall = 4 * time.Second
)

// A match runs one room's ticks.
type match struct {
	room    *room
	state   *game.State
	referee game.Referee
	sealer  *tick.Sealer // nil while paused
	polled  time.Time
	roster  roster
	brains  brains
	history [mirrorDepth]netproto.Frame // by tick, modulo its length
	// snapshotsOwed is set when some viewer may be waiting for one.
	snapshotsOwed bool
}

func newMatch(now time.Time, r *room) *match {
	state, err := game.NewState(game.Position{Rules: r.lobby.Settings().Rules, Map: r.lobby.Map()})
	if err != nil {
		panic(err) // the lobby has checked both
	}
	m := &match{room: r, state: state}
	m.referee.Rand = rand.New(rand.NewPCG(r.host.random.Uint64(), r.host.random.Uint64()))
	m.startTimeline(now, 0)
	return m
}

// Matches yields the state of each match in play, in no order. They must not be changed.
func (h *Host) Matches() iter.Seq[*game.State] {
	return func(yield func(*game.State) bool) {
		for _, r := range h.directory.rooms {
			if r.match != nil && !yield(r.match.state) {
				return
			}
		}
	}
}

// startTimeline opens the next tick, and has every client start its clock afresh.
func (m *match) startTimeline(now time.Time, leadIn time.Duration) {
	settings, options := m.room.lobby.Settings(), &m.room.host.options
	o := tick.SealerOptions{
		Period: settings.Period, Pace: settings.Pace, LeadIn: leadIn, NoGrace: options.Without.Has(sender.NoGrace),
	}
	if options.LAN {
		o.MinWait = settings.Period * lanWait / 100
	}
	if options.Without.Has(sender.NoEarlySend) {
		o.MinWait = settings.Period
	}
	m.sealer, m.polled = tick.NewSealer(now, m.state, o), now
	for _, s := range m.room.members {
		m.addViewer(now, s)
	}
}

// advance seals every tick that is complete or out of time, and returns when to look again.
func (m *match) advance(now time.Time) (wake time.Time) {
	l := m.room.lobby
	if l.Paused() {
		m.sealer = nil
		m.room.tell(now)
		m.sendSnapshots(now)
		return time.Time{}
	}
	if m.sealer == nil || now.Sub(m.polled) > longStall {
		m.startTimeline(now, m.slowestRTT()+resumeLeadIn)
	}
	m.polled = now
	for {
		m.sendSnapshots(now)
		m.excuseBacklog(now)
		seal, wake := m.sealer.Poll(now)
		if !seal {
			return wake
		}
		if m.seal(now); m.state.Over && m.state.Tick >= m.state.RoundEnd+m.referee.Pause {
			l.Finish(now, m.state)
			return time.Time{}
		}
	}
}

// seal plays the open tick and sends its frame.
func (m *match) seal(now time.Time) {
	sealed := m.sealer.Seal(now)
	m.count(now, &sealed)
	frame := &sealed.Frame
	m.brains.steer(m.state, &frame.Moves)
	m.watchForIdlers(now, &frame.Moves)
	if !m.state.Playing() {
		m.room.lobby.BetweenRounds()
	}
	complete := m.seatPlayers(now, frame)
	m.setNotice()
	// A first round waits for every clock, or a slow snapshot would cost its player the start.
	if complete || m.state.Round > 0 || m.state.Rules.Mode.DropIn() {
		m.referee.Step(m.state, frame)
	} else {
		m.state.Step(frame)
	}
	sent := &m.history[m.state.Tick%mirrorDepth]
	*sent = netproto.Frame{
		Tick: m.state.Tick, Hash: m.state.Hash().Byte(), Change: sealed.Change, Busy: m.room.host.Busy(now), Frame: *frame,
	}
	for _, s := range m.room.members {
		m.sendFrame(now, s, sent)
	}
	m.think(now)
}

func (m *match) setNotice() {
	pause := roundPause
	if m.state.Rules.Mode.DropIn() && !m.state.Over {
		pause = deathPause
	}
	period := m.sealer.Period()
	m.referee.Notice = game.Tick(max(startNotice, m.slowestRTT()+reactionTime) / period)
	m.referee.Pause = game.Tick(pause / period)
}

func (m *match) slowestRTT() (slowest time.Duration) {
	for _, s := range m.room.members {
		if s.viewer.peer.Seats != 0 {
			slowest = max(slowest, s.rtt())
		}
	}
	return min(slowest, slowestServed)
}

func (m *match) count(now time.Time, sealed *tick.Sealed) {
	stats := &m.room.host.stats
	if stats.Seals++; sealed.PastDue < 0 {
		stats.EarlySends++
	} else {
		stats.CatchUp += sealed.PastDue
		stats.countPastDue(sealed.PastDue)
		stats.WorstPastDue = max(stats.WorstPastDue, sealed.PastDue)
	}
	if m.room.host.Busy(now) {
		stats.BusySeals++
	}
	for _, s := range m.room.members {
		if s.viewer.peer.Seats&sealed.Missed != 0 {
			s.viewer.missedAt = now
			stats.LateMoves++
		}
	}
	for _, e := range sealed.Frame.Events {
		if e.Kind == game.StandInSteers {
			stats.StandIns++
		}
	}
}
