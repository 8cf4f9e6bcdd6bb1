package load

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/player/stats"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func serve(t *testing.T, o host.Options) (*server.Server, Options) {
	t.Helper()
	cert, err := trust.Ephemeral()
	require.NoError(t, err)
	o.Defaults = lobby.DefaultSettings(game.Classic)
	o.Defaults.Period = tick.MinPeriod
	s, err := server.Start(server.Options{Listen: "127.0.0.1:0", Certificate: cert, Host: o})
	require.NoError(t, err)
	t.Cleanup(func() { s.Close("the test is over") })
	return s, Options{Address: s.Addr().String(), Duration: time.Second, JoinRate: maxJoinRate}
}

func TestPlayersSitInRoomsOfEight(t *testing.T) {
	t.Parallel()
	s, o := serve(t, host.Options{})
	var people []int
	o.Players, o.Started = 9, func(int) {
		for _, room := range s.Rooms() {
			people = append(people, room.People)
		}
	}
	r, err := Run(t.Context(), o)
	require.NoError(t, err)
	assert.Equal(t, []int{8, 1}, people)
	assert.Equal(t, 9, r.Players)
	assert.Positive(t, r.Turns)
	assert.Zero(t, r.Desyncs)

	encoded, err := json.Marshal(r)
	require.NoError(t, err)
	for _, field := range []string{`"players":9`, `"ticks":`, `"late_turns":`, `"transport":`, `"confirm_ms":{"p50":`} {
		assert.Contains(t, string(encoded), field)
	}
}

func TestThoseWhoCannotJoinAreCounted(t *testing.T) {
	t.Parallel()
	_, o := serve(t, host.Options{Limits: access.Limits{Rooms: 1}})
	o.Players, o.Duration = 16, time.Millisecond
	r, err := Run(t.Context(), o)
	require.ErrorContains(t, err, "8 of the players could not join")
	assert.Equal(t, []int{8, 8}, []int{r.Players, r.Failed})
}

func TestThoseWhoAreDroppedAreCounted(t *testing.T) {
	t.Parallel()
	s, o := serve(t, host.Options{})
	o.Players, o.Started = 2, func(int) { s.Close("gone to bed") }
	r, err := Run(t.Context(), o)
	require.ErrorContains(t, err, "gone to bed")
	assert.Equal(t, 2, r.Dropped)
}

func TestAWrongPasswordFailsAtOnce(t *testing.T) {
	t.Parallel()
	_, o := serve(t, host.Options{Password: "sesame"})
	o.Players = maxPlayers
	_, err := Run(t.Context(), o)
	assert.ErrorContains(t, err, "needs a password")
}

func TestChurnLeavesSeatsHeld(t *testing.T) {
	t.Parallel()
	s, o := serve(t, host.Options{})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.Players, o.Stay, o.Duration = 8, 200*time.Millisecond, time.Minute
	o.Started = func(int) {
		assert.Eventually(t, func() bool { return len(s.Rooms()) >= 4 }, time.Minute, 10*time.Millisecond)
		stop()
	}
	r, err := Run(ctx, o)
	require.NoError(t, err)
	assert.Greater(t, r.Sessions, r.Players)
	assert.Positive(t, r.CutOff)
	assert.NotEmpty(t, s.Rooms(), "those who were cut off said no goodbye")
}

func TestOnlyTheMeasuredTimeCounts(t *testing.T) {
	before := sample{Report: player.Report{Counts: player.Counts{Ticks: 10, LateTurns: 3, Deaths: 1, Mercies: 2}, Confirm: stats.Histogram{0, 0, 10}}, alive: 2}
	after := sample{Report: player.Report{Counts: player.Counts{Ticks: 30, LateTurns: 4, Deaths: 3, Mercies: 5}, Confirm: stats.Histogram{0, 20, 10}}, alive: 17}
	var sum totals
	for _, after.RTT = range []float64{1, 2} {
		sum.add(after.since(before), nil)
	}
	r, err := sum.report()
	require.NoError(t, err)
	assert.Equal(t, player.Counts{Ticks: 40, LateTurns: 2, Deaths: 4, Mercies: 6}, r.Counts)
	assert.Equal(t, 1, r.Confirm.Percentile(99))
	assert.Equal(t, []float64{1.5, 0.75}, []float64{r.RTT, r.Alive})
}

func TestRoomsAreSpreadOverTheTick(t *testing.T) {
	var tenths [10]int
	for room := range 100 {
		tenths[phase(room, 10)]++
	}
	for _, rooms := range tenths {
		assert.InDelta(t, 10, rooms, 1)
	}
}

func TestSnakesStayAliveAndTurnOneTickInFour(t *testing.T) {
	const ticks = 6000
	state, err := game.NewState(game.Position{Rules: game.DefaultRules(game.Arena), Map: game.DefaultMap()})
	require.NoError(t, err)
	referee := game.Referee{Rand: rand.New(rand.NewPCG(1, 1)), Notice: 20, Pause: 10}
	var (
		bots         []*lightBot
		frame        game.Frame
		turns, alive float64
	)
	for seat := range game.Seat(roomSize) {
		bots = append(bots, newLightBot(uint64(seat)))
		bots[seat].seat = seat
		frame.Events = append(frame.Events, game.Event{Kind: game.PlayerJoins, Seat: seat, Player: game.Player{Colour: uint8(seat)}})
	}
	for range ticks {
		referee.Step(state, &frame)
		frame = game.Frame{}
		for seat, s := range bots {
			frame.Moves[seat], _ = s.choose(state)
			if frame.Moves[seat] != game.Straight {
				turns++
			}
		}
	}
	for _, s := range bots {
		alive += float64(s.alive.Load())
	}
	assert.Greater(t, alive/ticks/roomSize, 0.95)
	assert.InDelta(t, 0.25, turns/ticks/roomSize, 0.03)
}
