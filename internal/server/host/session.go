package host

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/game"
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

	// A session's rates, a second and at once. Messages and datagrams share one, which is
	// twice what the shortest tick takes on the worst link. Commands allow a held key.
	messageRate, messageBurst = 1000, 2000
	commandRate, commandBurst = 30, 100
	emoteRate, emoteBurst     = 1, 4
	chatRate, chatBurst       = 1, 8
	// resumeCost is in commands, since a resume makes the server send everything again.
	resumeCost = 10
	// bulkCost is what asking for the room list or the leaderboard counts as, in commands.
	bulkCost = 4
)

// A session is one client, across all its connections and addresses.
type session struct {
	host     *Host
	id       netproto.SessionID
	number   SessionNumber
	share    *share // of the address that it began from
	key      netproto.Key
	token    netproto.Token
	caller   Caller
	name     string
	colour   uint8
	features netproto.Features

	main, second *conn     // either may be nil
	dropped      time.Time // when main became nil
	heard        time.Time // by any path
	sender       *sender.Sender
	address      address
	alarm        alarm
	ended        bool

	messages, commands, emotes *rate.Limiter
	chat                       *rate.Limiter // nil until the first line
	handled                    uint32        // commands

	room    *room
	member  lobby.MemberID
	viewer  viewer
	maps    []*game.Map // the latest sent, oldest first
	lastMap netproto.MapID
}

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
		s.host.directory.remind(now, s)
		s.inRoom(now, func(r *room) { r.welcomeBack(now, s) })
	}
	s.settle(now)
}

// detach follows the loss of a connection. The seat is held.
func (s *session) detach(now time.Time, c *conn) {
	if c == s.second {
		s.second = nil
	} else {
		s.main, s.dropped = nil, now
		s.log("dropped", "")
		s.inRoom(now, func(r *room) { r.lobby.SetAway(now, s.member, true) })
	}
	s.settle(now)
}

// end frees the session's seats and closes its connections. A reason is told to the client.
func (s *session) end(now time.Time, why lobby.Refusal) {
	if s.ended {
		return
	}
	if s.ended = true; why.Code != lobby.NoRefusal {
		s.main.send(now, &netproto.Bye{Refusal: why})
	}
	s.log("disconnected", why.Text)
	s.main.close()
	s.second.close()
	s.main, s.second = nil, nil
	h := s.host
	delete(h.sessions, s.id)
	delete(h.tokens, s.token)
	s.share.sessions--
	h.agenda.cancel(&s.alarm)
	h.directory.follow(now, s, false)
	s.inRoom(now, func(r *room) { r.release(now, s, why) })
}

// receive takes a message from a connection. It is nil if its kind is unknown.
func (s *session) receive(now time.Time, c *conn, m netproto.Message) {
	s.heard = now
	if !s.messages.AllowN(now, 1) {
		c.fail(now, refuse(lobby.TooFast, "more than %d messages came in a second", messageRate))
		return
	}
	switch m := m.(type) {
	case nil, *netproto.KeepAlive:
	case *netproto.Tunnel:
		s.receiveDatagram(now, nil, m.Datagram)
	case *netproto.Hello:
		c.send(now, &netproto.Refused{Refusal: refuse(lobby.OutOfOrder, "this connection has said hello already")})
	default:
		if netproto.IsCommand(m) {
			s.receiveCommand(now, c, m)
		} else {
			s.receiveItem(now, m)
		}
	}
	s.settle(now)
}

// settle sends what is due, and sets the session's alarm. It follows all that happens to it.
func (s *session) settle(now time.Time) {
	for _, c := range [...]*conn{s.second, s.main} {
		if c.silent(now) {
			c.fail(now, nil)
			return
		}
	}
	var wake time.Time
	if s.main == nil {
		if wake = s.dropped.Add(sessionHeld); s.room != nil {
			wake = s.dropped.Add(seatHeld)
		}
		if !now.Before(wake) {
			s.end(now, lobby.Refusal{Text: "timed out"})
		}
	}
	if s.ended {
		return
	}
	s.flush(now)
	wake = deadline.Earliest(wake, s.sender.Wake())
	wake = deadline.Earliest(wake, s.main.keepAlive(now), s.second.keepAlive(now))
	s.host.agenda.set(&s.alarm, wake)
}

// inRoom does something in the session's room, if it has one, and lets the room follow it up.
func (s *session) inRoom(now time.Time, do func(*room)) {
	if s.room != nil {
		s.room.act(now, do)
	}
}

// mapID sends a map unless the client has it.
func (s *session) mapID(now time.Time, m *game.Map) netproto.MapID {
	if i := slices.Index(s.maps, m); i >= 0 {
		return s.lastMap - netproto.MapID(len(s.maps)-1-i)
	}
	s.lastMap++
	s.maps = append(s.maps[max(0, len(s.maps)+1-netproto.KeptMaps):], m)
	s.main.send(now, &netproto.MapData{ID: s.lastMap, Map: m})
	return s.lastMap
}

func (s *session) notify(now time.Time, text string) { s.main.send(now, &netproto.Notice{Text: text}) }

func (s *session) log(what, detail string) {
	e := Event{What: what, Player: s.name, Addr: s.caller.Addr, Detail: detail}
	if s.room != nil {
		e.Room = s.room.lobby.Name()
	}
	s.host.log(e)
}
