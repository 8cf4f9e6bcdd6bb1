package server

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

func TestBotsAreAskedAgainAfterTheirJobMetAFullQueue(t *testing.T) {
	const testTimeout = 20 * time.Second // only bounds a test that has already failed
	cert, err := trust.Ephemeral()
	require.NoError(t, err)
	settings := lobby.DefaultSettings(game.Classic)
	settings.Period, settings.Fill = tick.MinPeriod, 3
	s, err := Start(Options{
		Listen: "127.0.0.1:0", Certificate: cert,
		Host: host.Options{Maps: assets.Maps(), OpenRooms: host.StandardRooms(settings)},
	})
	require.NoError(t, err)
	defer s.Close("the test is over")
	queue := make(chan *match.BotJob, 1) // which the server's workers do not read
	queued := func() bool { return len(queue) > 0 }
	s.do(func(time.Time) { s.botJobs = queue })

	ctx, cancel := context.WithTimeout(t.Context(), testTimeout)
	defer cancel()
	c, err := client.Connect(ctx, client.Options{Address: s.Addr().String()})
	require.NoError(t, err)
	defer c.Close()
	c.Send(&player.Join{Room: "arena"})
	require.Eventually(t, queued, testTimeout, tick.MinPeriod)

	s.do(func(now time.Time) {
		s.botJobs = nil // which is always full
		(<-queue).Finish(now)
	})
	seals := s.Status().Seals
	require.Eventually(t, func() bool { return s.Status().Seals > seals+2 }, testTimeout, tick.MinPeriod)
	s.do(func(time.Time) { s.botJobs = queue })
	require.Eventually(t, queued, testTimeout, tick.MinPeriod, "the bots got no more jobs")
}
