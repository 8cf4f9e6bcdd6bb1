package session

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/mapfit"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// activeEvery is the least time between two signs of life.
	activeEvery = 2 * time.Second
	// idleWarned is how much of the idle timer is shown in the heading of every page.
	idleWarned = 20 * time.Second
)

// presence is what the room has been told of the player at this terminal.
type presence struct {
	window   lobby.Window
	activeAt time.Time
	// snakes is the crowd that the window was last judged for, and cramps says that it was too small.
	snakes int
	cramps bool
}

// Active is called for every key and click. It tells the room, if that may take the player for idle.
func (s *Page) Active() {
	room := s.view.Room
	if room == nil || !s.view.Server.Cups || time.Since(s.presence.activeAt) < activeEvery {
		return
	}
	_, timed := room.IdleAt[room.You]
	// An open room goes by turns, which someone who is typing or in a menu does not make.
	if timed || room.Open && s.Playing() && len(room.Seats) > 0 && (s.chat.typing || s.app.Top() != s) {
		s.presence.activeAt = time.Now()
		s.conn.Send(&player.Active{})
	}
}

// noteSize tells the room of the terminal's size, when that has changed.
func (s *Page) noteSize(columns, rows int) {
	window := board.Window(columns, rows, s.app.Theme)
	if s.view.Room != nil && s.view.Server.Cups && window != s.presence.window {
		s.presence.window, s.presence.snakes = window, 0
		s.conn.Send(&player.Window{Window: window})
	}
	s.warnIfCramped()
}

// warnIfCramped tells a player whose window keeps the crowd from a map that 80×24 would show.
func (s *Page) warnIfCramped() {
	room, p := s.view.Room, &s.presence
	if room == nil || !room.Settings.FitMap || s.Playing() || len(room.Seats) == 0 || p.snakes == len(room.Occupants) {
		return
	}
	p.snakes = len(room.Occupants)
	width := func(w lobby.Window) int { return mapfit.Choose(assets.Maps(), nil, p.snakes, w).Width() }
	cramped := p.cramps
	p.cramps = width(p.window) < width(lobby.Window{})
	if p.cramps && !cramped {
		s.app.Warn("With a larger window here, everyone would get a larger map.")
	}
}

// idleLeft says how long a member has until it is moved to watching, or is empty if no timer runs.
func (s *Page) idleLeft(id lobby.MemberID) string {
	at := s.view.Room.IdleAt[id]
	if !at.After(time.Now()) {
		return ""
	}
	return fmt.Sprint(s.secondsTo(at), "s")
}

// idleWarning is idleLeft for the player, once that is short.
func (s *Page) idleWarning() string {
	room := s.view.Room
	if room == nil {
		return ""
	}
	if from := room.IdleAt[room.You].Add(-idleWarned); from.After(time.Now()) {
		s.app.RedrawAt(from)
		return ""
	}
	return s.idleLeft(room.You)
}

// secondsTo rounds up, and asks for a picture when the figure changes.
func (s *Page) secondsTo(t time.Time) int {
	seconds := (time.Until(t) + time.Second - 1) / time.Second
	s.app.RedrawAt(t.Add(-(seconds - 1) * time.Second))
	return int(seconds)
}

// takeSeat brings a spectator into play, with any guests that they had.
func (s *Page) takeSeat() {
	s.party.Watch = false
	s.conn.Send(&player.Sit{Party: s.party})
}
