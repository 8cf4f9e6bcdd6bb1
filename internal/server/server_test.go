package server_test

import (
	"context"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// testTimeout only bounds a test that has already failed.
const testTimeout = 45 * time.Second

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func fast(mode game.Mode) lobby.Settings {
	s := lobby.DefaultSettings(mode)
	s.Period = tick.MinPeriod
	return s
}

func start(t *testing.T, listen string, o host.Options) *server.Server {
	t.Helper()
	cert, err := trust.Ephemeral()
	require.NoError(t, err)
	filled := fast(game.Classic)
	filled.Fill = 3
	o.Maps, o.OpenRooms = assets.Maps(), host.StandardRooms(filled)
	s, err := server.Start(server.Options{Listen: listen, Certificate: cert, Host: o})
	require.NoError(t, err)
	t.Cleanup(func() { s.Close("the test is over") })
	return s
}

func timeoutContext(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), testTimeout)
	t.Cleanup(cancel)
	return ctx
}

func connect(t *testing.T, o client.Options) *client.Client {
	t.Helper()
	c, err := client.Connect(timeoutContext(t), o)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

func await(t *testing.T, c *client.Client, what string, done func(player.View) bool) player.View {
	t.Helper()
	for ctx := timeoutContext(t); ; {
		v := c.View()
		if done(v) {
			return v
		}
		select {
		case <-c.Changed():
		case <-ctx.Done():
			require.FailNow(t, "never saw "+what, "%+v", v)
		}
	}
}

// playTicks enters an open room, and plays there.
func playTicks(t *testing.T, c *client.Client, enter player.Command, ticks int) (player.Report, error) {
	c.StopAfter(ticks)
	c.Send(enter)
	err := c.Await(timeoutContext(t), func(v player.View) bool { return v.Link.Ticks >= ticks }, nil)
	return c.Report(), err
}

func TestTwoBotsPlayInStepOverRealSockets(t *testing.T) {
	t.Parallel()
	s := start(t, "127.0.0.1:0", host.Options{})
	var players sync.WaitGroup
	for i, name := range []string{"ada", "bob"} {
		c := connect(t, client.Options{Address: s.Addr().String(), Name: name, Bot: bots.New(bots.Normal, bots.Options{Seed: uint64(i)})})
		players.Go(func() {
			report, err := playTicks(t, c, &player.Join{Room: "arena"}, 120)
			assert.NoError(t, err)
			assert.Equal(t, 120, report.Ticks)
			assert.Positive(t, report.Turns)
			assert.Zero(t, report.Desyncs)
			t.Log(report)
		})
	}
	players.Wait()
}

func TestAClassicMatchReachesItsResults(t *testing.T) {
	t.Parallel()
	s := start(t, "127.0.0.1:0", host.Options{})
	settings := fast(game.Classic)
	settings.Rules.Rounds = 1
	ada := connect(t, client.Options{Address: s.Addr().String(), Name: "ada", Bot: bots.New(bots.Normal, bots.Options{})})
	bob := connect(t, client.Options{Address: s.Addr().String(), Name: "bob"})
	for _, c := range []*client.Client{ada, bob} {
		c.Send(&player.Create{Room: "den", OrJoin: true, Settings: settings})
		c.Send(&player.Ready{Ready: true})
	}
	results := func(v player.View) bool { return v.Room != nil && v.Room.Phase == lobby.Results }
	placings := await(t, ada, "the results", results).Room.Placings
	require.Len(t, placings, 2)
	assert.Equal(t, placings, await(t, bob, "the results", results).Room.Placings)
}

func TestUDPWorksByEveryAddressOfTheServer(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"127.0.0.1", "127.0.0.2", "::1"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			probe, err := net.Listen("tcp", net.JoinHostPort(name, "0"))
			if err != nil {
				t.Skip("this machine lacks the address:", err)
			}
			require.NoError(t, probe.Close())
			s := start(t, net.JoinHostPort(name, "0"), host.Options{})
			c := connect(t, client.Options{Address: s.Addr().String()})
			c.Send(&player.Join{})
			await(t, c, "UDP", func(v player.View) bool { return v.Match != nil && v.Link.Transport == player.UDP })
		})
	}
}

func TestAPipeCarriesEverything(t *testing.T) {
	t.Parallel()
	s := start(t, "127.0.0.1:0", host.Options{})
	c := connect(t, client.Options{Dial: func(context.Context) (net.Conn, error) {
		ours, theirs := net.Pipe()
		s.Attach(theirs, host.Caller{})
		return ours, nil
	}})
	report, err := playTicks(t, c, &player.Join{}, 20)
	require.NoError(t, err)
	assert.Zero(t, report.Desyncs)
	assert.NotEqual(t, player.UDP, report.Transport)
}

func TestPlayersAreToldWhyTheServerStops(t *testing.T) {
	t.Parallel()
	s := start(t, "127.0.0.1:0", host.Options{})
	c := connect(t, client.Options{Address: s.Addr().String()})
	s.Close("the host has gone to bed")
	v := await(t, c, "the end", func(v player.View) bool { return v.Status == player.Ended })
	assert.EqualError(t, v.Err, "the host has gone to bed")
}

func TestAPortInUseIsNamed(t *testing.T) {
	t.Parallel()
	s := start(t, "127.0.0.1:0", host.Options{})
	_, err := server.Start(server.Options{Listen: s.Addr().String()})
	assert.ErrorIs(t, err, server.ErrPortInUse)
	assert.ErrorContains(t, err, s.Addr().String())
}
