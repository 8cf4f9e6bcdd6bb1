package series

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/replay"
)

type botFunc func(*game.State, game.Seat) game.Dir

func (f botFunc) Move(s *game.State, seat game.Seat) game.Dir { return f(s, seat) }

// newSeries puts all of the bots on one board.
func newSeries(t *testing.T, f Format, games int, names ...string) Series {
	s := Series{Format: f, Players: len(names), Games: games, Seed: 1, Jobs: 2}
	for _, name := range names {
		e, err := ParseEntrant(name, EntrantOptions{Budget: 50, Warn: func(line string) { t.Log(line) }})
		require.NoError(t, err)
		t.Cleanup(e.Close)
		s.Entrants = append(s.Entrants, e)
	}
	return s
}

func run(t *testing.T, s Series) (games []Game) {
	require.NoError(t, s.Run(t.Context(), func(g Game) { games = append(games, g) }))
	total, err := s.Total()
	require.NoError(t, err)
	require.Len(t, games, total)
	return games
}

func wins(t *testing.T, s Series) []int {
	counts := make([]int, len(s.Entrants))
	for _, g := range run(t, s) {
		if winner, ok := g.Winner(); ok {
			counts[winner]++
		}
	}
	return counts
}

func ours(mode game.Mode) Snakewire { return Snakewire{game.DefaultRules(mode), game.DefaultMap()} }

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	assert.GreaterOrEqual(t, wins(t, newSeries(t, ours(game.Classic), 20, "easy", "normal"))[1], 17)
	assert.GreaterOrEqual(t, wins(t, newSeries(t, Battlesnake{}, 20, "hard", "normal"))[0], 17)
}

func TestChangingSeatsCancelsLuck(t *testing.T) {
	for _, players := range []int{2, 4} {
		counts := wins(t, newSeries(t, Battlesnake{}, 20, slices.Repeat([]string{"easy"}, players)...))
		assert.Equal(t, slices.Min(counts), slices.Max(counts))
		assert.Positive(t, counts[0])
	}
}

func TestEveryGroupPlaysEveryStartFromEverySeat(t *testing.T) {
	seen := map[string]bool{}
	for f := range (Series{Entrants: make([]Entrant, 6), Players: 4, Games: 8}).fixtures() {
		for seat, entrant := range f.entrants {
			seen[fmt.Sprint(slices.Sorted(slices.Values(f.entrants)), f.start, seat, entrant)] = true
		}
	}
	const groups, starts = 15, 2
	assert.Len(t, seen, groups*starts*4*4)
}

func TestASeedGivesTheSameGamesOnAnyNumberOfCores(t *testing.T) {
	results := func(jobs int, seed uint64) (all []string) {
		s := newSeries(t, Battlesnake{}, 3, "easy", "normal", "easy", "hard")
		s.Players, s.Jobs, s.Seed = 3, jobs, seed
		for _, g := range run(t, s) {
			for i := range g.Seats {
				g.Seats[i].Pace.Time = 0
			}
			all = append(all, fmt.Sprint(g))
		}
		return slices.Sorted(slices.Values(all))
	}
	one := results(1, 1)
	assert.Equal(t, one, results(7, 1))
	assert.NotEqual(t, one, results(1, 2))
}

func TestEveryModeEndsWithTheRulesOwnWinnerAndTheBotsSeeIt(t *testing.T) {
	for _, mode := range game.Modes() {
		var ends []game.SeatSet
		watcher := Local("watcher", func(uint64) bots.Bot {
			return botFunc(func(s *game.State, seat game.Seat) game.Dir {
				if s.RoundEnd != 0 {
					ends = append(ends, s.Winners)
				}
				return bots.StandIn(s, seat)
			})
		})
		s := newSeries(t, ours(mode), 3, "easy", "easy", "easy")
		s.Entrants[0], s.Jobs = watcher, 1
		games := run(t, s)
		require.Len(t, ends, len(games), mode)
		for i, g := range games {
			winner, won := g.Winner()
			for seat, result := range g.Seats {
				assert.Equal(t, ends[i].Has(game.Seat(seat)), won && result.Entrant == winner, mode)
			}
		}
	}
}

func TestPlaces(t *testing.T) {
	alive := func(length int) game.Snake { return game.Snake{Alive: true, Body: make([]game.Point, length)} }
	died := func(tick game.Tick) game.Snake { return game.Snake{Death: game.Death{Tick: tick}} }
	g := Game{Seats: []Seat{5: {Forfeited: true}}}
	g.judge(&game.State{Position: game.Position{Snakes: []game.Snake{died(9), alive(3), died(50), alive(4), died(50), alive(9)}}})
	for i, want := range []int{5, 2, 3, 1, 3, 6} {
		assert.Equal(t, want, g.Seats[i].Place)
	}
}

func TestAnInterruptedSeriesKeepsItsFinishedGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s, finished := newSeries(t, Battlesnake{}, 10, "easy", "easy"), 0
	s.Jobs = 1
	require.ErrorIs(t, s.Run(ctx, func(Game) { finished++; cancel() }), context.Canceled)
	assert.Equal(t, 1, finished)
}

func TestRecordedGamesPlayBackAndReplaceNoFile(t *testing.T) {
	for _, f := range []Format{Battlesnake{}, ours(game.Trails)} {
		s := newSeries(t, f, 1, "a/b=easy", "normal")
		s.Entrants[0].newBot = func(uint64) bots.Bot { return absentPlayer{} } // goes straight into a wall
		s.Record = filepath.Join(t.TempDir(), "new", "folder")
		require.NoError(t, s.PrepareRecord())
		g := run(t, s)[0]
		run(t, s)
		files, err := filepath.Glob(filepath.Join(s.Record, "*"))
		require.NoError(t, err)
		require.Equal(t, []string{filepath.Join(s.Record, "1-normal-a_b-2.snake"), filepath.Join(s.Record, "1-normal-a_b.snake")}, files)
		r, err := replay.Open(files[1])
		require.NoError(t, err)
		assert.False(t, r.CutShort)
		assert.Equal(t, g.Ticks, r.Ticks)
		assert.Equal(t, "normal", r.Placings[0].Name)
	}
}

func TestEntrantsNames(t *testing.T) {
	for arg, want := range map[string][2]string{
		"Hard":                        {"Hard", "Hard"},
		" big = hard ":                {"big", "big"},
		"http://localhost:1/?key=abc": {"http://localhost:1/?key=abc", "localhost:1"},
		"v2=http://localhost:1/?k=a":  {"v2", "v2"},
	} {
		e, err := ParseEntrant(arg, EntrantOptions{})
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{e.Name, e.snakeName})
	}
}
