// Package session is the pages of a session with a server: connecting, the room list, a room,
// the match and its results.
package session

import (
	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/bigscreen"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// A Page is the [shell.SessionPage]. It shows whichever screen the session's view calls for:
// the room list, the room, the match or the results.
type Page struct {
	app  *shell.App
	conn shell.Session
	view player.View
	// call is what reached the server. Without an address it cannot be made again.
	call shell.Call
	// lastNotice is the number of the last notice that has been handled.
	lastNotice int
	// entering makes the command that is taking us into a room. It is nil once that is answered.
	entering func(password string) player.Command
	// password is the one that the command was last sent with.
	password string
	// followingRooms is set while the server is sending changes to its room list.
	followingRooms bool
	// autoJoin asks to enter the one room that has people in it, if the list shows just one.
	autoJoin bool
	party    lobby.Party
	// offline is nil on a server that others can reach.
	offline     *offlineGame
	hostWarning shell.Page

	roomList *shell.ListPage
	roomMenu *widget.List
	chat     chat
	match    match
	results  results
	presence presence
	projector
}

// open shows a new session. It calls then first, which may send the first command.
func open(a *shell.App, call shell.Call, conn shell.Session, then func(*Page)) {
	s := &Page{app: a, call: call, conn: conn}
	s.view.Server = conn.View().Server
	s.roomList = s.newRoomList()
	s.resetRoom()
	a.Session = s
	a.Push(s)
	then(s)
	s.Update()
	if conn.Resumed() {
		a.Notify("You have your place back.")
	}
}

func (s *Page) resetRoom() {
	s.chat, s.match, s.results = chat{Page: s, muted: map[lobby.MemberID]bool{}}, match{Page: s}, results{Page: s}
	s.roomMenu, s.presence = widget.NewList(s.roomRows), presence{}
	s.projector = projector{big: widget.If(s.app.Start.BigScreen, new(bigscreen.Screen), nil)}
}

func (s *Page) isOpen() bool             { return s.app.Session == s }
func (s *Page) Changed() <-chan struct{} { return s.conn.Changed() }
func (s *Page) Playing() bool            { return s.view.Room != nil && s.view.Room.Phase == lobby.Playing }
func (s *Page) Typing() bool             { return s.chat.typing }

func (s *Page) Update() {
	previous := s.view.Room
	s.view = s.conn.View()
	if s.view.Status == player.Ended {
		s.app.Dismiss(s)
		if s.call.Address != "" && serverWasLost(s.view.Err) {
			s.redial(s.view.Room)
		} else if s.view.Err != nil {
			s.app.ShowError("Disconnected", s.view.Err.Error())
		}
		return
	}
	s.roomChanged(previous)
	s.match.update()
	for _, n := range s.view.Notices {
		if n.Number > s.lastNotice && s.isOpen() {
			s.lastNotice = n.Number
			s.showNotice(n)
		}
	}
	if s.isOpen() && s.view.Room == nil && s.entering == nil {
		s.followRooms()
	}
}

// roomChanged closes the pages that the room's new state has made obsolete.
func (s *Page) roomChanged(was *player.Room) {
	a, room := s.app, s.view.Room
	if (room == nil) != (was == nil) {
		a.PopTo(s)
		s.entering, s.followingRooms, s.autoJoin = nil, false, false
		s.resetRoom()
	}
	if room == nil {
		return
	}
	if was != nil && len(room.Members) > len(was.Members) && room.Phase != lobby.Playing {
		a.Ring()
	}
	switch {
	case was != nil && was.Phase == room.Phase:
		if len(was.Seats) == 0 && len(room.Seats) > 0 {
			a.Dismiss(s.match.menu) // a spectator has taken a seat, and is about to need the arrows
		}
		if room.Phase == lobby.Results && room.Cup.Over() && !was.Cup.Over() {
			s.results.open()
		}
		if s.Playing() && room.Paused && !was.Paused && !s.isOwner() {
			a.Notify(s.ownerName() + " has paused the match.")
		}
	case room.Phase == lobby.Playing:
		a.PopTo(s) // the snake is about to move, and needs the keys
		a.Ring()
		a.ClearPageToast()
		s.match = match{Page: s, network: s.match.network}
		s.roomMenu.Select("ready")
		s.announceCupMatch()
	case room.Phase == lobby.Results:
		a.Dismiss(s.match.menu)
		s.results.open()
		if was != nil && was.Phase == lobby.Playing {
			s.recordMatch()
		}
	case room.Phase == lobby.Countdown:
		a.Dismiss(s.match.menu)
		if was != nil && was.Phase == lobby.Playing {
			a.Notify(widget.If(s.isOwner(), "The match starts again.", s.ownerName()+" has restarted the match."))
		}
	case room.Phase == lobby.Waiting:
		a.Dismiss(s.match.menu)
		if s.offline != nil && was != nil {
			a.Dismiss(s) // the match was ended before it began, and there is no room to show
		}
	}
}

func (s *Page) showNotice(n player.Notice) {
	switch a := s.app; {
	case n.Code != lobby.NoRefusal && s.view.Room == nil:
		s.refusedEntry(n)
	case n.Code == lobby.NoRefusal && !s.Playing(): // the board shows notices itself
		a.Notify(n.Text)
	case n.Code != lobby.NoRefusal && (a.Top() != s || !s.Playing()):
		a.Warn(widget.Sentence(n.Text))
	}
}

func (s *Page) showsBoard() bool { return s.Playing() && s.view.Match != nil }

func (s *Page) showsResults() bool {
	return s.view.Room != nil && s.view.Room.Phase == lobby.Results && !s.results.closed
}

func (s *Page) DrawBoard(screen tcell.Screen) (drawn bool) {
	s.noteSize(screen.Size())
	if s.showsBigScreen() {
		return s.drawBigBoard(screen)
	}
	if s.showsBoard() {
		s.match.draw(screen)
	}
	return s.showsBoard()
}

func (s *Page) Draw(whole widget.Area) {
	switch {
	case s.showsBigScreen():
		if !s.drawBigBoard(whole.Canvas) {
			s.drawBigRoom(whole)
		}
	case s.showsBoard():
		s.match.draw(whole.Canvas)
	case s.showsResults():
		s.results.draw(whole)
	case s.Playing() || s.offline != nil || s.entering != nil:
		whole.Centre(whole.H/2, whole.Theme.Dim, "One moment…")
	case s.view.Room != nil:
		s.drawRoom(whole)
	default:
		s.roomList.Draw(whole)
	}
}

func (s *Page) Key(ev *tcell.EventKey) {
	switch a := s.app; {
	case s.Playing():
		s.match.key(ev)
	case s.showsBigScreen():
		s.bigRoomKey(ev)
	case s.chat.typing:
		s.chat.key(ev)
	case s.showsResults():
		s.results.key(ev)
	case s.offline != nil || s.entering != nil:
		if ev.Key() == tcell.KeyEscape {
			a.Dismiss(s)
		}
	case s.view.Room != nil:
		back := s.roomKey(s.roomMenu, ev)
		if back {
			a.ShowDialog("Leave the room?", "", a.Button("Stay", nil), a.Button("Leave", s.leave))
		}
	default:
		back := a.ListKey(s.roomList.List, ev)
		if back {
			s.disconnect()
		}
	}
}

func (s *Page) Close() {
	if s.offline != nil {
		s.offline.finish(s.app, false)
	}
	s.app.Session = nil
	s.app.HangUp(s.conn)
}
