package session

import (
	"fmt"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// AskWhoCanCome hosts a game after one question.
func AskWhoCanCome(a *shell.App) {
	answer := func(label string, internet bool) widget.Row {
		return a.Button(label, func() { Host(a, shell.Start{Host: &shell.HostOptions{Internet: internet}}) })
	}
	a.ShowDialog("Who can come?", "For the internet, your router is asked to open a port until you leave. From there, only those with your invite get in.",
		answer("This network only", false), answer("The internet too", true))
}

// Host starts a server, and makes on it the room that start asks for. Start.Host must be set.
func Host(a *shell.App, start shell.Start) {
	call := newCall(a)
	call.Hosting = *start.Host
	dial(a, a.Host, call, func(s *Page) {
		s.party.Watch = start.Watch
		s.enter(start.Password, func(string) player.Command { return start.HostsRoom(s.view.Server) })
	})
}

// guests counts the others on our own server.
func (s *Page) guests() int {
	hosting, ok := shell.AsHosting(s.conn)
	if !ok {
		return 0
	}
	if room := s.view.Room; room != nil {
		return max(len(room.Members)-1, hosting.People()-max(1, len(room.Seats)))
	}
	return hosting.People()
}

// WarnBeforeQuit warns a host whose guests are still there. A second Ctrl-C overrides it.
func (s *Page) WarnBeforeQuit() bool {
	if s.guests() <= 0 || s.app.Top() == s.hostWarning {
		return false
	}
	s.warnHost(s.app.Exit)
	return true
}

func (s *Page) warnHost(leave func()) {
	a, guests := s.app, s.guests()
	if heir := s.view.Party.Heir; heir != "" {
		s.hostWarning = a.ShowDialog("Leave the game to "+heir+"?", "You are the host. The game goes on without you, for those on this network.",
			a.Button("Stay", nil), a.Button("Leave", leave))
		return
	}
	who := widget.If(guests == 1, "1 other is", fmt.Sprint(guests, " others are"))
	s.hostWarning = a.ShowDialog("End the game for everyone?", "You are the host. "+who+" still here, and the game ends when you go.",
		a.Button("Stay", nil), a.Button("End the game", leave))
}
