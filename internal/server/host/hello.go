package host

import (
	"crypto/subtle"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const features = netproto.Mirroring | netproto.Redirecting | netproto.Redirected

// greet gives a connection to the session that its hello asks for.
func (h *Host) greet(now time.Time, c *conn, hello *netproto.Hello) error {
	if hello.Version != netproto.Version {
		return refuse(lobby.WrongVersion, "the server speaks protocol version %d and this client %d; update the older one",
			netproto.Version, hello.Version)
	}
	if err := h.barred(now, c.caller, false); err != nil {
		return err
	}
	if h.fleet.sendOn(now, c, hello) {
		return nil
	}
	s := h.tokens[hello.Token]
	switch {
	case hello.Purpose == netproto.NewSession || s == nil && hello.Purpose == netproto.Restart:
		if err := h.admit(now, c.caller, hello); err != nil {
			return err
		}
		s = h.newSession(now, c.caller, hello)
	case s == nil:
		return refuse(lobby.SessionGone, "the server no longer holds your seat: it restarted, or you were away for over %v", seatHeld)
	case !s.commands.AllowN(now, resumeCost):
		return refuse(lobby.TooFast, "this client reconnects too often")
	case hello.Purpose == netproto.Restart:
		s.main.send(now, &netproto.Bye{Refusal: refuse(lobby.Replaced, "another client has taken over your seat")})
		s.restart(now, hello)
	}
	h.agenda.cancel(&c.helloAlarm)
	s.attach(now, c, hello.Purpose == netproto.AddConnection)
	h.fleet.introduce(now, s)
	return nil
}

// admit says why a new session cannot begin.
func (h *Host) admit(now time.Time, caller Caller, hello *netproto.Hello) error {
	switch own, limits := h.shares.of(now, caller.Addr), &h.options.Limits; {
	case h.winding != nil:
		return h.winding.why
	case len(h.sessions) >= limits.Players:
		return refuse(lobby.ServerFull, "the server is full, with %d players; try again later", len(h.sessions))
	case !own.local && own.sessions >= limits.PlayersPerAddress:
		return refuse(lobby.ServerFull, "your address has its limit of %d players on this server", limits.PlayersPerAddress)
	case h.options.Password == "":
		return nil
	}
	return h.tryPassword(now, caller, hello.Password, func() error {
		switch {
		case hello.Password == "":
			return refuse(lobby.WrongServerPassword, "this server needs a password")
		case subtle.ConstantTimeCompare([]byte(hello.Password), []byte(h.options.Password)) != 1:
			return refuse(lobby.WrongServerPassword, "wrong password for this server")
		}
		return nil
	})
}

func (h *Host) newSession(now time.Time, caller Caller, hello *netproto.Hello) *session {
	s := &session{
		host: h, caller: caller, name: hello.Name, colour: hello.Colour,
		messages: rate.NewLimiter(messageRate, messageBurst), commands: rate.NewLimiter(commandRate, commandBurst),
		emotes: rate.NewLimiter(emoteRate, emoteBurst),
	}
	h.lastSession++
	s.number, s.share = h.lastSession, h.shares.of(now, caller.Addr)
	s.share.sessions++
	s.alarm.ring = s.settle
	h.secret(s.token[:])
	h.tokens[s.token] = s
	s.restart(now, hello)
	s.log("connected", "")
	return s
}

// restart begins the session's datagrams afresh, for a client that knows nothing of them.
func (s *session) restart(now time.Time, hello *netproto.Hello) {
	h := s.host
	delete(h.sessions, s.id)
	for s.id = 0; s.id == 0 || h.sessions[s.id] != nil; {
		s.id = netproto.SessionID(h.random.Uint64())
	}
	h.sessions[s.id] = s
	h.secret(s.key[:])
	s.features, s.address = hello.Features&features, address{}
	s.sender = sender.New(netproto.NewLink(now, netproto.ServerSide, s.id, s.key), h.options.Without)
	s.second.close()
	s.second = nil
	if s.room != nil && s.room.match != nil {
		s.room.match.addViewer(now, s)
	}
}

func (h *Host) secret(into []byte) {
	_, _ = h.random.Read(into) // it cannot fail
}

func (s *session) welcome() *netproto.Welcome {
	o := &s.host.options
	w := &netproto.Welcome{
		Version: netproto.Version, Features: s.features, Session: s.id, Key: s.key, Token: s.token,
		Handled: s.handled, InRoom: s.room != nil, ServerName: o.Name, Greeting: o.Greeting, Defaults: o.Defaults,
	}
	for _, m := range o.Maps {
		w.Maps = append(w.Maps, m.Name())
	}
	return w
}
