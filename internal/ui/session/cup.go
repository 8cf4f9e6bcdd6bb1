package session

import (
	"fmt"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// midCup reports whether a cup has had a match, and has more to come.
func (s *Page) midCup() bool { return s.view.Room.Cup.Played > 0 && !s.view.Room.Cup.Over() }

// nextSettings are those of the match to come. During a cup's results, the room's are still the last one's.
func (s *Page) nextSettings() lobby.Settings {
	room := s.view.Room
	settings := room.Settings
	if room.Cup.Matches > 0 {
		settings = settings.WithMode(room.Cup.NextMode)
		settings.Map = room.Cup.NextMap
	}
	return settings
}

// nextMap returns nil for a map that the client does not have yet.
func (s *Page) nextMap() *game.Map {
	if name, m := s.nextSettings().Map, s.view.Room.Map; m != nil && m.Name() != name {
		return rules.BuiltInMap(name)
	}
	return s.view.Room.Map
}

// standingOf is a player's record in the cup if there is one, and otherwise in the room.
func (s *Page) standingOf(o lobby.Occupant) lobby.Standing {
	if s.view.Room.Cup.Matches == 0 {
		return o.Standing
	}
	if row := s.view.Room.Cup.Find(o.Player); row != nil {
		return lobby.Standing{Played: uint16(row.Played), Won: uint16(row.Won), Points: row.Points}
	}
	return lobby.Standing{}
}

// announceCupMatch says what the mode is about, since it changes with each match.
func (s *Page) announceCupMatch() {
	if cup, mode := s.view.Room.Cup, s.view.Room.Settings.Rules.Mode; cup.Matches > 0 {
		s.app.Notify(fmt.Sprintf("Match %d of %d, %s. %s", cup.Played+1, cup.Matches, mode, rules.AboutMode[mode]))
	}
}

// holder returns whoever is seated under a row's name, and whether anyone is.
func (s *Page) holder(row lobby.CupRow) (lobby.Occupant, bool) {
	occupants := s.view.Room.Occupants
	if i := slices.IndexFunc(occupants, func(o lobby.Occupant) bool { return o.Name == row.Name && o.Bot == row.Bot }); i >= 0 {
		return occupants[i], true
	}
	return lobby.Occupant{}, false
}

// cupPlacings returns the table in the form that a podium takes. One who has left has no seat.
func (r *results) cupPlacings() (placings []lobby.Placing) {
	for _, row := range r.view.Room.Cup.Rows {
		o, here := r.holder(row)
		placings = append(placings, lobby.Placing{Player: row.Player, Seat: widget.If(here, o.Seat, game.NoSeat), Place: row.Place, Won: row.Place == 1})
	}
	return placings
}

func (r *results) cupHeadline() string {
	switch top := r.cupPlacings(); {
	case len(top) == 0:
		return "The cup is over"
	case len(top) > 1 && top[1].Won:
		return "The cup is shared!"
	case len(r.view.Room.Seats) == 1 && r.mine(top[0]):
		return "You win the cup!"
	default:
		return top[0].Name + " wins the cup!"
	}
}

// cupRows returns the table with its heading, and which row under that is the player's own, or -1.
func (r *results) cupRows(area widget.Area) (rows []widget.Row, own int) {
	t, columns, placings := area.Theme, widget.Columns{-2, 3, 0, -3, -4, -6}, r.cupPlacings()
	rows = append(rows, columns.Heading("", "", "Name", "Won", "Last", "Points"))
	for i, row := range r.view.Room.Cup.Rows {
		mine, gone := r.mine(placings[i]), placings[i].Seat == game.NoSeat
		cells := columns.Cells(fmt.Sprint(row.Place), "", row.Name+widget.If(mine, " (you)", widget.If(gone, " (out)", "")),
			fmt.Sprint(row.Won), fmt.Sprintf("+%d", row.Gain), fmt.Sprint(row.Points))
		switch {
		case row.Was > row.Place:
			cells[1].Text, cells[1].Style = fmt.Sprint(area.Glyph("▲", "^"), row.Was-row.Place), t.Good
		case row.Was > 0 && row.Was < row.Place:
			cells[1].Text, cells[1].Style = fmt.Sprint(area.Glyph("▼", "v"), row.Place-row.Was), t.Danger
		}
		cells[2].Style, cells[4].Style, cells[5].Style = widget.If(gone, t.Dim, r.colourOf(row.Player).Bold(mine)), t.Dim, t.Text.Bold(true)
		rows = append(rows, widget.Row{Cells: cells})
	}
	return rows, slices.IndexFunc(placings, r.mine)
}

// drawNext shows the mode and map of the cup's next match.
func (r *results) drawNext(area widget.Area) {
	cup := r.view.Room.Cup
	area.Rule(0, widget.If(cup.Played+1 == cup.Matches, "The last match", "Next"))
	area.Centre(1, area.Theme.Text.Bold(true), fmt.Sprintf("%s on %s", widget.Sentence(cup.NextMode.String()), cup.NextMap))
	about := area.Wrap(rules.AboutMode[cup.NextMode])
	for i, line := range about {
		area.Centre(2+i, area.Theme.Dim, line)
	}
	if preview := area.Below(2 + len(about)); preview.H >= 4 {
		board.Preview(area.Canvas, preview.X, preview.Y, preview.W, preview.H, r.nextMap(), area.Theme)
	}
}
