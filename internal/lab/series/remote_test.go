package series

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/battlesnake"
)

// serve returns the URL of a Go bot, and a count of its moves. Those that fail picks, by number, go to fault.
func serve(t *testing.T, fail func(move int64) bool, fault http.HandlerFunc) (string, *atomic.Int64) {
	var moves atomic.Int64
	bot := battlesnake.NewHandler(func() bots.Bot { return bots.New(bots.Normal, bots.Options{}) }, battlesnake.Info{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "move" && fail(moves.Add(1)) {
			fault(w, r)
		} else {
			bot.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, &moves
}

func crash(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func stall(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice a hang-up
	<-r.Context().Done()
}

// endless is a game in which a snake that goes straight on meets no wall.
func endless() Snakewire {
	f := ours(game.Classic)
	f.Rules.Wrap, f.Rules.TimeLimit = true, 12
	return f
}

func forfeits(games []Game) (n int) {
	for _, g := range games {
		for _, seat := range g.Seats {
			if seat.Forfeited && seat.Place == len(g.Seats) {
				n++
			}
		}
	}
	return n
}

func TestABrokenBotForfeitsItsGamesAndIsSoonLeftAlone(t *testing.T) {
	for name, fault := range map[string]http.HandlerFunc{"crash": crash, "stall": stall, "nonsense": http.NotFound} {
		url, asked := serve(t, func(int64) bool { return true }, fault)
		s := newSeries(t, endless(), 20, url, "normal", "normal")
		s.Entrants[0].remote.options.Timeout = 10 * time.Millisecond
		games := run(t, s)
		assert.Equal(t, 20, forfeits(games), name)
		assert.Less(t, asked.Load(), int64(30), name)
		for _, g := range games {
			assert.Greater(t, g.Ticks, 12, "the others play on")
		}
	}
}

func TestABotThatIsNotThereForfeits(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	for _, f := range []Format{Battlesnake{}, ours(game.Classic), Snakewire{game.Rules{Mode: game.Arena, TimeLimit: 1}, game.DefaultMap()}} {
		s := newSeries(t, f, 6, server.URL, "easy")
		assert.ErrorContains(t, s.Entrants[0].Check(), "404")
		assert.Equal(t, []int{0, 6}, wins(t, s))
	}
}

func TestABotThatRecoversLosesOnlyTheGameThatItFailedIn(t *testing.T) {
	for failures, want := range map[int64]int{maxMisses - 1: 0, maxMisses: 1} {
		url, _ := serve(t, func(move int64) bool { return move > 2 && move <= 2+failures }, http.NotFound)
		s := newSeries(t, endless(), 4, url, "normal")
		s.Jobs, s.Entrants[0].remote.options.Timeout = 1, time.Minute
		assert.Equal(t, want, forfeits(run(t, s)))
	}
}
