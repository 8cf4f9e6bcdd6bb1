package match

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

const (
	// keptEvents is how many deaths, swerves, late turns and emotes are kept, of each.
	keptEvents = 16
	// lateBlamedFor is how many ticks after a late turn a death is blamed on it.
	lateBlamedFor = 3
)

// A View is the match in play, as a screen draws it.
type View struct {
	// State is confirmed: deaths, items and scores are drawn from it alone.
	State *game.State
	// Snakes says, by seat, where to draw each living snake.
	Snakes []tick.Shown
	// Tick is where predicted snakes are: the client's own tick, a little past State.Tick.
	Tick   game.Tick
	Period time.Duration
	// SteppedAt is when predicted snakes last moved, and ConfirmedAt when the others did.
	SteppedAt, ConfirmedAt time.Time
	// Stalled is set while frames are overdue and the picture stands still.
	Stalled bool
	// Deaths are the latest, oldest first.
	Deaths []Death
	// Swerves are the latest that frames have confirmed, oldest first.
	Swerves []Swerve
	// Emotes are the latest, oldest first.
	Emotes []Emote
}

// A Death is a line of the kill feed.
type Death struct {
	game.Death
	At     time.Time
	Seat   game.Seat
	Victim game.Player
	// Killer is set where By is a seat.
	Killer game.Player
	// LateBy is set for a snake steered from here that died just after a late turn: by how
	// much that turn missed its seal.
	LateBy time.Duration
	// UnseenFor is set for a snake steered from here that hit another on a cell which no frame
	// had yet shown as taken: how far behind the screen was.
	UnseenFor time.Duration
}

// A Swerve is a move that the server's mercy made for a snake steered from here.
type Swerve struct {
	At   time.Time
	Seat game.Seat
	Tick game.Tick
}

// An Emote is a one-key remark.
type Emote struct {
	At   time.Time
	Seat game.Seat
	// Emote is below netproto.Emotes.
	Emote uint8
}

// View returns what to draw, or nil outside a match.
func (f *Follower) View() *View {
	m := f.current
	if m == nil {
		return nil
	}
	state, forecast := m.predictor.Confirmed(), m.predictor.Forecast(m.shown)
	forecast.State.CopyFrom(state) // its memory is free to use, and a second clone was a fifth of a screen's garbage
	return &View{
		State: forecast.State, Snakes: forecast.Snakes,
		Tick: max(m.shown, state.Tick), Period: m.clock.Period(), SteppedAt: m.steppedAt, ConfirmedAt: m.confirmedAt,
		Stalled: m.stalled, Deaths: m.explainDeaths(), Swerves: slices.Clone(m.swerves), Emotes: slices.Clone(m.emotes),
	}
}

// ReceiveLate takes the server's report of a turn that missed its seal.
func (f *Follower) ReceiveLate(late *netproto.Late) {
	if m := f.current; m != nil && m.id == late.Match {
		m.late = appendEvent(m.late, late.LateTurn)
		f.Revision++
	}
}

// ReceiveEmote takes any player's emote.
func (f *Follower) ReceiveEmote(now time.Time, e *netproto.Emote) {
	if m := f.current; m != nil {
		m.emotes = appendEvent(m.emotes, Emote{now, e.Seat, e.Emote})
		f.Revision++
	}
}

// noteOutcome keeps the deaths and swerves of the tick that has just been confirmed.
func (f *Follower) noteOutcome(now time.Time, state *game.State, outcome tick.Outcome) {
	m := f.current
	for i := range state.Snakes {
		seat, snake := game.Seat(i), &state.Snakes[i]
		if outcome.Swerved.Has(seat) {
			m.swerves = appendEvent(m.swerves, Swerve{now, seat, state.Tick})
			if seat == f.Seat(0) {
				f.Counts.Mercies++
			}
		}
		if snake.Death.Tick != state.Tick {
			continue
		}
		death := Death{Death: snake.Death, At: now, Seat: seat, Victim: snake.Player}
		if killer := state.Snake(snake.Death.By); killer != nil {
			death.Killer = killer.Player
		}
		if outcome.Unseen.Has(seat) {
			death.UnseenFor = f.lag()
		}
		m.deaths = appendEvent(m.deaths, death)
		if seat == f.Seat(0) {
			f.Counts.Deaths++
		}
	}
}

// explainDeaths matches deaths with late turns, which may be reported before or after them.
func (m *match) explainDeaths() []Death {
	deaths := slices.Clone(m.deaths)
	for i := range deaths {
		for _, late := range m.late {
			if d := &deaths[i]; late.Seat == d.Seat && late.Tick <= d.Tick && d.Tick < late.Tick+lateBlamedFor {
				d.LateBy = max(late.By, time.Millisecond)
			}
		}
	}
	return deaths
}

func appendEvent[T any](list []T, event T) []T {
	return append(list[max(0, len(list)+1-keptEvents):], event)
}
