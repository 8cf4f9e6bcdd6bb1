package host

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func roomWithBots(name string, fill int) *netproto.Create {
	settings := lobby.DefaultSettings(game.Classic)
	settings.Fill = fill
	return &netproto.Create{Room: name, Settings: settings}
}

func TestAPartyOf64BehindOneAddressMeetsNoLimit(t *testing.T) {
	r := newFixture(t, Options{Password: "sesame"})
	for i := range 64 {
		for _, typo := range []string{"", "Sesame", "seasame", "sesam"} {
			require.Equal(t, lobby.WrongServerPassword, r.hello("203.0.113.7", "", "p", typo).refusal.Code)
		}
		c := r.hello("203.0.113.7", "", "p", "sesame")
		for _, m := range []netproto.Message{&netproto.List{Follow: true}, &netproto.AskScores{}, roomWithBots(fmt.Sprint(i), 8)} {
			require.Zero(t, c.send(m), c.refusal)
		}
		for range 8 { // all the chat that a session may send at once
			require.Zero(t, c.send(&netproto.Say{Text: "hi"}), c.refusal)
		}
	}
	assert.Equal(t, 64, r.Census().Sessions)
}

func TestEachLimitHoldsForAnAddressAndInAll(t *testing.T) {
	// Each try comes from a new session, and returns the code of its refusal.
	type try func(r *fixture, addr string) lobby.Code
	enter := func(r *fixture, addr string) *client { return r.hello(addr, "", "p", "sesame") }
	room := func(fill int) try {
		return func(r *fixture, addr string) lobby.Code {
			return enter(r, addr).send(roomWithBots(fmt.Sprint(len(r.clients)), fill))
		}
	}
	wrong := func(code, expected lobby.Code) lobby.Code { return map[bool]lobby.Code{false: code}[code == expected] }
	for name, c := range map[string]struct {
		limits   access.Limits
		own, all int
		try      try
	}{
		"players": {access.Limits{PlayersPerAddress: 3, Players: 10}, 3, 10, func(r *fixture, addr string) lobby.Code { return enter(r, addr).refusal.Code }},
		"rooms":   {access.Limits{RoomsPerAddress: 3, Rooms: 11}, 3, 10, room(0)},
		"bots":    {access.Limits{BotsPerAddress: 12, Bots: 40}, 3, 10, room(4)},
		"chat": {access.Limits{ChatPerAddress: 1, Chat: 4}, 10, 40, func(r *fixture, addr string) lobby.Code {
			c := enter(r, addr)
			c.send(roomWithBots(fmt.Sprint(len(r.clients)), 0))
			return c.send(&netproto.Say{Text: "hi"})
		}},
		"server passwords": {access.Limits{PasswordTriesPerAddress: 1, PasswordTries: 4}, 10, 40, func(r *fixture, addr string) lobby.Code {
			return wrong(r.hello(addr, "", "p", "guess").refusal.Code, lobby.WrongServerPassword)
		}},
		"room passwords": {access.Limits{PasswordTriesPerAddress: 1, PasswordTries: 4}, 10, 40, func(r *fixture, addr string) lobby.Code {
			c := enter(r, addr)
			if c.closed {
				return c.refusal.Code
			}
			return wrong(c.send(&netproto.Join{Room: "vault", Password: "guess"}), lobby.WrongPassword)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t, Options{Password: "sesame", Limits: c.limits})
			if name != "players" {
				vault := roomWithBots("vault", 0)
				vault.Password = "secret"
				require.Zero(t, enter(r, "198.51.100.1").send(vault))
			}
			passes := func(addr func(int) string) (n int) {
				for n < 100 && c.try(r, addr(n)) == lobby.NoRefusal {
					n++
				}
				return n
			}
			assert.Equal(t, c.own, passes(func(i int) string { return fmt.Sprintf("2001:db8::%x", i) }), "one /64")
			assert.Zero(t, c.try(r, "2001:db8:0:1::1"), "the next /64")
			assert.Equal(t, c.all-c.own-1, passes(func(int) string { return "127.0.0.1" }), "loopback has all that is left")
		})
	}
}

func TestGuessersLockOutOnlyThemselves(t *testing.T) {
	r := newFixture(t, Options{Password: "sesame", Limits: access.Limits{PasswordTries: 1}})
	for range 20 {
		r.hello("203.0.113.7", "", "p", "guess")
	}
	assert.Equal(t, lobby.TooFast, r.hello("203.0.113.7", "", "p", "sesame").refusal.Code, "a right guess looks like the rest")
	assert.False(t, r.hello("203.0.113.8", "", "p", "sesame").closed)
	r.run(time.Minute + time.Second)
	assert.False(t, r.hello("203.0.113.7", "", "p", "sesame").closed)
}

func TestAFloodOfCommandsDoesNotBlockQuietClients(t *testing.T) {
	r := newFixture(t, Options{Limits: access.Limits{Commands: 5, CommandsPerAddress: 3}})
	refusedAt := func(c *client) (n int) {
		for n < 1000 && c.send(&netproto.Leave{}) != lobby.TooFast {
			n++
		}
		return n
	}
	assert.Equal(t, 30, refusedAt(r.hello("203.0.113.7", "", "p", "")))
	assert.Equal(t, 20, refusedAt(r.hello("127.0.0.1", "", "p", "")))
	assert.Zero(t, r.player("ada").send(roomWithBots("den", 0)))
}

func TestBotsCannotBeAddedPastTheLimit(t *testing.T) {
	r := newFixture(t, Options{Limits: access.Limits{BotsPerAddress: 2}})
	ada := r.player("ada")
	ada.send(roomWithBots("den", 0))
	assert.Equal(t, lobby.ServerFull, ada.send(&netproto.Configure{Settings: roomWithBots("", 8).Settings}))
	for _, want := range []lobby.Code{lobby.NoRefusal, lobby.NoRefusal, lobby.ServerFull} {
		assert.Equal(t, want, ada.send(&netproto.AddBot{Level: bots.Easy}))
	}
}

func TestAddressesThatHaveGoneAreForgotten(t *testing.T) {
	r := newFixture(t, Options{})
	for i := range 2000 {
		c := r.hello(netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)}).String(), "", "p", "")
		c.send(roomWithBots("den", 0))
		c.send(&netproto.Goodbye{})
	}
	assert.Less(t, r.limiter.Addresses(), 100)
	assert.Equal(t, Census{}, r.Census())
	assert.Empty(t, r.conns)
}
