package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// EnterFromFlags enters the room that the command line names, if any.
func (s *Page) EnterFromFlags() {
	start := s.app.Start
	s.party.Watch = start.Watch
	if start.Room == "" {
		s.autoJoin = start.Watch
		return
	}
	s.joinOrMake(start.Room, start.Password)
}

func (s *Page) joinOrMake(room, password string) {
	settings := s.app.Start.NewRoom(s.view.Server)
	if settings.Cup > 0 && !s.view.Server.Cups {
		s.app.Warn("This server cannot run a cup. Ask its host to update Snakewire.")
	}
	s.enter(password, func(password string) player.Command {
		return &player.Create{Room: room, OrJoin: true, Password: password, Party: s.party, Settings: settings}
	})
}

// askRoomName enters a room by its name, which in a long list is quicker than finding it.
func (s *Page) askRoomName() {
	field := widget.NewNameField()
	s.app.ShowDialog("Join by name", "", widget.Row{Label: "Room", Field: field, Choose: func() {
		if name := text.Name(field.GetText()); name != "" {
			s.app.Pop()
			s.join(name)
		}
	}})
}

// acceptInvite enters the room that an invite leads to.
func (s *Page) acceptInvite(to player.Join) {
	s.party.Watch = s.app.Start.Watch
	s.enter(cmp.Or(to.Password, s.app.Start.Password), func(password string) player.Command {
		return &player.Join{Room: to.Room, Password: password, Party: s.party}
	})
}

// JoinHost enters the one room that has people in it, once the room list shows that there is just one.
func (s *Page) JoinHost() { s.autoJoin, s.party.Watch = true, s.app.Start.Watch }

// QuickPlay enters a room of the server's choice.
func (s *Page) QuickPlay() { s.join("") }

func (s *Page) join(room string) {
	s.enter("", func(password string) player.Command {
		return &player.Join{Room: room, Password: password, Party: s.party}
	})
}

// enter sends a command to enter a room, and keeps it in case it must be sent again.
func (s *Page) enter(password string, command func(password string) player.Command) {
	s.entering, s.password = command, password
	s.conn.Send(command(password))
}

// refusedEntry asks for what would get the player into the room, or else shows the refusal.
func (s *Page) refusedEntry(n player.Notice) {
	a, command := s.app, s.entering
	s.entering = nil
	switch name := joinedName(command); {
	case n.Code == lobby.NoSuchRoom && name != "" && !s.isListed(name):
		a.ShowDialog("Make the room?", widget.Sentence(n.Text), a.Button("Back", nil), a.Button("Make it", func() { s.joinOrMake(name, s.password) }))
	case n.Code == lobby.WrongPassword && command != nil:
		a.AskPassword(n.Text, func(password string) { s.enter(password, command) })
	case n.Code == lobby.RoomFull && command != nil && !s.party.Watch && s.offline == nil:
		a.ShowDialog("The room is full", widget.Sentence(n.Text), a.Button("Back", nil), a.Button("Watch it", func() {
			s.party.Watch = true
			s.enter(s.password, command)
		}))
	default:
		if s.offline != nil {
			a.Dismiss(s)
		}
		a.ShowError(widget.If(command == nil, "From the server", "Cannot enter the room"), n.Text)
	}
}

// isListed reports whether a room exists, though it may be on a server that this session cannot reach.
func (s *Page) isListed(room string) bool {
	return slices.ContainsFunc(s.view.Rooms, func(r lobby.Summary) bool { return strings.EqualFold(r.Name, room) })
}

// joinedName returns the room that a command asks to join, if it names one.
func joinedName(command func(password string) player.Command) string {
	if command != nil {
		if join, ok := command("").(*player.Join); ok {
			return join.Room
		}
	}
	return ""
}

// leave goes back to the room list, or to the menu from a server of our own.
func (s *Page) leave() {
	if _, hosting := shell.AsHosting(s.conn); hosting || s.offline != nil {
		s.disconnect()
	} else {
		s.conn.Send(&player.Leave{})
	}
}

// disconnect leaves the server, after a warning if others would lose their game by it.
func (s *Page) disconnect() {
	if s.guests() > 0 {
		s.warnHost(func() { s.app.Dismiss(s) })
	} else {
		s.app.Dismiss(s)
	}
}
