package session

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// followRooms subscribes to the room list, and enters the only room with people in it if asked to.
func (s *Page) followRooms() {
	if !s.followingRooms {
		s.followingRooms = true
		s.conn.Send(&player.List{Follow: true})
	}
	if !s.autoJoin || s.view.Rooms == nil {
		return
	}
	s.autoJoin = false
	rooms := s.view.Rooms
	if len(rooms) > 1 {
		rooms = slices.DeleteFunc(slices.Clone(rooms), func(r lobby.Summary) bool { return r.People+r.Spectators == 0 })
	}
	if len(rooms) == 1 {
		s.join(rooms[0].Name)
	}
}

func (s *Page) newRoomList() *shell.ListPage {
	list := s.app.NewListPage("Rooms", s.roomListRows)
	list.Status, list.Intro = s.status, s.view.Server.Greeting
	list.Note = func() string {
		return emptyNote(s.view.Rooms, "Asking for the rooms…", "There are no rooms yet. Make one, and others will see it here.")
	}
	return list
}

// emptyNote explains a list from the server that has not arrived yet, or has nothing in it.
func emptyNote[T any](list []T, notArrived, empty string) string {
	return widget.If(list == nil, notArrived, widget.If(len(list) == 0, empty, ""))
}

// status names the server and says how the link to it is.
func (s *Page) status() string {
	server := s.view.Server.Name
	if room := s.view.Room; room != nil && room.Name == server {
		server = ""
	}
	switch link, idle := s.view.Link, s.idleWarning(); {
	case s.offline != nil:
		return ""
	case !s.view.BackBy.IsZero():
		s.app.RedrawAt(time.Now().Add(time.Second / 4))
		return "the server is restarting… " + text.Countdown(time.Until(s.view.BackBy))
	case time.Now().Before(s.view.Party.TakeoverBy):
		s.app.RedrawAt(time.Now().Add(time.Second / 4))
		return "the host is lost; " + s.view.Party.Heir + " takes over… " + text.Countdown(time.Until(s.view.Party.TakeoverBy))
	case s.view.Status == player.Reconnecting:
		return "connection lost, trying again…"
	case idle != "":
		return "others wait: press a key within " + idle
	case link.RTT > 0:
		return server + "  " + widget.Millis(link.RTT)
	}
	return server
}

func (s *Page) roomListRows() []widget.Row {
	rows := []widget.Row{
		{Label: "Quick play", Help: "The server picks a game that is open to all.", Choose: s.QuickPlay},
		{Label: "Make a room", Help: "A room of your own, with your rules.", Choose: s.makeRoom},
		{Label: "Leaderboard", Help: "The best players on this server.", Choose: s.showScores},
		{Label: "Join by name", Help: "Type the name of a room. If there is none, you can make it.", Choose: s.askRoomName},
		{
			Label: "Join as", Value: widget.If(s.party.Watch, "spectator", "player"), Help: "A spectator can enter any room, even a full one.",
			Adjust: func(int) { s.party.Watch = !s.party.Watch },
		},
		widget.Gap(),
	}
	columns := widget.Columns{0, -7, 1, 8, 12, 18}
	if len(s.view.Rooms) > 0 {
		rows = append(rows, columns.Heading("Room", "People", "", "Mode", "Map", ""))
	}
	for _, r := range s.view.Rooms {
		state := widget.If(r.Locked, "locked, ", "") + widget.If(r.Open && r.Phase == lobby.Waiting && !r.Locked, "starts as you join", r.Phase.String())
		cells := columns.Cells(r.Name, fmt.Sprintf("%d/%d", r.People, r.Seats), "", r.Mode.String(), r.Map, state)
		cells[4].Style, cells[5].Style = s.app.Theme.Dim, s.app.Theme.Dim
		rows = append(rows, widget.Row{
			ID: "room " + r.Name, Cells: cells,
			Help:   fmt.Sprintf("%s %s, %s.", rules.AboutMode[r.Mode], text.Count(r.Bots, "bot"), text.Count(r.Spectators, "spectator")),
			Choose: func() { s.join(r.Name) },
		})
	}
	return rows
}

func (s *Page) makeRoom() {
	a, settings := s.app, shell.Start{}.NewRoom(s.view.Server)
	defaultName := text.Name(a.PlayerName() + "'s room")
	name := widget.NewNameField().SetPlaceholder(defaultName)
	password := widget.NewField(lobby.MaxPassword).SetPlaceholder("none").SetMaskCharacter('*')
	create := func() {
		room, settings := cmp.Or(text.Name(name.GetText()), defaultName), settings
		s.enter(password.GetText(), func(password string) player.Command {
			return &player.Create{Room: room, Password: password, Party: s.party, Settings: settings}
		})
	}
	a.ShowMenu("Make a room", func() []widget.Row {
		rows := []widget.Row{
			{Label: "Name", Field: name, Choose: create},
			{Label: "Password", Field: password, Choose: create},
			{Label: "Mode", Value: settings.Rules.Mode.String(), Choose: create, Adjust: func(by int) {
				settings = settings.WithMode(widget.Cycle(game.Modes(), settings.Rules.Mode, by))
			}},
		}
		if s.view.Server.Cups {
			cup := rules.CupRow(&settings)
			cup.Choose = create
			rows = append(rows, cup)
		}
		return append(rows, widget.Gap(), widget.Row{Label: "Make it", Choose: create})
	})
}

func (s *Page) showScores() {
	s.conn.Send(&player.AskScores{})
	page := s.app.ShowList("Leaderboard", s.scoreRows)
	page.Status = s.status
	page.Note = func() string {
		return emptyNote(s.view.Scores, "Asking for the scores…", "Nobody has a score on this server yet.")
	}
}

func (s *Page) scoreRows() []widget.Row {
	t, columns := s.app.Theme, widget.Columns{-5, 0, -7, -6, -7, -8, -10}
	rows := []widget.Row{columns.Heading("Rank", "Name", "Rating", "Wins", "Played", "Longest", "Key")}
	for _, score := range s.view.Scores {
		cells := columns.Cells(fmt.Sprint(score.Rank), score.Name+widget.If(score.You, " (you)", ""), fmt.Sprint(score.Rating),
			fmt.Sprint(score.Wins), fmt.Sprint(score.Played), fmt.Sprint(score.Longest), fmt.Sprintf("%x", score.Tag))
		cells[1].Style, cells[6].Style = widget.If(score.You, t.Accent, t.Text), t.Dim
		rows = append(rows, widget.Row{Cells: cells, Help: "A record belongs to a key, so nobody gets it by taking a name."})
	}
	return rows
}
