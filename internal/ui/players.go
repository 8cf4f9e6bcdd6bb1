package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

// playerRows list the seats with their standings, and then the spectators.
func (v *visit) playerRows() []menu.Row {
	room, t := v.view.Room, v.app.theme
	teams := room.Settings.Rules.Teams > 0
	ranked := slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Standing.Played > 0 })
	cells := func(name, team, state menu.Cell, won, points string) []menu.Cell {
		team.Width, state.Width = 7, 9
		cells := pick(teams, []menu.Cell{name, team, state}, []menu.Cell{name, state})
		if ranked {
			cells = append(cells, menu.Cell{Text: won, Style: t.Text, Width: -3}, menu.Cell{Text: points, Style: t.Text, Width: -3})
		}
		return cells
	}
	seats := room.Settings.Seats
	if room.Map != nil {
		seats = min(seats, room.Map.Capacity())
	}
	taken := menu.Cell{Text: fmt.Sprintf("Seats %d/%d", len(room.Occupants), seats)}
	rows := []menu.Row{v.app.heading(cells(taken, menu.Cell{Text: "Team"}, menu.Cell{}, "Won", "Pts"))}

	for _, o := range room.Occupants {
		name := menu.Cell{Text: o.Name + v.marks(o.Member), Style: v.colourOf(o.Player)}
		team := menu.Cell{Text: t.TeamName(o.Team), Style: t.Team(o.Team)}
		rows = append(rows, menu.Row{
			ID:     fmt.Sprint("seat ", o.Seat),
			Cells:  cells(name, team, v.stateOf(o), fmt.Sprint(o.Standing.Won), fmt.Sprint(o.Standing.Points)),
			Help:   v.aboutOccupant(o),
			Choose: func() { v.showPlayer(o.Name, o.Member, o.Seat) },
		})
	}
	for _, m := range room.Members {
		if !slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Member == m.ID }) {
			rows = append(rows, menu.Row{
				ID:     fmt.Sprint("member ", m.ID),
				Cells:  cells(menu.Cell{Text: m.Name + v.marks(m.ID), Style: t.Text}, menu.Cell{}, menu.Cell{Text: "watching", Style: t.Dim}, "", ""),
				Choose: func() { v.showPlayer(m.Name, m.ID, game.NoSeat) },
			})
		}
	}
	return rows
}

func (v *visit) colourOf(p game.Player) tcell.Style {
	if v.view.Room.Settings.Rules.Teams > 0 {
		return v.app.theme.Team(p.Team)
	}
	return v.app.theme.Snake(p.Colour)
}

func (v *visit) marks(id lobby.MemberID) string {
	room := v.view.Room
	if id == 0 {
		return ""
	}
	return pick(id == room.You, " (you)", "") + pick(id == room.Owner, " *", "") + pick(v.chat.muted[id], " (muted)", "")
}

func (v *visit) stateOf(o lobby.Occupant) menu.Cell {
	switch m, t := v.member(o.Member), v.app.theme; {
	case o.Bot:
		return menu.Cell{Text: pick(o.Level == bots.Normal, "bot", o.Level.String()+" bot"), Style: t.Dim}
	case m.Away:
		return menu.Cell{Text: "away", Style: t.Danger}
	case v.playing():
		return menu.Cell{Text: "playing", Style: t.Dim}
	case m.Ready:
		return menu.Cell{Text: "ready", Style: t.Good.Bold(true)}
	default:
		return menu.Cell{Text: "not ready", Style: t.Dim}
	}
}

func (v *visit) aboutOccupant(o lobby.Occupant) string {
	about := pick(o.Member != 0 && o.Member == v.view.Room.Owner, "* owns the room. ", "")
	if s := o.Standing; s.Played > 0 {
		about += fmt.Sprintf("Won %d of %d here, with a point for each snake beaten.", s.Won, s.Played)
	}
	if link := v.view.Room.Links[o.Seat]; link.RTT > 0 {
		about += " Ping " + millis(link.RTT) + "."
	}
	return strings.TrimSpace(about)
}

// showPlayer offers what can be done about someone. A bot has no member, and a spectator no seat.
func (v *visit) showPlayer(name string, id lobby.MemberID, seat game.Seat) {
	a := v.app
	sends := func(label string, command player.Command) menu.Row {
		return a.option(label, func() { v.session.Send(command) })
	}
	a.liveDialog(name, "", func() (rows []menu.Row) {
		room := v.view.Room
		other := id != 0 && id != room.You
		at := slices.IndexFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Seat == seat && o.Name == name })
		if teams := int(room.Settings.Rules.Teams); at >= 0 && teams > 0 && !v.playing() && (v.owns() || id == room.You) {
			team := room.Occupants[at].Team
			rows = append(rows, menu.Row{Label: "Team", Value: a.theme.TeamName(team), Adjust: func(by int) {
				v.session.Send(&player.SetTeam{Seat: seat, Team: uint8((int(team) + by + teams) % teams)})
			}})
		}
		if other {
			rows = append(rows, a.option(pick(v.chat.muted[id], "Unmute", "Mute"), func() { v.chat.toggle(id) }))
		}
		if other && v.owns() {
			rows = append(rows, sends("Hand the room on", &player.HandOn{Member: id}), sends("Kick", &player.Kick{Member: id}))
		}
		if id == 0 && at >= 0 && v.owns() && !v.playing() {
			rows = append(rows, sends("Remove this bot", &player.RemoveBot{Seat: seat}))
		}
		return append(rows, a.option("Back", nil))
	})
}
