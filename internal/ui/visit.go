package ui

import (
	"errors"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

// A visit is one session with a server. As a page, it shows whichever screen the view
// calls for: the room list, the room, the match or the results.
type visit struct {
	app     *app
	session Session
	view    player.View
	// noticed is the number of the last notice that has been dealt with.
	noticed int
	// entering makes the command that is taking us into a room. It is nil once that is answered.
	entering func(password string) player.Command
	// password is the one that it was last sent with.
	password string
	// listing is set while the server is sending news of its rooms.
	listing bool
	// joinHost asks to enter the one room that has people in it, if the list shows just one.
	joinHost bool
	party    lobby.Party
	// offline is nil on a server that others can reach.
	offline     *offlineGame
	hostWarning page

	chat    chat
	match   match
	rooms   *sheet
	room    *menu.List
	results results
}

// open starts a visit. The first command is then's to send.
func (a *app) open(session Session, then func(*visit)) {
	v := &visit{app: a, session: session}
	v.chat, v.match, v.results = chat{visit: v}, match{visit: v}, results{visit: v}
	v.view.Server = session.View().Server
	v.rooms, v.room = v.newRoomList(), menu.NewList(v.roomRows)
	a.visit = v
	a.push(v)
	then(v)
	if v.update(); session.Resumed() {
		a.tell("You have your place back.")
	}
}

// begin does what the command line asked for.
func (v *visit) begin(s Start) {
	v.party.Watch = s.Watch
	if s.Room == "" {
		v.joinHost = s.Watch
		return
	}
	settings := s.InMode(v.view.Server.Defaults.WithMode(game.Classic))
	v.enter(s.Password, func(password string) player.Command {
		return &player.Create{Room: s.Room, OrJoin: true, Password: password, Party: v.party, Settings: settings}
	})
}

func (v *visit) enter(password string, command func(password string) player.Command) {
	v.entering, v.password = command, password
	v.session.Send(command(password))
}

func (v *visit) join(room string) {
	v.enter("", func(password string) player.Command {
		return &player.Join{Room: room, Password: password, Party: v.party}
	})
}

func (v *visit) quickPlay() { v.join("") }

// update takes in a new view.
func (v *visit) update() {
	a, was := v.app, v.view
	v.view = v.session.View()
	if v.view.Status == player.Ended {
		if a.dismiss(v); v.view.Err != nil {
			a.fail("Disconnected", v.view.Err)
		}
		return
	}
	v.noteChanges(was)
	v.match.observe()
	for _, n := range v.view.Notices {
		if n.Number > v.noticed && a.visit == v {
			v.noticed = n.Number
			v.notice(n)
		}
	}
	if a.visit == v && v.view.Room == nil && v.entering == nil {
		v.browse()
	}
}

func (v *visit) noteChanges(was player.View) {
	a, room := v.app, v.view.Room
	if (room == nil) != (was.Room == nil) {
		a.popTo(v)
		v.entering, v.listing, v.joinHost = nil, false, false
		v.chat, v.match, v.results = chat{visit: v}, match{visit: v}, results{visit: v}
		v.room = menu.NewList(v.roomRows)
	}
	if room == nil {
		return
	}
	if was.Room != nil && len(room.Members) > len(was.Room.Members) && room.Phase != lobby.Playing {
		a.ring()
	}
	if was.Room != nil && was.Room.Phase == room.Phase {
		if len(was.Room.Seats) == 0 && len(room.Seats) > 0 {
			a.dismiss(v.match.menu) // a spectator has taken a seat, and is about to need the arrows
		}
		return
	}
	switch room.Phase {
	case lobby.Playing:
		// Nothing may stand between the player and a snake that is about to move.
		a.popTo(v)
		a.ring()
		a.toast, v.chat.open, v.match = pick(a.toast.news, a.toast, toast{}), false, match{visit: v, network: v.match.network}
		v.room.Select("ready")
	case lobby.Results:
		a.dismiss(v.match.menu)
		v.results.open()
	case lobby.Waiting:
		if a.dismiss(v.match.menu); v.offline != nil && was.Room != nil {
			a.dismiss(v) // the match was ended before it began, and there is no room to show
		}
	}
}

func (v *visit) notice(n player.Notice) {
	a, entering := v.app, v.entering
	switch {
	case n.Code == lobby.NoRefusal:
		if !v.playing() { // the board shows notices itself
			a.tell(n.Text)
		}
	case v.view.Room != nil:
		if a.top() != v || !v.playing() {
			a.warn(sentence(n.Text))
		}
	case n.Code == lobby.WrongPassword && entering != nil:
		v.entering = nil
		a.askPassword(n.Text, lobby.MaxPassword, func(password string) { v.enter(password, entering) })
	case n.Code == lobby.RoomFull && entering != nil && !v.party.Watch && v.offline == nil:
		v.entering = nil
		a.dialog("The room is full", sentence(n.Text), a.option("Back", nil), a.option("Watch it", func() {
			v.party.Watch = true
			v.enter(v.password, entering)
		}))
	default:
		title := "Cannot enter the room"
		if v.entering = nil; entering == nil {
			title = "From the server"
		}
		if v.offline != nil {
			a.dismiss(v)
		}
		a.fail(title, errors.New(n.Text))
	}
}

func (v *visit) playing() bool { return v.view.Room != nil && v.view.Room.Phase == lobby.Playing }

func (v *visit) showsResults() bool {
	return v.view.Room != nil && v.view.Room.Phase == lobby.Results && !v.results.closed
}

func (v *visit) drawBoard(screen tcell.Screen, now time.Time) (again time.Time, drawn bool) {
	if !v.playing() || v.view.Match == nil {
		return again, false
	}
	return v.match.draw(screen, now), true
}

func (v *visit) draw(whole menu.Area, now time.Time) (again time.Time) {
	if again, drawn := v.drawBoard(whole.Canvas, now); drawn {
		return again
	}
	switch {
	case v.showsResults():
		return v.results.draw(whole, now)
	case v.playing() || v.offline != nil || v.entering != nil:
		whole.Centre(whole.H/2, whole.Theme.Dim, "One moment…")
		return again
	case v.view.Room != nil:
		return v.drawRoom(whole, now)
	}
	return v.rooms.draw(whole, now)
}

func (v *visit) key(ev *tcell.EventKey) {
	switch {
	case v.playing():
		v.match.key(ev)
	case v.chat.open:
		v.chat.key(ev)
	case v.showsResults():
		v.results.key(ev)
	case v.offline != nil || v.entering != nil:
		if ev.Key() == tcell.KeyEscape {
			v.app.dismiss(v)
		}
	case v.view.Room != nil:
		if v.roomKey(v.room, ev) {
			v.app.dialog("Leave the room?", "", v.app.option("Stay", nil), v.app.option("Leave", v.leave))
		}
	case v.app.listKey(v.rooms.list, ev):
		v.end()
	}
}

func (v *visit) typing() bool { return v.chat.open }

// leave goes back to the room list, or to the menu from a server of our own.
func (v *visit) leave() {
	if _, hosting := v.session.(Hosting); hosting || v.offline != nil {
		v.end()
	} else {
		v.session.Send(&player.Leave{})
	}
}

// end leaves the server, after a warning if others would lose their game by it.
func (v *visit) end() {
	if v.guests() > 0 {
		v.warnHost(func() { v.app.dismiss(v) })
	} else {
		v.app.dismiss(v)
	}
}

func (v *visit) close() {
	if v.offline != nil {
		v.offline.finish(v.app, false)
	}
	v.app.visit = nil
	v.app.hangUp(v.session)
}
