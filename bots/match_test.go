package bots_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

type standIn struct{}

func (standIn) Move(s *game.State, seat game.Seat) game.Dir { return bots.StandIn(s, seat) }

// A match is bots at play under a referee.
type match struct {
	*game.State
	referee game.Referee
	bots    []bots.Bot
}

func newMatch(t testing.TB, rules game.Rules, m *game.Map, seed uint64, players ...bots.Bot) *match {
	snakes := make([]game.Snake, len(players))
	for i := range snakes {
		snakes[i].Seated, snakes[i].Team = true, uint8(i)%max(1, rules.Teams)
	}
	s, err := game.NewState(game.Position{Rules: rules, Map: m, Snakes: snakes})
	require.NoError(t, err)
	return &match{s, game.Referee{Rand: rand.New(rand.NewPCG(seed, 0)), Notice: 2, Pause: 2}, players}
}

func (m *match) step() {
	var f game.Frame
	for seat, bot := range m.bots {
		f.Moves[seat] = bot.Move(m.State, game.Seat(seat))
	}
	m.referee.Step(m.State, &f)
}

func (m *match) run(ticks int) *match {
	for range ticks {
		m.step()
	}
	return m
}

func TestAloneABotLivesAndEats(t *testing.T) {
	m := newMatch(t, game.DefaultRules(game.Arena), game.DefaultMap(), 1, bots.New(bots.Normal, bots.Options{})).run(600)
	require.Zero(t, m.Snakes[0].Death)
	require.Greater(t, m.Snakes[0].Score, uint32(25))

	m = newMatch(t, game.DefaultRules(game.Arena), game.DefaultMap(), 1, bots.New(bots.Easy, bots.Options{})).run(600)
	require.Greater(t, m.Snakes[0].Score, uint32(5))

	m = newMatch(t, game.DefaultRules(game.Arena), game.DefaultMap(), 1, standIn{}).run(600)
	require.Zero(t, m.Snakes[0].Death)
	require.Less(t, m.Snakes[0].Score, uint32(3))
}
