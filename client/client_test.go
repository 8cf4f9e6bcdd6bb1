package client_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/client"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// address is the examples' server.
var address string

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "snakewire")
	must(err)
	defer func() { _ = os.RemoveAll(home) }()
	for _, name := range []string{"XDG_DATA_HOME", "XDG_STATE_HOME"} {
		must(os.Setenv(name, home))
	}
	s := start("127.0.0.1:0", "")
	defer s.Close("the tests are over")
	address = s.Addr().String()
	m.Run()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// start starts a server whose ticks are fast, and whose time limit makes an arena match short.
func start(listen, password string) *server.Server {
	certificate, err := trust.Ephemeral()
	must(err)
	quick := lobby.DefaultSettings(game.Classic)
	quick.Period, quick.Rules.TimeLimit = tick.MinPeriod, 5
	s, err := server.Start(server.Options{
		Listen: listen, Certificate: certificate, Host: host.Options{Maps: assets.Maps(), Defaults: quick, Password: password},
	})
	must(err)
	return s
}

func serve(t *testing.T, password string) *server.Server {
	t.Parallel()
	s := start("127.0.0.1:0", password)
	t.Cleanup(func() { s.Close("the test is over") })
	return s
}

// bounded only ends a test that has already failed.
func bounded(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 45*time.Second)
	t.Cleanup(cancel)
	return ctx
}

// dial goes by an invite, since a port that is used again would be a known server with another key.
func dial(t *testing.T, s *server.Server, o client.Options) *client.Client {
	c, err := client.Dial(bounded(t), inviteTo(s).Word(), o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.Close()) })
	return c
}

func inviteTo(s *server.Server) invite.Invite {
	return invite.Invite{Addresses: []string{s.Addr().String()}, Key: invite.KeyOf(s.Fingerprint())}
}

func enter(t *testing.T, s *server.Server, name string, o client.JoinOptions) *client.Client {
	c := dial(t, s, client.Options{Name: name})
	require.NoError(t, c.Join(bounded(t), o))
	return c
}

func codeOf(t *testing.T, err error) lobby.Code {
	var refusal lobby.Refusal
	require.ErrorAs(t, err, &refusal)
	return refusal.Code
}

func TestAClientGoesFromRoomToRoomAndIsToldOfRefusals(t *testing.T) {
	s, ctx := serve(t, ""), bounded(t)
	ada, bob := enter(t, s, "ada", client.JoinOptions{Room: "den", Password: "hush"}), dial(t, s, client.Options{Name: "bob"})

	bob.Say("nobody hears this, and its refusal is not the next command's")
	assert.Equal(t, lobby.WrongPassword, codeOf(t, bob.Join(ctx, client.JoinOptions{Room: "den"})))
	require.NoError(t, bob.Join(ctx, client.JoinOptions{Room: " DEN ", Password: "hush"}))
	bob.Say("hello")
	v, err := ada.Wait(ctx, func(v client.View) bool { return len(v.Chat) > 0 })
	require.NoError(t, err)
	assert.Equal(t, "bob: hello", v.Chat[0].Name+": "+v.Chat[0].Text)
	_, err = bob.Rooms(ctx)
	assert.Equal(t, lobby.OutOfOrder, codeOf(t, err))

	require.NoError(t, bob.Join(ctx, client.JoinOptions{Room: "attic", Watch: true}))
	assert.Equal(t, "attic", bob.Look().Room.Name)
	assert.Equal(t, game.NoSeat, bob.Look().Seat)
	require.NoError(t, bob.Leave(ctx))
	rooms, err := bob.Rooms(ctx)
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(rooms, func(r lobby.Summary) bool { return r.Name == "den" && r.Locked }))
	assert.ErrorContains(t, bob.Play(ctx, nil, client.PlayOptions{}), "not in a room")

	require.NoError(t, bob.Close())
	assert.ErrorIs(t, bob.Join(ctx, client.JoinOptions{Room: "den"}), client.ErrClosed)
}

func TestAnInviteOpensItsServerAndItsRoom(t *testing.T) {
	s := serve(t, "sesame")
	ada := dial(t, s, client.Options{Password: "sesame"})
	require.NoError(t, ada.Join(bounded(t), client.JoinOptions{Room: "den", Password: "hush"}))
	i := inviteTo(s)
	i.Room, i.ServerSecret, i.RoomSecret = "den", invite.SecretFor("sesame"), invite.SecretFor("hush")
	for _, room := range []string{"", "den"} {
		bob, err := client.Dial(bounded(t), i.Word(), client.Options{})
		require.NoError(t, err)
		require.NoError(t, bob.Join(bounded(t), client.JoinOptions{Room: room}))
		assert.Equal(t, "den", bob.Look().Room.Name)
		require.NoError(t, bob.Close())
	}
}

func TestAServerThatChangesItsKeyIsRefused(t *testing.T) {
	first := serve(t, "")
	at := first.Addr().String()
	c, err := client.Dial(bounded(t), at, client.Options{})
	require.NoError(t, err)
	first.Close("closed for repairs")
	_, err = c.Wait(bounded(t), func(client.View) bool { return false })
	assert.ErrorContains(t, err, "closed for repairs")
	require.NoError(t, c.Close())

	defer start(at, "").Close("the test is over")
	_, err = client.Dial(bounded(t), at, client.Options{})
	assert.ErrorContains(t, err, "has changed")
}

func TestEachKeyNameHasAKeyOfItsOwn(t *testing.T) {
	s := serve(t, "")
	keys := map[string]bool{}
	for _, name := range []string{"viper", "cobra", "Viper"} {
		c := dial(t, s, client.Options{Key: name})
		require.NoError(t, c.Join(bounded(t), client.JoinOptions{Room: fmt.Sprint("den", len(keys))}))
		assert.Equal(t, name, c.Look().Room.Members[0].Name)
		paths, err := filepath.Glob(filepath.Join(userfile.DataDir(), "keys", "[vVc]*", "player.key"))
		require.NoError(t, err)
		for _, path := range paths {
			key, err := os.ReadFile(path)
			require.NoError(t, err)
			keys[string(key)] = true
		}
	}
	assert.Len(t, keys, 2)
}

func TestBadOptionsNameTheirCause(t *testing.T) {
	s, ctx := serve(t, ""), bounded(t)
	for cause, o := range map[string]client.Options{
		"cannot name a key": {Key: "../mine"},
		"that shows":        {Name: " \t"},
		"at most 128 bytes": {Password: string(make([]byte, lobby.MaxPassword+1))},
		"cannot record":     {Record: t.TempDir()},
	} {
		_, err := client.Dial(ctx, s.Addr().String(), o)
		assert.ErrorContains(t, err, cause)
	}
	_, err := client.Dial(ctx, net.JoinHostPort("127.0.0.1", "99999"), client.Options{})
	assert.ErrorContains(t, err, "from 1 to 65535")

	c := dial(t, s, client.Options{})
	assert.ErrorContains(t, c.Join(ctx, client.JoinOptions{Room: "den", Settings: func(s *lobby.Settings) { s.Seats = 99 }}), "seats is 99")
	assert.ErrorContains(t, c.Join(ctx, client.JoinOptions{Room: "den", Settings: func(s *lobby.Settings) { s.Map = "moon" }}), "moon")
	assert.ErrorContains(t, c.Play(ctx, nil, client.PlayOptions{Matches: -1}), "-1 matches")

	_, err = client.ReadMap("client_test.go")
	assert.ErrorContains(t, err, "client_test.go:")
	_, err = client.ReadMap("missing.txt")
	assert.ErrorIs(t, err, os.ErrNotExist)
}
