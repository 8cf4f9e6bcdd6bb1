package duel

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func level(l bots.Level) Entrant {
	return func(seed uint64) bots.Bot { return bots.New(l, bots.Options{Seed: seed, Budget: 50}) }
}

type botFunc func(*game.State, game.Seat) game.Dir

func (f botFunc) Move(s *game.State, seat game.Seat) game.Dir { return f(s, seat) }

func run(t *testing.T, f Format, games int, a, b Entrant) Result {
	result, err := Duel{Format: f, Entrants: [2]Entrant{a, b}, Games: games, Seed: 1}.Run(t.Context())
	require.NoError(t, err)
	require.Equal(t, games, result.Games())
	return result
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	classic := Snakewire{game.DefaultRules(game.Classic), game.DefaultMap()}
	assert.GreaterOrEqual(t, run(t, classic, 20, level(bots.Easy), level(bots.Normal)).Wins[1], 17)
	assert.GreaterOrEqual(t, run(t, Battlesnake{}, 20, level(bots.Hard), level(bots.Normal)).Wins[0], 17)
}

func TestSwappingSidesCancelsLuck(t *testing.T) {
	result := run(t, Battlesnake{}, 20, level(bots.Easy), level(bots.Easy))
	assert.Equal(t, result.Wins[0], result.Wins[1])
	assert.Positive(t, result.Wins[0])
	assert.Equal(t, result, run(t, Battlesnake{}, 20, level(bots.Easy), level(bots.Easy)), "a seed repeats")
}

func TestEveryModeEndsAndTheBotsSeeIt(t *testing.T) {
	for _, mode := range game.Modes() {
		ends := 0
		watcher := func(uint64) bots.Bot {
			return botFunc(func(s *game.State, seat game.Seat) game.Dir {
				if s.RoundEnd != 0 {
					ends++
				}
				return bots.StandIn(s, seat)
			})
		}
		run(t, Snakewire{game.DefaultRules(mode), game.DefaultMap()}, 2, watcher, watcher)
		assert.Equal(t, 4, ends, mode)
	}
}

func TestAnInterruptedDuelKeepsItsFinishedGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	d := Duel{Format: Battlesnake{}, Entrants: [2]Entrant{level(bots.Easy), level(bots.Easy)}, Games: 10, OnGame: func(Result) { cancel() }}
	result, err := d.Run(ctx)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, result.Games())
}

func TestBattlesnakeStarts(t *testing.T) {
	starts := map[[2]game.Point]bool{}
	for seed := range uint64(300) {
		s, _, err := Battlesnake{}.begin(rand.New(rand.NewPCG(seed, 0)))
		require.NoError(t, err)
		starts[[2]game.Point{s.Snakes[0].Head(), s.Snakes[1].Head()}] = true
		require.Len(t, s.Items, 3)
		for _, snake := range s.Snakes {
			assert.True(t, snake.Coiled())
			assert.Condition(t, func() (near bool) {
				for _, item := range s.Items {
					near = near || item.At.Distance(snake.Head()) == 2
				}
				return near
			})
		}
	}
	assert.Len(t, starts, 2*4*3)
}

func TestBattlesnakeFoodFallsByChanceAndNeverRunsOut(t *testing.T) {
	ticks, falls := 0, 0
	for seed := range uint64(50) {
		s, step, err := Battlesnake{}.begin(rand.New(rand.NewPCG(seed, 0)))
		require.NoError(t, err)
		for ; s.Playing() && s.Tick < 60; ticks++ {
			frame := game.Frame{Moves: game.Moves{bots.StandIn(s, 0), bots.StandIn(s, 1)}}
			step(&frame)
			falls += len(frame.Events)
			require.NotEmpty(t, s.Items)
		}
	}
	assert.InDelta(t, 0.15, float64(falls)/float64(ticks), 0.03)
}

func TestReport(t *testing.T) {
	r := Result{Wins: [2]int{81, 15}, Draws: 4, Ticks: 25000}
	assert.Equal(t, "[###############...............] 100/200  wins 81:15  draws 4", r.Progress(200))
	assert.Equal(t, `bot       wins   share      95% interval  ms a move
hard        81   81.0%    72.2% to 87.5%      2.000
normal      15   15.0%     9.3% to 23.3%      0.000
draws        4    4.0%

Games: 100, of 250 ticks on average.
`, r.Table([2]string{"hard", "normal"}, [2]Stopwatch{{moves: 5, total: 10e6}}))
}
