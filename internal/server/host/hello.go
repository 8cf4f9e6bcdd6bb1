package host

import (
	"time"

	"github.com/snakewire/snakewire/internal/format/text"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// receiveHello gives a connection to the session that its hello asks for.
func (h *Host) receiveHello(now time.Time, c *conn, hello *netproto.Hello) error {
	if hello.Version != netproto.Version {
		return refuse(lobby.WrongVersion, "the server speaks protocol version %d and this client %d; update the older one",
			netproto.Version, hello.Version)
	}
	if err := h.bans.AllowConnect(now, c.caller.player(), c.caller.Addr); err != nil {
		return err
	}
	if err := h.checkListed(c.caller.player()); err != nil {
		return err
	}
	if err := h.standsBy(c.caller); err != nil {
		return err
	}
	redirect := h.redirectFor(hello)
	if redirect != nil {
		c.send(now, redirect)
		c.close()
		return nil
	}
	s := h.tokens[hello.Token]
	switch {
	case hello.Purpose == netproto.NewSession || s == nil && hello.Purpose == netproto.Restart:
		if err := h.admit(now, c.caller, hello.Password); err != nil {
			return err
		}
		var token netproto.Token
		h.fillSecret(token[:])
		s = h.newSession(now, c.caller, hello, token)
	case s == nil:
		return refuse(lobby.SessionGone, "the server no longer holds your seat: it restarted, or you were away for over %s", text.Duration(seatHeld))
	default:
		if err := s.quota.TakeResume(now); err != nil {
			return err
		}
		if hello.Purpose == netproto.Restart {
			s.Send(now, &netproto.Bye{Refusal: refuse(lobby.Replaced, "another client has taken over your seat")})
			s.restart(now, hello)
		}
	}
	h.timers.Stop(&c.helloTimer)
	s.attach(now, c, hello.Purpose == netproto.AddConnection)
	s.sendFallbacks(now)
	return nil
}

// admit says why a new session cannot begin.
func (h *Host) admit(now time.Time, caller Caller, password string) error {
	if h.drain != nil {
		return h.drain.why
	}
	if err := h.limiter.AllowSession(now, caller.Addr, len(h.sessions)); err != nil {
		return err
	}
	if h.options.Password == "" {
		return h.checkInvite(caller, password)
	}
	return h.tryPassword(now, caller.Addr, "server", password, func() error {
		switch {
		case password == "":
			return refuse(lobby.WrongServerPassword, "this server needs a password")
		case !invite.Opens(h.options.Password, password):
			return refuse(lobby.WrongServerPassword, "wrong password for this server")
		}
		return nil
	})
}

func (h *Host) newSession(now time.Time, caller Caller, hello *netproto.Hello, token netproto.Token) *session {
	h.lastSession++
	s := &session{
		host: h, number: h.lastSession, token: token, caller: caller, name: hello.Name, colour: hello.Colour,
		quota: h.limiter.NewQuota(now, caller.Addr),
	}
	s.quota.Address.Sessions++
	s.timer.Fire, s.member.Client = s.advance, s
	h.tokens[token] = s
	s.restart(now, hello)
	s.log("connected", "")
	return s
}

// restart gives the session a new ID, key and sender, for a client that has none of them.
func (s *session) restart(now time.Time, hello *netproto.Hello) {
	h := s.host
	delete(h.sessions, s.id)
	s.id = 0
	for s.id == 0 || h.sessions[s.id] != nil {
		s.id = netproto.SessionID(h.random.Uint64())
	}
	h.sessions[s.id] = s
	h.fillSecret(s.key[:])
	s.features, s.address = hello.Features&h.features(), address{}
	s.sender = sender.New(netproto.NewLink(now, netproto.ServerSide, s.id, s.key), h.options.Without)
	s.second.close()
	s.second = nil
	if s.room != nil && s.room.Match != nil {
		s.room.Match.Add(now, &s.member)
	}
}

func (h *Host) fillSecret(into []byte) {
	_, _ = h.random.Read(into) // it cannot fail
}

func (s *session) welcome() *netproto.Welcome {
	o := &s.host.options
	w := &netproto.Welcome{
		Version: netproto.Version, Features: s.features, Session: s.id, Key: s.key, Token: s.token,
		Handled: s.handled, InRoom: s.room != nil, ServerName: o.Name, Greeting: o.Greeting, Defaults: s.defaults(),
	}
	for _, m := range o.Maps {
		w.Maps = append(w.Maps, m.Name())
	}
	return w
}
