package host

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host/rating"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/host/transfer"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// BeginTransfer freezes a room and returns it written down for [Host.RestoreRoom], or nil if
// it cannot go now. [Host.FinishTransfer] must follow.
func (h *Host) BeginTransfer(now time.Time, name string) (data []byte, players int) {
	r := h.directory.find(name)
	if r == nil || r.departing || r.arrival != nil {
		return nil, 0
	}
	r.SendLobby(now)
	if r.Match != nil {
		r.Match.Flush(now)
	}
	r.SuspendMatch()
	r.departing = true
	for _, s := range r.sessions() {
		s.held = &heldCommands{handled: s.handled}
	}
	return r.encode(now, r.scorer.Tally), len(r.Members)
}

// encode writes the room down, and changes nothing.
func (r *hostedRoom) encode(now time.Time, tally rating.Tally) []byte {
	return transfer.Encode(now, r.Room, r.host.options.Rules, r.kind, tally, func(m *room.Member) transfer.Player {
		s := sessionOf(m)
		return transfer.Player{Token: s.token[:], Name: s.name, Key: []byte(s.caller.Key), Addr: s.caller.Addr, Handled: s.handled}
	})
}

// FinishTransfer sends a room's players to the server that took it. With none, the room goes on here.
func (h *Host) FinishTransfer(now time.Time, name string, to *netproto.Server) {
	r := h.directory.find(name)
	if r == nil {
		return
	}
	if to == nil {
		sessions := r.sessions()
		r.do(now, func() { r.departing = false })
		for _, s := range sessions {
			s.releaseHeld(now)
		}
		return
	}
	r.log("room moved", to.Address)
	for _, s := range r.dissolve(now) {
		if s.canRedirect() {
			s.redirect(now, &netproto.Redirect{Servers: []netproto.Server{*to}, Moved: true})
		} else {
			s.end(now, refuse(lobby.ShuttingDown, "this server is shutting down, and the room %s has moved to %s, where this client cannot follow it", name, to.Address))
		}
	}
}

func (s *session) canRedirect() bool { return s.features&netproto.Redirecting != 0 }

// redirect ends a session that is in no room, and sends its client elsewhere. The client
// sends its held commands again there.
func (s *session) redirect(now time.Time, m *netproto.Redirect) {
	m.Handled = s.handled
	if s.held != nil {
		m.Handled = s.held.handled
	}
	s.Send(now, m)
	s.end(now, lobby.Refusal{Text: "sent to " + m.Servers[0].Address})
}

// RestoreRoom takes a room that another server has written down, or says why not.
func (h *Host) RestoreRoom(now time.Time, from string, data []byte) error {
	saved, err := transfer.Decode(now, data, h.options.Rules, h.options.Maps)
	if err != nil {
		return err
	}
	return h.restoreSaved(now, from, saved)
}

func (h *Host) restoreSaved(now time.Time, from string, saved *transfer.Saved) error {
	d, name := &h.directory, saved.Lobby.Name()
	if r := d.find(name); r != nil && r.unconfirmed() {
		r.discard(now)
	}
	switch {
	case h.fleet.leaving || h.drain != nil:
		return errors.New("it is shutting down too")
	case d.find(name) != nil:
		return fmt.Errorf("it has a room called %s already", name)
	case len(d.rooms) >= h.limiter.Rooms || len(h.sessions)+len(saved.Players) > h.limiter.Players:
		return errors.New("it is full")
	case slices.ContainsFunc(saved.Players, func(p transfer.Player) bool { return h.tokens[netproto.Token(p.Token)] != nil }):
		return errors.New("it has one of those seats already")
	}
	if h.options.template(saved.Kind) == nil {
		saved.Kind = ""
	}
	r := d.add(now, saved.Lobby, saved.Kind)
	// An open room takes this server's settings for its kind once it is empty.
	r.from, r.stale, r.scorer.Tally = from, r.kind != "", saved.Tally
	r.do(now, func() { r.restore(now, saved) })
	return nil
}

// restore gives the room its sessions, whose seats are held until their clients reconnect.
func (r *hostedRoom) restore(now time.Time, saved *transfer.Saved) {
	var members []*room.Member
	for i, p := range saved.Players {
		hello := &netproto.Hello{Name: text.Name(p.Name), Colour: p.Colour, Features: p.Features}
		s := r.host.newSession(now, Caller{Addr: p.Addr, Key: string(p.Key)}, hello, netproto.Token(p.Token))
		s.room, s.handled, s.dropped = r, p.Handled, now
		r.host.timers.Set(&s.timer, now.Add(seatHeld))
		if saved.Members[i].ID == saved.Owner {
			r.chargeTo(s)
		}
		members = append(members, &s.member)
	}
	r.arrival = saved.Restore(now, r.Room, members)
	for _, s := range r.sessions() {
		if !s.canRedirect() {
			s.end(now, lobby.Refusal{Text: "cannot follow"})
		}
	}
}

// pollArrival ends a restored room's wait for its players, if it is time.
func (r *hostedRoom) pollArrival(now time.Time) {
	if len(r.Members) == 0 {
		r.arrival = nil
		r.Clear()
		return
	}
	wasConfirmed := r.arrival.Confirmed
	over, wake := r.arrival.Poll(now)
	if r.arrival.Confirmed != wasConfirmed {
		r.host.directory.changed(now)
	}
	r.host.timers.Set(&r.timer, wake)
	if over {
		r.log("room arrived", r.arrival.Resume(now))
		r.arrival = nil
	}
}

// unconfirmed reports whether the room came from another server and no player has followed it yet.
func (r *hostedRoom) unconfirmed() bool {
	return r.from != "" && r.arrival != nil && !r.arrival.Confirmed
}

// discard drops an unconfirmed room and its sessions.
func (r *hostedRoom) discard(now time.Time) {
	for _, s := range r.dissolve(now) {
		s.end(now, lobby.Refusal{Text: "never arrived"})
	}
}
