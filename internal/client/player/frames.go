package player

import (
	"maps"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// keptFrames bounds those that wait for a gap to fill or for a snapshot.
	keptFrames = 512
	keptDeaths = 16
	// unheardLimit is how many moves in a row may go missing before they go by TCP too.
	unheardLimit = 2
	// stumbleAfter is less than TCP takes to resend a segment, on top of catch-up time.
	stumbleAfter = 80 * time.Millisecond
)

// receiveFrame takes a frame by any path and in any order. The first copy counts.
func (p *Player) receiveFrame(now time.Time, f *netproto.Frame) {
	if f.Busy {
		p.sender.MarkBusy(now)
	}
	m := p.match
	if m == nil || f.Match != m.id {
		if int8(f.Match-p.lastMatch) > 0 && len(p.early) < keptFrames {
			p.early = append(p.early, f)
		}
		return
	}
	if f.Tick <= m.seen || m.inbox[f.Tick] != nil {
		return
	}
	if f.Tick-m.predictor.Confirmed().Tick > keptFrames {
		p.askSnapshot(now, false)
		return
	}
	m.inbox[f.Tick] = f
	p.gatherFrames(now)
}

// gatherFrames reads the news in each frame that has no gap before it any more.
func (p *Player) gatherFrames(now time.Time) {
	m := p.match
	for f := m.inbox[m.seen+1]; f != nil; f = m.inbox[m.seen+1] {
		m.seen++
		if committed, known := m.clock.CommittedAt(f.Tick); known {
			p.confirms.Add(now.Sub(committed))
		} else if f.Tick > m.clock.Tick() {
			p.confirms.Add(0)
		}
		m.clock.Change(f.Change)
		m.clock.Steer(f.Feedback)
		if p.sender.UDPWorks() && !p.sender.Busy(now) && p.movesWentMissing(now, f) {
			p.sender.Doubt(now)
			p.sendMoves(now)
		}
	}
}

// movesWentMissing reports whether a frame was sealed without its own move and the one
// before. That says nothing of UDP if either side was held up, and to send more would then
// make matters worse: so the moves must have left in time, and the frame have come in time.
func (p *Player) movesWentMissing(now time.Time, f *netproto.Frame) bool {
	return f.Feedback.Tick != 0 && f.Feedback.Tick+unheardLimit <= f.Tick &&
		p.overdue(now, f.Tick-1) > 0 && !p.heldUp(now, f)
}

// heldUp reports whether a frame is later than catch-up time can explain.
func (p *Player) heldUp(now time.Time, f *netproto.Frame) bool {
	return p.overdue(now, f.Tick) > p.match.clock.Period()/2+stumbleAfter
}

// timeTCP notices a frame that TCP had to resend.
func (p *Player) timeTCP(now time.Time, f *netproto.Frame) {
	m := p.match
	if m == nil || f.Match != m.id || p.sender.UDPWorks() || f.Feedback.Tick == 0 {
		return
	}
	if p.heldUp(now, f) && !f.Busy && !p.sender.Busy(now) {
		p.conns.stumbled = now
	}
}

// confirmFrames plays the frames that have come, up to a tick.
func (p *Player) confirmFrames(now time.Time, through game.Tick) {
	m := p.match
	state := m.predictor.Confirmed()
	for state.Tick < min(through, m.seen) && !m.repairing && (p.tickLimit == 0 || p.counts.Ticks < p.tickLimit) {
		f := m.inbox[state.Tick+1]
		delete(m.inbox, f.Tick)
		outcome := m.predictor.Confirm(&f.Frame)
		m.confirmedAt = now
		p.revision++
		p.counts.Ticks++
		p.counts.LateTurns += outcome.Late
		if outcome.RolledBack {
			p.counts.Rollbacks++
		}
		if state.Hash().Byte() != f.Hash {
			p.counts.Desyncs++
			p.askSnapshot(now, true)
			return
		}
		p.noteEvents(now, state, f)
		if r := p.options.Recorder; r != nil {
			r.Frame(&f.Frame, state, m.clock.Period())
		}
	}
}

func (p *Player) noteEvents(now time.Time, state *game.State, f *netproto.Frame) {
	m := p.match
	for i := range state.Snakes {
		if snake := &state.Snakes[i]; snake.Death.Tick == state.Tick {
			death := Death{Death: snake.Death, At: now, Seat: game.Seat(i), Victim: snake.Player}
			if killer := state.Snake(snake.Death.By); killer != nil {
				death.Killer = killer.Player
			}
			m.deaths = keepLatest(m.deaths, death, keptDeaths)
		}
	}
	if own, ok := p.seat(0); ok {
		for _, e := range f.Events {
			if e.Kind == game.StandInSteers && e.Seat == own {
				p.counts.Takeovers++
			}
		}
	}
}

func (p *Player) askSnapshot(now time.Time, desync bool) {
	if !p.match.repairing {
		p.match.repairing = true
		p.sender.Send(now, netproto.Guaranteed, &netproto.AskSnapshot{Desync: desync})
	}
}

// skipTo follows a snapshot. Frames that overtook it are kept, to be played after it.
func (m *match) skipTo(t game.Tick) {
	maps.DeleteFunc(m.inbox, func(tick game.Tick, _ *netproto.Frame) bool { return tick <= t })
	m.seen, m.repairing = max(m.seen, t), false
}
