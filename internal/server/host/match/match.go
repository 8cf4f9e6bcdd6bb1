// Package match runs one match: it takes moves, seals each tick, plays it, and sends the
// frame to every viewer.
//
// [Match.ReceiveMoves] gives a client's moves to the sealer. [Match.Advance] asks the sealer
// whether the open tick is complete. If it is, Match.seal adds the bots' moves and the seat
// changes, steps the state, and calls Match.sendFrame for each viewer.
package match

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/overload"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

const (
	// lanWait is LAN mode's minimum wait, in percent of a tick.
	lanWait = 80
	// A start is announced startNotice ahead, or the slowest round trip plus reactionTime.
	startNotice  = 2 * time.Second
	reactionTime = 700 * time.Millisecond
	// MaxRTT caps what one slow link can add to everyone's wait.
	MaxRTT = 2 * time.Second
	// How long a round's end, or a death in a drop-in mode, stays on screen.
	roundPause = 2 * time.Second
	deathPause = time.Second
	// resumeLeadIn is added to the slowest round trip when a timeline starts again.
	resumeLeadIn = 300 * time.Millisecond
	// After a stall longer than longStall, the server starts a new timeline and does not
	// race through the ticks that it missed.
	longStall = 4 * time.Second
)

// Shared is what all the matches of one server have in common.
type Shared struct {
	// LAN gives every tick a minimum wait.
	LAN     bool
	Without sender.Without
	Random  *rand.ChaCha8
	Load    overload.Detector
	// Matches add to Stats and BotJobs. The owner takes the jobs and has them run.
	Stats   Stats
	BotJobs []*BotJob
}

// Options connect a match to its room.
type Options struct {
	Lobby *lobby.Room
	// SendLobby brings the viewers' copies of the lobby up to date.
	SendLobby func(now time.Time)
	// UnseatIdle makes spectators of players who have stopped turning.
	UnseatIdle bool
}

// A Match is a game state and the clients who play or watch it.
type Match struct {
	State *game.State
	// Seats is who the state has in each seat. It follows the lobby, a frame behind.
	Seats [game.MaxSeats]lobby.Occupant

	shared        *Shared
	options       Options
	seatsRevision uint64 // the lobby's, when Seats last matched it
	referee       game.Referee
	sealer        *tick.Sealer // nil while suspended
	polled        time.Time
	bots          botRunner
	viewers       []*Viewer
	history       [mirrorDepth]netproto.Frame // by tick, modulo its length
	sealedAt      [mirrorDepth]time.Time
	snapshotsOwed bool // some viewer may be waiting for one
}

// New starts a match with the lobby's rules and map.
func New(now time.Time, shared *Shared, viewers []*Viewer, o Options) *Match {
	state, err := game.NewState(game.Position{Rules: o.Lobby.Settings().Rules, Map: o.Lobby.Map()})
	if err != nil {
		panic(err) // the lobby has checked both
	}
	m := &Match{State: state, shared: shared, options: o, viewers: slices.Clone(viewers)}
	m.referee.Rand = rand.New(rand.NewPCG(shared.Random.Uint64(), shared.Random.Uint64()))
	m.startTimeline(now, 0)
	return m
}

// Restore gives a new match a saved state and seats, and suspends it.
func (m *Match) Restore(state *game.State, seated []lobby.Occupant) {
	m.State, m.sealer = state, nil
	for _, v := range m.viewers {
		v.sent = state.Tick
	}
	for _, o := range seated {
		m.seat(o, m.shared.Random.Uint64())
	}
}

// Suspend drops the timeline. Resume or the next Advance starts a new one.
func (m *Match) Suspend() { m.sealer = nil }

// Resume opens the next tick after a lead-in, with the bots already at work.
func (m *Match) Resume(now time.Time, leadIn time.Duration) {
	m.startTimeline(now, leadIn)
	m.startBots(now)
}

// startTimeline opens the next tick, and has every client restart its clock.
func (m *Match) startTimeline(now time.Time, leadIn time.Duration) {
	settings, without := m.options.Lobby.Settings(), m.shared.Without
	o := tick.SealerOptions{Period: settings.Period, Pace: settings.Pace, LeadIn: leadIn, NoGrace: without.Has(sender.NoGrace)}
	o.Mercy = !settings.NoMercy && !without.Has(sender.NoMercy)
	if m.shared.LAN {
		o.MinWait = settings.Period * lanWait / 100
	}
	if without.Has(sender.NoEarlySend) {
		o.MinWait = settings.Period
	}
	m.sealer, m.polled = tick.NewSealer(now, m.State, o), now
	for _, v := range m.viewers {
		m.Add(now, v)
		v.awaited = true
	}
}

// ReceiveMoves takes a client's moves. Those for an earlier timeline are ignored.
func (m *Match) ReceiveMoves(now time.Time, v *Viewer, moves *netproto.Moves) {
	if m.sealer == nil || moves.Match != v.MatchID {
		return
	}
	out, fresh := v.Link().Sender, moves.Through > v.peer.Feedback().Tick
	v.peer.RTT = v.RTT() + v.Hold
	m.excuseBacklog(now)
	before := v.peer.Feedback()
	for _, late := range m.sealer.Receive(now, v.peer, moves.Moves) {
		m.shared.Stats.LateTurns++
		if !m.shared.Load.Busy(now) {
			out.Send(now, netproto.Guaranteed, &netproto.Late{Match: v.MatchID, LateTurn: late})
		}
	}
	// A client whose moves are late as well is slow itself, and mirroring would not help it.
	if fresh && out.Measured() && v.peer.Feedback().Early >= 0 &&
		m.sealer.Unseen(now, v.peer) > v.peer.RTT+4*out.Jitter()+ackSlack {
		out.MarkLossy(now)
	}
	m.restartIfAhead(now, v, before)
}

// excuseBacklog keeps the server's own backlog from being charged to the players.
func (m *Match) excuseBacklog(now time.Time) {
	if m.shared.Load.Behind(now) {
		m.sealer.Behind(now)
	}
}

// Advance seals every tick that is complete or out of time, and returns when to call it again.
func (m *Match) Advance(now time.Time) (wake time.Time) {
	if l := m.options.Lobby; l.Paused() || l.Resuming() {
		m.Flush(now)
		m.Suspend()
		m.options.SendLobby(now)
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
			return deadline.Earliest(wake, m.sendFrames(now))
		}
		m.seal(now)
		if m.finished() {
			m.Flush(now)
			m.options.Lobby.Finish(now, m.State)
			return time.Time{}
		}
	}
}

// finished reports whether the last round's end has been shown for long enough.
func (m *Match) finished() bool {
	s := m.State
	shownUntil := s.RoundEnd + m.referee.Pause
	// In the tick after, the referee would begin another round.
	return s.Over && s.Tick >= shownUntil || !s.Over && m.options.Lobby.OutOfRounds(s) && s.Tick+1 >= shownUntil
}

// seal plays the open tick and sends its frame.
func (m *Match) seal(now time.Time) {
	sealed := m.sealer.Seal(now)
	m.countSeal(now, &sealed)
	frame := &sealed.Frame
	m.bots.addMoves(m.State, &frame.Moves)
	if m.options.UnseatIdle {
		m.unseatIdle(now, &sealed)
	}
	// A bot stays until the person who replaces it is seated, or the match could run out of players.
	if !m.State.Playing() && m.seatsRevision == m.options.Lobby.Revision() {
		m.options.Lobby.BetweenRounds()
	}
	m.syncSeats(now, frame)
	m.setRefereeDelays()
	if m.State.Round > 0 || m.State.Rules.Mode.DropIn() || !m.awaitsClock(now) {
		m.referee.Step(m.State, frame)
	} else {
		m.State.Step(frame)
	}
	m.sealedAt[m.State.Tick%mirrorDepth] = now
	m.history[m.State.Tick%mirrorDepth] = netproto.Frame{
		Tick: m.State.Tick, Hash: m.State.Hash().Byte(), Change: sealed.Change, Busy: m.shared.Load.Busy(now), Frame: *frame,
	}
	m.sendFrames(now)
	m.startBots(now)
}

func (m *Match) setRefereeDelays() {
	pause := roundPause
	if m.State.Rules.Mode.DropIn() && !m.State.Over {
		pause = deathPause
	}
	period := m.sealer.Period()
	m.referee.Notice = game.Tick(max(startNotice, m.slowestRTT()+reactionTime) / period)
	m.referee.Pause = game.Tick(pause / period)
}

func (m *Match) slowestRTT() (slowest time.Duration) {
	for _, v := range m.viewers {
		if v.Seated() {
			slowest = max(slowest, v.RTT()+v.Hold)
		}
	}
	return min(slowest, MaxRTT)
}

// HasWinner reports whether the match comes to an end by itself, as an endless arena does not.
func (m *Match) HasWinner() bool { return !m.State.Rules.Mode.DropIn() || m.State.Rules.TimeLimit > 0 }

// Begun reports whether the first round's countdown has run out.
func (m *Match) Begun() bool {
	s := m.State
	return s.Round > 1 || s.Round == 1 && s.Tick >= s.RoundStart && (s.RoundEnd == 0 || s.RoundEnd >= s.RoundStart)
}
