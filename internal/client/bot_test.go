package client

import (
	"context"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
)

const ms = time.Millisecond

// A witness plays as normal, and compares the states that it is shown with those that are confirmed.
type witness struct {
	bot   bots.Bot
	think time.Duration

	mu               sync.Mutex
	shown, confirmed map[game.Tick]game.Hash
	moving           int // the confirmed ticks after which it had a move to make
	problems         []error
}

func (w *witness) Move(s *game.State, seat game.Seat) game.Dir {
	if s.Moving(seat) {
		w.mu.Lock()
		w.shown[s.Tick] = s.Hash()
		w.mu.Unlock()
		time.Sleep(w.think)
	}
	return w.bot.Move(s, seat)
}

func (w *witness) Frame(_ *game.Frame, after *game.State, _ time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.confirmed[after.Tick] = after.Hash()
	if after.Moving(0) {
		w.moving++
	}
}

func (*witness) Begin(*game.State, string, []game.Seat, time.Duration) {}
func (*witness) End()                                                  {}

// count returns how many of the states that were shown have turned out true, and how many false.
func (w *witness) count() (right, wrong int) {
	for tick, hash := range w.shown {
		if confirmed, known := w.confirmed[tick]; confirmed == hash {
			right++
		} else if known {
			wrong++
		}
	}
	return right, wrong
}

// enterArena starts a match against three of the server's bots.
func enterArena(t *testing.T, delay func() time.Duration, o Options) *Client {
	conns := make(chan net.Conn, 1)
	conns <- serveOnPipe(t, host.Options{Maps: assets.Maps()}, delay)
	o.Dial = func(ctx context.Context) (net.Conn, error) {
		select {
		case conn := <-conns:
			return conn, nil
		case <-ctx.Done(): // a second connection never gets through
			return nil, ctx.Err()
		}
	}
	c, err := Connect(t.Context(), o)
	require.NoError(t, err)
	settings := lobby.DefaultSettings(game.Arena)
	settings.Fill = 4
	c.Send(&player.Create{Room: "den", Settings: settings})
	c.Send(&player.Ready{Ready: true})
	return c
}

// playArena plays 600 ticks.
func playArena(t *testing.T, think time.Duration, delay func() time.Duration) (*witness, player.Report) {
	w := &witness{bot: bots.New(bots.Normal, bots.Options{}), think: think, shown: map[game.Tick]game.Hash{}, confirmed: map[game.Tick]game.Hash{}}
	c := enterArena(t, delay, Options{Bot: w, Recorder: w, Confirmed: true, OnProblem: func(err error) { w.problems = append(w.problems, err) }})
	require.NoError(t, c.Await(t.Context(), func(v player.View) bool { return v.Link.Ticks >= 600 }, nil))
	c.Close()
	time.Sleep(time.Second)
	synctest.Wait()
	return w, c.Report()
}

func TestABotIsShownOnlyTrueBoardsOrItsOwnerIsToldOnce(t *testing.T) {
	for _, c := range []struct {
		ping, think time.Duration
		fits        bool
	}{
		{1 * ms, 1 * ms, true}, {1 * ms, 80 * ms, true}, {50 * ms, 30 * ms, true}, {70 * ms, 1 * ms, true},
		{50 * ms, 60 * ms, false}, {150 * ms, 1 * ms, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			w, report := playArena(t, c.think, func() time.Duration { return c.ping / 2 })
			right, wrong := w.count()
			t.Logf("ping %v, thinking %v: %d of %d boards are true, in %d moves", c.ping, c.think, right, right+wrong, w.moving)
			assert.Zero(t, report.LateTurns, c)
			if c.fits {
				assert.Zero(t, wrong, c)
				assert.InDelta(t, w.moving, right, 1, c)
				assert.Empty(t, w.problems, c)
				return
			}
			assert.InDelta(t, w.moving, right+wrong, 15, "it still steers")
			require.Len(t, w.problems, 1, c)
			assert.ErrorContains(t, w.problems[0], "guessed boards")
		})
	}
}

func TestAHiccupCostsABotATurnAndShowsItNoGuess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		w, _ := playArena(t, ms, func() time.Duration {
			if since := time.Since(start); since > time.Second && since%(10*time.Second) < 200*ms {
				return 110 * ms
			}
			return ms
		})
		right, wrong := w.count()
		assert.Zero(t, wrong)
		assert.Less(t, right, w.moving-2)
		assert.Greater(t, right, w.moving-20)
		assert.Empty(t, w.problems)
	})
}
