package ui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

// browse keeps the room list coming while it is on show.
func (v *visit) browse() {
	if !v.listing {
		v.listing = true
		v.session.Send(&player.List{Follow: true})
	}
	if !v.joinHost || v.view.Rooms == nil {
		return
	}
	v.joinHost = false
	rooms := v.view.Rooms
	if len(rooms) > 1 {
		rooms = slices.DeleteFunc(slices.Clone(rooms), func(r lobby.Summary) bool { return r.People+r.Spectators == 0 })
	}
	if len(rooms) == 1 {
		v.join(rooms[0].Name)
	}
}

func (v *visit) newRoomList() *sheet {
	list := v.app.newSheet("Rooms", v.roomListRows)
	list.status, list.intro = v.status, v.view.Server.Greeting
	list.note = func() string {
		switch {
		case v.view.Rooms == nil:
			return "Asking for the rooms…"
		case len(v.view.Rooms) == 0:
			return "There are no rooms yet. Make one, and others will see it here."
		}
		return ""
	}
	return list
}

// status names the server and says how the link to it is.
func (v *visit) status() string {
	server := v.view.Server.Name
	if room := v.view.Room; room != nil && room.Name == server {
		server = ""
	}
	switch link := v.view.Link; {
	case v.offline != nil:
		return ""
	case v.view.Status == player.Reconnecting:
		return "connection lost, trying again…"
	case link.RTT > 0:
		return server + "  " + millis(link.RTT)
	}
	return server
}

func millis(d time.Duration) string { return fmt.Sprintf("%d ms", max(1, d.Milliseconds())) }

func (v *visit) roomListRows() []menu.Row {
	t := v.app.theme
	rows := []menu.Row{
		{Label: "Quick play", Help: "The server picks a game that is open to all.", Choose: v.quickPlay},
		{Label: "Make a room", Help: "A room of your own, with your rules.", Choose: v.makeRoom},
		{Label: "Leaderboard", Help: "The best players on this server.", Choose: v.showScores},
		{
			Label: "Join as", Value: pick(v.party.Watch, "spectator", "player"), Help: "A spectator can enter any room, even a full one.",
			Adjust: func(int) { v.party.Watch = !v.party.Watch },
		},
		menu.Gap(),
	}
	cells := func(name, mode, board, people, state string) []menu.Cell {
		return []menu.Cell{
			{Text: name, Style: t.Text}, {Text: people, Style: t.Text, Width: -7}, {Width: 1},
			{Text: mode, Style: t.Text, Width: 8}, {Text: board, Style: t.Dim, Width: 12}, {Text: state, Style: t.Dim, Width: 18},
		}
	}
	if len(v.view.Rooms) > 0 {
		rows = append(rows, v.app.heading(cells("Room", "Mode", "Map", "People", "")))
	}
	for _, r := range v.view.Rooms {
		state := pick(r.Open && r.Phase == lobby.Waiting, "starts as you join", r.Phase.String()) + pick(r.Locked, ", locked", "")
		rows = append(rows, menu.Row{
			ID: "room " + r.Name, Cells: cells(r.Name, r.Mode.String(), r.Map, fmt.Sprintf("%d/%d", r.People, r.Seats), state),
			Help:   fmt.Sprintf("%s %s, %s.", aboutMode[r.Mode], text.Count(r.Bots, "bot"), text.Count(r.Spectators, "spectator")),
			Choose: func() { v.join(r.Name) },
		})
	}
	return rows
}

// heading is the row above a table.
func (a *app) heading(cells []menu.Cell) menu.Row {
	for i := range cells {
		cells[i].Style = a.theme.Dim
	}
	return menu.Row{Cells: cells, Skip: true}
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func (v *visit) makeRoom() {
	a, mode := v.app, game.Classic
	name, password := menu.NewField("", text.NameBytes), menu.NewField("", lobby.MaxPassword)
	name.Placeholder = text.Name(a.playerName() + "'s room")
	password.Placeholder, password.Secret = "none", true
	create := func() {
		room, settings := cmp.Or(text.Name(name.Text()), name.Placeholder), v.view.Server.Defaults.WithMode(mode)
		v.enter(password.Text(), func(password string) player.Command {
			return &player.Create{Room: room, Password: password, Party: v.party, Settings: settings}
		})
	}
	a.liveDialog("Make a room", "", func() []menu.Row {
		return []menu.Row{
			{Label: "Name", Field: name, Choose: create},
			{Label: "Password", Field: password, Choose: create},
			{Label: "Mode", Value: mode.String(), Choose: create, Adjust: func(by int) { mode = cycle(game.Modes(), mode, by) }},
			menu.Gap(),
			{Label: "Make it", Choose: create},
		}
	})
}

func (v *visit) showScores() {
	v.session.Send(&player.AskScores{})
	page := v.app.newSheet("Leaderboard", v.scoreRows)
	page.status = v.status
	page.note = func() string {
		switch {
		case v.view.Scores == nil:
			return "Asking for the scores…"
		case len(v.view.Scores) == 0:
			return "Nobody has a score on this server yet."
		}
		return ""
	}
	v.app.push(page)
}

func (v *visit) scoreRows() []menu.Row {
	t := v.app.theme
	cells := func(texts ...string) (cells []menu.Cell) {
		for i, width := range []int{-5, 0, -7, -6, -7, -8, -10} {
			cells = append(cells, menu.Cell{Text: texts[i], Style: t.Text, Width: width})
		}
		return cells
	}
	rows := []menu.Row{v.app.heading(cells("Rank", "Name", "Rating", "Wins", "Played", "Longest", "Key"))}
	for _, s := range v.view.Scores {
		row := cells(fmt.Sprint(s.Rank), s.Name+pick(s.You, " (you)", ""), fmt.Sprint(s.Rating),
			fmt.Sprint(s.Wins), fmt.Sprint(s.Played), fmt.Sprint(s.Longest), fmt.Sprintf("%x", s.Tag))
		row[1].Style, row[6].Style = pick(s.You, t.Accent, t.Text), t.Dim
		rows = append(rows, menu.Row{Cells: row, Help: "A record belongs to a key, so nobody gets it by taking a name."})
	}
	return rows
}
