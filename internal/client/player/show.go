package player

import (
	"slices"
	"time"
)

// lateBlamed is how many ticks after a late turn a death is put down to it.
const lateBlamed = 3

// View returns what to draw now.
func (p *Player) View(now time.Time) View {
	v := p.Overview(now)
	if m := p.match; m != nil {
		state := m.predictor.Confirmed()
		v.Match = &Match{
			State: state.Clone(), Snakes: m.predictor.Forecast(m.shown).Snakes,
			Tick: max(m.shown, state.Tick), Period: m.clock.Period(), SteppedAt: m.steppedAt, ConfirmedAt: m.confirmedAt,
			Stalled: m.stalled, Deaths: m.explainDeaths(), Emotes: m.emotes,
		}
	}
	return v
}

// Overview is View without the match, which is the part that takes work.
func (p *Player) Overview(now time.Time) View {
	v := View{Status: p.status, Err: p.err, Rooms: p.rooms, Scores: p.scores, Notices: p.notices}
	v.Link = Link{Transport: p.transport(), RTT: p.rtt(), Counts: p.counts}
	if w := p.welcome; w != nil {
		v.Server = Server{Name: w.ServerName, Greeting: w.Greeting, Defaults: w.Defaults, Maps: w.Maps}
		v.Link.Jitter, v.Link.Loss, v.Link.Repeating = p.sender.Jitter(), p.sender.Loss(now), p.sender.Lossy(now)
	}
	if p.room != nil {
		room := *p.room
		v.Room = &room
	}
	if p.match != nil {
		v.Link.Lead = p.rtt()/2 + p.match.clock.Margin()
	}
	return v
}

// explainDeaths matches deaths with late turns, whose news may come before or after.
func (m *match) explainDeaths() []Death {
	deaths := slices.Clone(m.deaths)
	for i := range deaths {
		for _, late := range m.late {
			if d := &deaths[i]; late.Seat == d.Seat && late.Tick <= d.Tick && d.Tick < late.Tick+lateBlamed {
				d.LateBy = max(late.By, time.Millisecond)
			}
		}
	}
	return deaths
}
