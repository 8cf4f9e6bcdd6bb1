package host

import (
	"errors"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/host/timers"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// seatHeld is how long a session in a room outlives its connection.
	seatHeld = 60 * time.Second
	// sessionHeld is the same outside a room, where there is little to come back to.
	sessionHeld = 15 * time.Second
)

// A session is one client, across all its connections and addresses. It is a [match.Client].
type session struct {
	host     *Host
	id       netproto.SessionID
	number   SessionNumber
	key      netproto.Key
	token    netproto.Token
	caller   Caller
	name     string
	colour   uint8
	features netproto.Features
	quota    access.Quota

	main, second *conn     // either may be nil
	dropped      time.Time // when main became nil
	heard        time.Time // by any path
	sender       *sender.Sender
	address      address
	timer        timers.Timer
	ended        bool

	handled uint32        // how many commands have come
	held    *heldCommands // nil unless they wait for a lookup or a transfer

	room    *hostedRoom
	member  room.Member
	maps    []*game.Map // the latest sent, oldest first
	lastMap netproto.MapID

	follower follower
}

func sessionOf(m *room.Member) *session { return m.Client.(*session) }

// attach gives the session a connection in place of the one that it had.
func (s *session) attach(now time.Time, c *conn, second bool) {
	c.session, s.heard = s, now
	c.send(now, s.welcome())
	if second {
		s.second.close()
		s.second = c
	} else {
		s.main.close()
		s.main, s.maps = c, nil
		s.sendPermissions(now, netproto.Permissions{})
		s.host.directory.resend(now, s)
		s.inRoom(now, func() { s.leaveIfUnable(now) })
		s.inRoom(now, func() { s.room.Reconnect(now, &s.member) })
	}
	s.advance(now)
}

// detach is called when a connection is lost. The seat is held.
func (s *session) detach(now time.Time, c *conn) {
	if c == s.second {
		s.second = nil
	} else {
		s.main, s.dropped = nil, now
		s.log("dropped", "")
		s.inRoom(now, func() { s.room.Lobby.SetAway(now, s.member.ID, true) })
	}
	s.advance(now)
}

// end frees the session's seats and closes its connections. A reason with a code is sent to the client.
func (s *session) end(now time.Time, why lobby.Refusal) {
	if s.ended {
		return
	}
	s.ended = true
	if why.Code != lobby.NoRefusal {
		s.Send(now, &netproto.Bye{Refusal: why})
	}
	s.log("disconnected", why.Text)
	s.main.close()
	s.second.close()
	s.main, s.second, s.held = nil, nil, nil
	h := s.host
	h.recent.AddVisit(s.visit(now))
	delete(h.sessions, s.id)
	delete(h.tokens, s.token)
	s.quota.Address.Sessions--
	h.timers.Stop(&s.timer)
	h.directory.follow(now, s, false)
	s.inRoom(now, func() { s.room.Remove(now, &s.member, why) })
}

// receive takes a message from a connection. It is nil if its kind is unknown.
func (s *session) receive(now time.Time, c *conn, m netproto.Message) {
	s.heard = now
	if err := s.quota.TakeMessage(now); err != nil {
		c.fail(now, err)
		return
	}
	switch m := m.(type) {
	case nil, *netproto.KeepAlive:
	case *netproto.Tunnel:
		s.receiveDatagram(now, nil, m.Datagram)
	case *netproto.Standby:
		s.follower.standby = m
	case *netproto.Hello:
		c.send(now, &netproto.Refused{Refusal: refuse(lobby.OutOfOrder, "this connection has said hello already")})
	default:
		if netproto.IsCommand(m) {
			s.receiveCommand(now, c, m)
		} else {
			s.receiveItem(now, m)
		}
	}
	s.advance(now)
}

// advance checks the timeouts, sends what is due, and sets the session's timer. It is called
// after everything that happens to the session.
func (s *session) advance(now time.Time) {
	for _, c := range [...]*conn{s.second, s.main} {
		if c.silent(now) {
			c.fail(now, nil)
			return
		}
	}
	var expiry time.Time
	if s.main == nil {
		expiry = s.dropped.Add(sessionHeld)
		if s.room != nil {
			expiry = s.dropped.Add(seatHeld)
		}
		if !now.Before(expiry) {
			s.end(now, lobby.Refusal{Text: "timed out"})
		}
	}
	if !s.ended {
		s.flush(now)
		s.host.timers.Set(&s.timer, deadline.Earliest(expiry, s.sender.Wake(), s.main.keepAlive(now), s.second.keepAlive(now)))
	}
}

// inRoom calls f through hostedRoom.do, if the session is in a room.
func (s *session) inRoom(now time.Time, f func()) {
	if s.room != nil {
		s.room.do(now, f)
	}
}

func (s *session) Send(now time.Time, m netproto.Message) { s.main.send(now, m) }

// Post leaves the sending to the session's timer, since advance could end the session while
// the room is looping over its members.
func (s *session) Post(now time.Time, policy netproto.Policy, m netproto.Message) {
	s.sender.Send(now, policy, m)
	s.host.timers.Set(&s.timer, now)
}

func (s *session) SendMap(now time.Time, m *game.Map) netproto.MapID {
	if i := slices.Index(s.maps, m); i >= 0 {
		return s.lastMap - netproto.MapID(len(s.maps)-1-i)
	}
	s.lastMap++
	s.maps = append(s.maps[max(0, len(s.maps)+1-netproto.KeptMaps):], m)
	s.Send(now, &netproto.MapData{ID: s.lastMap, Map: m})
	return s.lastMap
}

func (s *session) Link() match.Link {
	return match.Link{Sender: s.sender, Connected: s.main != nil, Dual: s.second != nil, Features: s.features, Heard: s.heard}
}

// sendRefusal tells the client why a command failed, if it did.
func (s *session) sendRefusal(now time.Time, err error) {
	if why, refused := errors.AsType[lobby.Refusal](err); refused {
		s.Send(now, &netproto.Refused{Refusal: why})
	}
}

func (s *session) log(what, detail string) {
	s.host.log(Event{What: what, Room: s.roomName(), Player: s.name, Addr: s.caller.Addr, Detail: detail})
}

func (s *session) roomName() string {
	if s.room == nil {
		return ""
	}
	return s.room.Summary.Name
}
