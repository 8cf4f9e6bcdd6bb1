package board

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// afterglow is how many ticks of animation follow a match's last frame.
const afterglow = 40

// A scene is one call of Draw.
type scene struct {
	*canvas
	*memory
	layout
	now   time.Time
	o     Options
	view  player.View
	match *player.Match
	state *game.State
	// room is empty in a replay.
	room player.Room
	// ranking is best first.
	ranking []lobby.Placing
	// calm leaves out all motion that is only for show. lively adds light and particles.
	calm, lively bool
	// again is the earliest time at which something drawn will change by itself.
	again time.Time
}

func newScene(c *canvas, m *memory, now time.Time, view player.View, o Options) *scene {
	s := &scene{canvas: c, memory: m, now: now, o: o, view: view, match: view.Match, state: view.Match.State}
	if view.Room != nil {
		s.room = *view.Room
	}
	s.calm = o.ReducedMotion || o.LowBandwidth
	s.lively = !s.calm && c.pixels
	s.ranking = lobby.Rank(s.state)
	s.layout = arrange(c, s.state.Map, len(s.room.Seats) != 1)
	s.remember()
	s.chooseFocus()
	s.aimCamera()
	return s
}

func (s *scene) wakeAt(t time.Time) {
	if t.After(s.now) && (s.again.IsZero() || t.Before(s.again)) {
		s.again = t
	}
}

// within reports whether less than d has passed since a time, and wakes when it has.
func (s *scene) within(d time.Duration, since time.Time) bool {
	s.wakeAt(since.Add(d))
	return !since.IsZero() && s.now.Before(since.Add(d))
}

// beats is how many pictures a tick has: one for each half of a cell.
func (s *scene) beats() int {
	if !s.lively || s.match.Period < tick.MinPeriod {
		return 1
	}
	return 2
}

// beat counts those that have passed since a time, up to most, and wakes for the next.
func (s *scene) beat(since time.Time, most int) int {
	length := max(s.match.Period/time.Duration(s.beats()), time.Millisecond)
	n := int(min(max(s.now.Sub(since)/length, 0), time.Duration(most)))
	if n < most {
		s.wakeAt(since.Add(time.Duration(n+1) * length))
	}
	return n
}

// confirmedAt is when the others moved. If the player's own snake moved at nearly the same
// time, they share its beat, which saves a picture.
func (s *scene) confirmedAt() time.Time {
	if s.match.ConfirmedAt.Sub(s.match.SteppedAt).Abs() < s.match.Period/5 {
		return s.match.SteppedAt
	}
	return s.match.ConfirmedAt
}

// age returns the ticks since t was confirmed, if that is less than life. Effects run on
// ticks, so they slow down and stop with a replay or a pause.
func (s *scene) age(t game.Tick, life float64) (float64, bool) {
	age := float64(s.state.Tick) - float64(t)
	if age < 0 || age >= life {
		return 0, false
	}
	most := s.beats() - 1
	if s.state.Over && !s.calm {
		most = afterglow * s.beats()
	}
	age += float64(s.beat(s.confirmedAt(), most)) / float64(s.beats())
	return age, age < life
}

func (s *scene) mine(seat game.Seat) bool { return slices.Contains(s.room.Seats, seat) }

// featured reports whether a seat is the player's own, or watched while none of those lives.
func (s *scene) featured(seat game.Seat) bool { return s.mine(seat) || seat == s.focus }

func (s *scene) body(seat game.Seat) []game.Point {
	if int(seat) >= min(len(s.match.Snakes), len(s.state.Snakes)) {
		return nil
	}
	return s.match.Snakes[seat].Body
}

func (s *scene) alive(seat game.Seat) bool { return len(s.body(seat)) > 0 }

// steering reports whether the player has a snake on the field.
func (s *scene) steering() bool { return slices.ContainsFunc(s.room.Seats, s.alive) }

// tickOf returns the tick at which a seat's snake is drawn.
func (s *scene) tickOf(seat game.Seat) game.Tick {
	if s.match.Snakes[seat].Predicted {
		return s.match.Tick
	}
	return s.state.Tick
}

// waiting reports whether a living snake has yet to make its first move.
func (s *scene) waiting(seat game.Seat) bool { return s.tickOf(seat) < s.state.Snakes[seat].Start }

func (s *scene) chooseFocus() {
	if i := slices.IndexFunc(s.room.Seats, s.alive); i >= 0 {
		s.focus = s.room.Seats[i]
		return
	}
	if s.o.Following && s.state.Snake(s.o.Follow) != nil {
		s.focus = s.o.Follow
		return
	}
	// The view stays on a death for a moment, and on the player's own until the respawn.
	held := s.state.Snake(s.focus)
	if held != nil && !held.Alive && held.Death.Tick != 0 &&
		(s.state.Tick < held.Death.Tick+2*deathTicks || s.mine(s.focus) && s.state.Rules.Mode.DropIn()) {
		return
	}
	i := slices.IndexFunc(s.ranking, func(p lobby.Placing) bool { return s.alive(p.Seat) })
	if i < 0 {
		s.focus = game.NoSeat
	} else if leader := s.ranking[i]; !s.alive(s.focus) || held == nil || held.Wins < leader.Rounds || held.Score < leader.Score {
		s.focus = leader.Seat
	}
}

// colourOf gives team-mates shades of their team's colour.
func (s *scene) colourOf(p game.Player) rgb {
	if s.state.Rules.Teams == 0 {
		return s.theme.SnakeRGB(p.Colour)
	}
	if s.theme.Depth < theme.TrueColour {
		return s.theme.TeamRGB(p.Team)
	}
	return s.theme.TeamRGB(p.Team).Mix(s.theme.SnakeRGB(p.Colour), 0.12)
}

func (s *scene) name(p game.Player) span { return s.strong(p.Name, s.colourOf(p)) }
