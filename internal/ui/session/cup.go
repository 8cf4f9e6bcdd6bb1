package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cup"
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
	if table, mode := s.view.Room.Cup, s.view.Room.Settings.Rules.Mode; table.Matches > 0 {
		s.app.Notify(fmt.Sprintf("Match %d of %d, %s. %s", table.Played+1, table.Matches, mode, rules.AboutMode[mode]))
	}
}

// holder returns whoever is seated under a row's name, and whether anyone is.
func (s *Page) holder(row lobby.CupRow) (lobby.Occupant, bool) {
	occupants := s.view.Room.Occupants
	if i := slices.IndexFunc(occupants, func(o lobby.Occupant) bool { return strings.EqualFold(o.Name, row.Name) && o.Bot == row.Bot }); i >= 0 {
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

// standing says in brackets whose row it is, or why its player has no seat.
func (r *results) standing(row lobby.CupRow) (note string, mine, seated bool) {
	room := r.view.Room
	o, seated := r.holder(row)
	watcher := slices.IndexFunc(room.Members, func(m lobby.Member) bool { return !row.Bot && strings.EqualFold(m.Name, row.Name) })
	switch {
	case seated && o.Member == room.You, watcher >= 0 && room.Members[watcher].ID == room.You:
		return " (you)", true, seated
	case seated:
		return "", false, true
	}
	return widget.If(watcher >= 0, " (watching)", " (left)"), false, false
}

// cupTable adds to the cup's rows those who have come since the last match, with the points that they start on.
func (r *results) cupTable() []lobby.CupRow {
	table := r.view.Room.Cup
	rows := slices.Clone(table.Rows)
	for _, o := range r.view.Room.Occupants {
		if !table.Over() && table.Find(o.Player) == nil {
			rows = append(rows, lobby.CupRow{Player: o.Player, Points: cup.StartingPoints(&table)})
		}
	}
	return rows
}

// cupRows returns the table with its heading, and which row under that is the player's own, or -1.
func (r *results) cupRows(area widget.Area) (rows []widget.Row, own int) {
	t, columns := area.Theme, widget.Columns{-2, 3, 0, -3, -4, -6}
	rows, own = append(rows, columns.Heading("", "", "Name", "Won", "Last", "Points")), -1
	for i, row := range r.cupTable() {
		note, mine, seated := r.standing(row)
		if mine && own < 0 {
			own = i
		}
		cells := columns.Cells(fmt.Sprint(row.Place), "", row.Name+note, fmt.Sprint(row.Won), fmt.Sprintf("+%d", row.Gain), fmt.Sprint(row.Points))
		switch {
		case row.Place == 0:
			cells[0].Text, cells[1].Text, cells[1].Style, cells[4].Text = "", "new", t.Accent, ""
		case row.Was > row.Place:
			cells[1].Text, cells[1].Style = fmt.Sprint(area.Glyph("▲", "^"), row.Was-row.Place), t.Good
		case row.Was > 0 && row.Was < row.Place:
			cells[1].Text, cells[1].Style = fmt.Sprint(area.Glyph("▼", "v"), row.Place-row.Was), t.Danger
		}
		cells[2].Style, cells[4].Style, cells[5].Style = widget.If(seated, r.colourOf(row.Player), t.Dim).Bold(mine), t.Dim, t.Text.Bold(true)
		rows = append(rows, widget.Row{Cells: cells})
	}
	return rows, own
}

// drawNext shows the mode and map of the cup's next match.
func (r *results) drawNext(area widget.Area) {
	table := r.view.Room.Cup
	area.Rule(0, widget.If(table.Played+1 == table.Matches, "Next: the final", "Next"))
	area.Centre(1, area.Theme.Text.Bold(true), fmt.Sprintf("%s on %s", widget.Sentence(table.NextMode.String()), table.NextMap))
	about := area.Wrap(rules.AboutMode[table.NextMode])
	for i, line := range about {
		area.Centre(2+i, area.Theme.Dim, line)
	}
	if preview := area.Below(2 + len(about)); preview.H >= leastPreview {
		board.Preview(area.Canvas, preview.X, preview.Y, preview.W, preview.H, r.nextMap(), area.Theme)
	}
}
