package session

import (
	"cmp"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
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
	settings := start.InMode(s.view.Server.Defaults.WithMode(game.Classic))
	s.enter(start.Password, func(password string) player.Command {
		return &player.Create{Room: start.Room, OrJoin: true, Password: password, Party: s.party, Settings: settings}
	})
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
	switch {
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

// leave goes back to the room list, or to the menu from a server of our own.
func (s *Page) leave() {
	if _, hosting := s.conn.(shell.Hosting); hosting || s.offline != nil {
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
