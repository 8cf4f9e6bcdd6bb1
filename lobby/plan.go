package lobby

import (
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cup"
	"github.com/snakewire/snakewire/internal/mapfit"
)

// A Window is the size, in cells, of the largest map that a client can show whole.
type Window = mapfit.Window

// A fittedMap is the last choice of a map, which is too costly to make at every change.
type fittedMap struct {
	board  *game.Map
	snakes int
	window Window
	wishes []string
}

// SetWindow takes the size of a member's window. It is no sign of life.
func (r *Room) SetWindow(id MemberID, w Window) {
	m := r.member(id)
	if m == nil {
		return
	}
	m.window = w
	if r.settings.FitMap && r.phase != Playing {
		r.changed()
	}
}

// planMatch chooses the next match's mode and map. While results are on show, the settings stay
// those of the match that they are of, as long as its map has a seat for everyone.
func (r *Room) planMatch() {
	if r.phase == Playing {
		return
	}
	next, board := r.settings, r.board
	var wishes []string
	if next.Cup > 0 {
		next = next.WithMode(r.cup.NextMode)
		wishes = cup.Maps(r.cup.NextMode, r.cup.Played%r.cup.Matches)
	}
	if next.FitMap {
		board = r.fitMap(wishes)
	}
	if next.Cup > 0 {
		r.cup.NextMap = board.Name()
	}
	if r.phase != Results || len(r.occupants) > r.board.Capacity() {
		r.settings, r.board = next, board
		r.settings.Map = board.Name()
	}
}

func (r *Room) fitMap(wishes []string) *game.Map {
	var windows []Window
	for _, m := range r.playersPresent() {
		windows = append(windows, m.window)
	}
	snakes, window := len(r.occupants), mapfit.Smallest(windows)
	if f := r.fitted; f.board == nil || f.snakes != snakes || f.window != window || !slices.Equal(f.wishes, wishes) {
		r.fitted = fittedMap{mapfit.Choose(r.options.Maps, wishes, snakes, window), snakes, window, wishes}
	}
	return r.fitted.board
}
