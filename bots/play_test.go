package bots_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func openMap(t testing.TB, width, height int) *game.Map {
	m, err := game.NewMap(game.Layout{Name: fmt.Sprintf("%dx%d", width, height), Width: width, Height: height})
	require.NoError(t, err)
	return m
}

func TestAloneABotLivesAndEatsOnEveryMap(t *testing.T) {
	for i, board := range append(assets.Maps(), openMap(t, 128, 128)) {
		rules := game.DefaultRules(game.Arena)
		rules.Wrap = i%2 == 1
		for _, name := range seekers {
			m := newMatch(t, rules, board, 1, newBot(name, 1)).run(400)
			assert.Zero(t, m.Snakes[0].Death, "%s on %s", name, board.Name())
			assert.GreaterOrEqual(t, int(m.Snakes[0].Score), 400/(board.Width()+board.Height()), "%s on %s", name, board.Name())
		}
	}
}

func TestAStandInSurvivesAndNoMore(t *testing.T) {
	for _, board := range assets.Maps() {
		m := newMatch(t, game.DefaultRules(game.Arena), board, 1, standIn{}).run(600)
		assert.Zero(t, m.Snakes[0].Death, board.Name())
		assert.Less(t, m.Snakes[0].Score, uint32(6), board.Name())
		assert.Zero(t, testing.AllocsPerRun(10, func() { bots.StandIn(m.State, 0) }))
	}
}

func TestEasyLastsAWhileButNotForEver(t *testing.T) {
	const ticks = 20_000
	m, deaths := newMatch(t, game.DefaultRules(game.Arena), game.DefaultMap(), 1, newBot("easy", 1)), 0
	for range ticks {
		m.step()
		if m.Snakes[0].Death.Tick == m.Tick {
			deaths++
		}
	}
	assert.InDelta(t, 600, ticks/deaths, 400, "ticks a life")
	assert.Greater(t, m.Snakes[0].Score, uint32(ticks/50))
}

func TestNobodyIsCaughtByARingWhileThereIsRoom(t *testing.T) {
	for _, name := range carefulBots {
		for seed := range uint64(3) {
			m := newMatch(t, game.DefaultRules(game.Royale), game.DefaultMap(), seed, newBot(name, seed), newBot(name, seed+1))
			for m.RoundEnd == 0 && m.Tick < 260 {
				m.step()
			}
			for _, snake := range m.Snakes {
				assert.False(t, m.Wall(snake.Head()), "%s: %v", name, snake.Death)
			}
		}
	}
}

func TestNobodyStarvesWithTheFoodToThemselves(t *testing.T) {
	rules := game.DefaultRules(game.Arena)
	rules.Hunger = true
	for _, name := range carefulBots {
		assert.Zero(t, newMatch(t, rules, game.DefaultMap(), 1, newBot(name, 1)).run(500).Snakes[0].Death, name)
	}
}

// chaos plays random bots under random rules, and returns the hash of every state.
func chaos(t *testing.T, seed uint64, ticks int) (hashes []game.Hash) {
	random := rand.New(rand.NewPCG(seed, 1))
	maybe := func() bool { return random.IntN(2) == 0 }
	sides := []int{2, 3, 11, 31, 41, 42, 63, 64, 128}
	board := openMap(t, sides[random.IntN(len(sides))], sides[random.IntN(len(sides))])
	if maps := assets.Maps(); maybe() {
		board = maps[random.IntN(len(maps))]
	}
	rules := game.Rules{
		Mode: game.Modes()[random.IntN(len(game.Modes()))], Rounds: 3, Teams: uint8(2 * random.IntN(3)),
		Wrap: maybe(), Hunger: maybe(), Pickups: true, Food: game.FoodSupply(random.IntN(4)), Boost: seed%2 == 1,
	}
	players := make([]bots.Bot, []int{1, 2, 3, 5, game.MaxSeats}[random.IntN(5)])
	for i := range players {
		players[i] = newBot(everyBot[random.IntN(len(everyBot))], seed)
	}
	m := newMatch(t, rules, board, seed, players...)
	for range max(20, ticks/len(players)) {
		before, seat := m.Hash(), game.Seat(random.IntN(len(players)))
		require.Equal(t, game.Straight, players[seat].Move(m.State, game.NoSeat))
		if move := players[seat].Move(m.State, seat).Plain(); move != game.Straight {
			require.True(t, m.Moving(seat) && m.Snakes[seat].CanFace(move))
			require.False(t, m.WallAt(m.Next(m.Snakes[seat].Head(), move), m.Tick+1))
		}
		require.Equal(t, before, m.Hash(), "a bot changed the state")
		m.step()
		hashes = append(hashes, m.Hash())
	}
	return hashes
}

func FuzzAnyGameIsPlayedByTheRulesAndRepeats(f *testing.F) {
	for seed := range uint64(24) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		require.Equal(t, chaos(t, seed, 400), chaos(t, seed, 400))
	})
}

// A snapshot is only checked for range, so its bodies may be scattered, overlap or lie in walls.
func FuzzAnyPositionGetsAMove(f *testing.F) {
	for seed := range uint64(50) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 2))
		maps := append(assets.Maps(), openMap(t, 2, 2), openMap(t, 128, 128))
		p := game.Position{Map: maps[random.IntN(len(maps))], Round: 1, Tick: game.Tick(random.Uint32() >> random.IntN(32))}
		p.Rules = game.Rules{Mode: game.Mode(random.IntN(4)), Rounds: 1, Wrap: seed%2 == 0, Hunger: seed%3 == 0, Boost: seed%5 < 2}
		point := func() game.Point {
			return game.Point{X: int16(random.IntN(p.Map.Width())), Y: int16(random.IntN(p.Map.Height()))}
		}
		for range 1 + random.IntN(4) {
			snake := game.Snake{Seated: true, Alive: true, Heading: game.Dirs()[random.IntN(4)], Hunger: uint8(random.IntN(game.StarveTicks))}
			snake.GhostUntil, snake.Start = game.Tick(random.Uint32()>>random.IntN(32)), game.Tick(random.IntN(2))*game.Never
			for range 1 + random.IntN(game.MaxLength)>>random.IntN(13) {
				snake.Body = append(snake.Body, point())
			}
			p.Snakes = append(p.Snakes, snake)
			p.Items = append(p.Items, game.Item{At: point(), Kind: game.ItemKind(random.IntN(4))})
		}
		s, err := game.NewState(p)
		require.NoError(t, err)
		for _, name := range everyBot {
			require.LessOrEqual(t, newBot(name, seed).Move(s, 0).Plain(), game.Left)
		}
	})
}

// Options is the only exported struct.
func TestZeroValuesPlay(t *testing.T) {
	for level := range bots.Hard + 2 {
		bot := bots.New(level, bots.Options{})
		assert.Equal(t, game.Straight, bot.Move(&game.State{}, 0), level)
		m := newMatch(t, game.DefaultRules(game.Arena), game.DefaultMap(), 1, bot).run(60)
		assert.Positive(t, m.Snakes[0].Score, level)
	}
	assert.Equal(t, game.Straight, bots.StandIn(&game.State{}, 0))
}
