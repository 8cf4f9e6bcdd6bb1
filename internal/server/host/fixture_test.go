package host

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// A fixture is a host with clients that speak bare messages, from any address, on virtual time.
type fixture struct {
	*Host
	t       testing.TB
	now     time.Time
	clients []*client // by ConnID
	results []ledger.Result
	events  []Event
	history []matchlog.Update
}

// A client is one connection. In a match its snake goes straight on.
type client struct {
	fixture *fixture
	id      ConnID
	got     []netproto.Message
	closed  bool
	silent  bool // it sends no moves
	match   netproto.MatchID
	tick    game.Tick
	refusal lobby.Refusal // the latest
}

func newFixture(t testing.TB, o Options) *fixture {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	h, err := New(now, [32]byte{1}, o)
	require.NoError(t, err)
	return &fixture{Host: h, t: t, now: now}
}

func (r *fixture) dial(addr, key string) *client {
	c := &client{fixture: r, id: ConnID(len(r.clients))}
	r.clients = append(r.clients, c)
	r.Open(r.now, c.id, Caller{Addr: netip.MustParseAddr(addr), Key: key})
	return c
}

func (r *fixture) hello(addr, key, name, password string) *client {
	c := r.dial(addr, key)
	c.send(&netproto.Hello{Version: netproto.Version, Name: name, Password: password})
	return c
}

// player has a key of its own.
func (r *fixture) player(name string) *client { return r.hello("192.0.2.1", name, name, "") }

// send returns the code of the refusal that the message caused, if any.
func (c *client) send(m netproto.Message) lobby.Code { return c.sendBody(netproto.Append(nil, m)[2:]) }

func (c *client) sendBody(body []byte) lobby.Code {
	c.refusal = lobby.Refusal{}
	c.fixture.Receive(c.fixture.now, c.id, body)
	c.fixture.deliver()
	return c.refusal.Code
}

func (r *fixture) deliver() {
	r.Advance(r.now)
	effects := r.TakeEffects()
	for _, w := range effects.Writes {
		m, err := netproto.Parse(w.Data[2:])
		require.NoError(r.t, err)
		r.clients[w.Conn].take(m)
	}
	for _, id := range effects.Closes {
		r.clients[id].closed = true
	}
	r.events, r.history = append(r.events, effects.Events...), append(r.history, effects.History...)
	for _, o := range effects.Outcomes {
		r.results = append(r.results, o.Result)
	}
}

func (c *client) take(m netproto.Message) {
	c.got = append(c.got, m)
	switch m := m.(type) {
	case *netproto.Refused:
		c.refusal = m.Refusal
	case *netproto.Bye:
		c.refusal = m.Refusal
	case *netproto.Left:
		c.refusal = m.Refusal
	case *netproto.Frame:
		c.match, c.tick = m.Match, m.Tick
	}
}

func (r *fixture) run(d time.Duration) {
	for end := r.now.Add(d); r.now.Before(end); {
		for _, c := range r.clients {
			var m netproto.Message = &netproto.Moves{Match: c.match, Moves: tick.Moves{Through: c.tick + 2, Seen: c.tick}}
			if c.silent {
				m = &netproto.KeepAlive{}
			}
			r.Receive(r.now, c.id, netproto.Append(nil, m)[2:])
		}
		r.now = r.now.Add(50 * time.Millisecond)
		r.deliver()
	}
}

func (r *fixture) runUntil(what string, done func() bool) {
	r.t.Helper()
	for end := r.now.Add(10 * time.Minute); !done(); r.run(50 * time.Millisecond) {
		require.True(r.t, r.now.Before(end), "never saw %s", what)
	}
}

// play starts a match in a room that the first client owns, and returns once snakes move.
func (r *fixture) play(name string, settings lobby.Settings, clients ...*client) *game.State {
	r.t.Helper()
	for _, c := range clients {
		require.Zero(r.t, c.send(&netproto.Create{Room: name, OrJoin: true, Settings: settings}), c.refusal)
	}
	for _, c := range clients {
		c.send(&netproto.Ready{Ready: true})
	}
	room := r.directory.rooms[name]
	r.runUntil("the first move", func() bool { return room.Match != nil && room.Match.Begun() })
	return room.Match.State
}

func received[M netproto.Message](c *client) (found []M) {
	for _, m := range c.got {
		if m, ok := m.(M); ok {
			found = append(found, m)
		}
	}
	return found
}

// longRounds wrap, so that snakes that go straight on live for a while.
func longRounds(mode game.Mode) lobby.Settings {
	s := lobby.DefaultSettings(mode)
	s.Rules.Wrap = true
	return s
}
