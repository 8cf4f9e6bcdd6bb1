package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// playerRows list the seats with their standings, and then the spectators.
func (s *Page) playerRows() []widget.Row {
	room, t := s.view.Room, s.app.Theme
	teams := room.Settings.Rules.Teams > 0
	ranked := slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool { return s.standingOf(o).Played > 0 })
	cells := func(name, team, state widget.Cell, hold, won, points string) []widget.Cell {
		team.Width, state.Width = 7, 9
		cells := widget.If(teams, []widget.Cell{name, team, state}, []widget.Cell{name, state})
		if room.Settings.Level {
			cells = append(cells, widget.Columns{-6}.Cells(hold)...)
		}
		if ranked {
			cells = append(cells, widget.Columns{-3, widget.If(room.Settings.Cup > 0, -4, -3)}.Cells(won, points)...)
		}
		return cells
	}
	taken := widget.Cell{Text: fmt.Sprintf("Seats %d/%d", len(room.Occupants), s.seatCount())}
	rows := []widget.Row{{Cells: cells(taken, widget.Cell{Text: "Team"}, widget.Cell{}, "Level", "Won", "Pts"), Skip: true}}

	for _, o := range room.Occupants {
		name := widget.Cell{Text: o.Name + s.nameSuffix(o.Member), Style: s.colourOf(o.Player)}
		team := widget.Cell{Text: t.TeamName(o.Team), Style: t.Team(o.Team)}
		link, linked := room.Links[o.Seat]
		hold := widget.If(linked, fmt.Sprintf("+%dms", link.Hold.Milliseconds()), "")
		standing := s.standingOf(o)
		rows = append(rows, widget.Row{
			ID:     fmt.Sprint("seat ", o.Seat),
			Cells:  cells(name, team, s.stateOf(o), hold, fmt.Sprint(standing.Won), fmt.Sprint(standing.Points)),
			Help:   s.aboutOccupant(o),
			Choose: func() { s.showPlayer(o.Name, o.Member, o.Seat) },
		})
	}
	for _, m := range room.Members {
		if !slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Member == m.ID }) {
			rows = append(rows, widget.Row{
				ID:     fmt.Sprint("member ", m.ID),
				Cells:  cells(widget.Cell{Text: m.Name + s.nameSuffix(m.ID)}, widget.Cell{}, widget.Cell{Text: "watching", Style: t.Dim}, "", "", ""),
				Choose: func() { s.showPlayer(m.Name, m.ID, game.NoSeat) },
			})
		}
	}
	return rows
}

// seatCount leaves out the map's limit where another map would be chosen.
func (s *Page) seatCount() int {
	room := s.view.Room
	if room.Map == nil || room.Settings.FitMap && !s.Playing() {
		return room.Settings.Seats
	}
	return min(room.Settings.Seats, room.Map.Capacity())
}

func (s *Page) colourOf(p game.Player) tcell.Style {
	if s.view.Room.Settings.Rules.Teams > 0 {
		return s.app.Theme.Team(p.Team)
	}
	return s.app.Theme.Snake(p.Colour)
}

func (s *Page) nameSuffix(id lobby.MemberID) string {
	room := s.view.Room
	if id == 0 {
		return ""
	}
	return widget.If(id == room.You, " (you)", "") + widget.If(id == room.Owner, " *", "") + widget.If(s.chat.muted[id], " (muted)", "")
}

func (s *Page) stateOf(o lobby.Occupant) widget.Cell {
	switch m, t := s.member(o.Member), s.app.Theme; {
	case o.Bot:
		return widget.Cell{Text: widget.If(o.Level == bots.Normal, "bot", o.Level.String()+" bot"), Style: t.Dim}
	case m.Away:
		return widget.Cell{Text: "away", Style: t.Danger}
	case s.Playing():
		return widget.Cell{Text: "playing", Style: t.Dim}
	case m.Ready:
		return widget.Cell{Text: "ready", Style: t.Good.Bold(true)}
	default:
		return widget.Cell{Text: "not ready", Style: t.Dim}
	}
}

func (s *Page) aboutOccupant(o lobby.Occupant) string {
	about := widget.If(o.Member != 0 && o.Member == s.view.Room.Owner, "* owns the room. ", "")
	if row := s.view.Room.Cup.Find(o.Player); row != nil && row.Played > 0 {
		about += fmt.Sprintf("Number %d in the cup, with %d points.", row.Place, row.Points)
	} else if standing := o.Standing; standing.Played > 0 {
		about += fmt.Sprintf("Won %d of %d here, with a point for each snake beaten.", standing.Won, standing.Played)
	}
	if link := s.view.Room.Links[o.Seat]; link.RTT > 0 {
		about += " Ping " + widget.Millis(link.RTT) + "."
	}
	if hold := s.view.Room.Links[o.Seat].Hold; s.view.Room.Settings.Level && hold > 0 {
		about += " Level shows them the others " + widget.Millis(hold) + " later."
	}
	return strings.TrimSpace(about)
}

// showPlayer opens the menu for one player. A bot has no member, and a spectator no seat.
func (s *Page) showPlayer(name string, id lobby.MemberID, seat game.Seat) {
	a := s.app
	commandButton := func(label string, command player.Command) widget.Row {
		return a.Button(label, func() { s.conn.Send(command) })
	}
	a.ShowMenu(name, func() (rows []widget.Row) {
		room := s.view.Room
		other := id != 0 && id != room.You
		at := slices.IndexFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Seat == seat && o.Name == name })
		if teams := int(room.Settings.Rules.Teams); at >= 0 && teams > 0 && !s.Playing() && (s.isOwner() || id == room.You) {
			team := room.Occupants[at].Team
			rows = append(rows, widget.Row{Label: "Team", Value: a.Theme.TeamName(team), Adjust: func(by int) {
				s.conn.Send(&player.SetTeam{Seat: seat, Team: uint8((int(team) + by + teams) % teams)})
			}})
		}
		if other {
			rows = append(rows, a.Button(widget.If(s.chat.muted[id], "Unmute", "Mute"), func() { s.chat.muted[id] = !s.chat.muted[id] }))
		}
		if other && s.isOwner() {
			rows = append(rows, commandButton("Hand the room on", &player.HandOn{Member: id}), commandButton("Kick", &player.Kick{Member: id}))
		}
		if id == 0 && at >= 0 && s.isOwner() && !s.Playing() {
			rows = append(rows, commandButton("Remove this bot", &player.RemoveBot{Seat: seat}))
		}
		if other {
			rows = append(rows, s.sanctionRows(lobby.Member{ID: id, Name: cmp.Or(s.member(id).Name, name)})...)
		}
		return append(rows, a.Button("Back", nil))
	})
}
