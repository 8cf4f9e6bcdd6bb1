package host

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func (r *fixture) guest(outside bool, password string) *client {
	c := &client{fixture: r, id: ConnID(len(r.clients))}
	r.clients = append(r.clients, c)
	r.Open(r.now, c.id, Caller{Addr: netip.MustParseAddr("192.0.2.9"), Outside: outside})
	c.send(&netproto.Hello{Version: netproto.Version, Name: "guest", Password: password})
	return c
}

func TestFromOutsideOnlyTheLatestInviteGetsIn(t *testing.T) {
	const outside, onLAN = true, false
	r, first, second := newFixture(t, Options{PlayerHosted: true}), invite.Secret{1}, invite.Secret{2}
	assert.Equal(t, lobby.NotInvited, r.guest(outside, "").refusal.Code, "before there is an invite")
	r.SetInvite(first)
	early := r.guest(outside, first.Password())
	r.SetInvite(second)

	assert.False(t, early.closed)
	assert.False(t, r.guest(outside, second.Password()).closed)
	assert.False(t, r.guest(onLAN, "").closed)
	for _, c := range []*client{r.guest(outside, ""), r.guest(outside, "guess"), r.guest(outside, first.Password()), r.guest(onLAN, first.Password())} {
		assert.True(t, c.closed)
		assert.Equal(t, lobby.NotInvited, c.refusal.Code)
		assert.Empty(t, received[*netproto.Welcome](c))
	}
}

func TestAnInvitesSecretsOpenAServerAndARoom(t *testing.T) {
	r := newFixture(t, Options{Password: "sesame"})
	require.Zero(t, r.guest(false, "sesame").send(&netproto.Create{Room: "den", Password: "hush", Settings: lobby.DefaultSettings(game.Classic)}))
	assert.Equal(t, lobby.WrongServerPassword, r.guest(false, invite.SecretFor("hush").Password()).refusal.Code)
	c := r.guest(false, invite.SecretFor("sesame").Password())
	assert.Equal(t, lobby.WrongPassword, c.send(&netproto.Join{Room: "den", Password: invite.SecretFor("sesame").Password()}))
	assert.Zero(t, c.send(&netproto.Join{Room: "den", Password: invite.SecretFor("hush").Password()}))
	assert.Equal(t, 2, r.Rooms()[0].People)
}

func TestQuickPlayLeadsToTheHostsRoom(t *testing.T) {
	r := newFixture(t, Options{PlayerHosted: true})
	for _, room := range []string{"ada", "bob", "bob"} {
		require.Zero(t, r.player(room).send(&netproto.Create{Room: room, OrJoin: true, Settings: lobby.DefaultSettings(game.Classic)}))
	}
	cy := r.player("cy")
	require.Zero(t, cy.send(&netproto.Join{}))
	assert.Equal(t, "ada", received[*netproto.Room](cy)[0].Name)
}
