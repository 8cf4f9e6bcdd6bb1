package player

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

// keptResults is far more matches than can end between two looks at the view.
const keptResults = 8

// A Result is how a match ended.
type Result struct {
	Mode     game.Mode
	Map      string
	Placings []lobby.Placing
	// Seat was the player's own, or is game.NoSeat.
	Seat game.Seat
}

// noteResult keeps the placings if the room's next state ends a match. They are gone from the
// room once another begins, which may be at once.
func (l *lobbyState) noteResult(next *lobby.Info) {
	r := l.room
	if r.Phase != lobby.Playing || next.Phase == lobby.Playing || len(next.Placings) == 0 {
		return
	}
	result := Result{r.Settings.Rules.Mode, r.Settings.Map, next.Placings, game.NoSeat}
	if len(r.Seats) > 0 {
		result.Seat = r.Seats[0]
	}
	l.results = keepLatest(l.results, result, keptResults)
	l.finished++
}
