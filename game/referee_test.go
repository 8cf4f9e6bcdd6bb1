package game_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
)

func (b board) referee(r *game.Referee, m moves, events ...game.Event) []game.Event {
	frame := game.Frame{Moves: m.all(), Events: events}
	r.Step(b.State, &frame)
	return frame.Events[len(events):]
}

func TestFoodLandsOnTheLastFreeCellAndTheRoundEnds(t *testing.T) {
	for seed := range uint64(100) {
		b, r := newBoard(t, `aaA.. ##### B.###`, mode(game.Trails), func(p *game.Position) {
			p.Rules.Food = game.PlentyFood
			p.Snakes[1].Start = game.Never
		}), newReferee(seed)
		b.referee(r, nil)
		b.expect(`aaaA* ##### B.###`)
		assert.Empty(t, b.referee(r, nil))
		b.expect(`aaaaA ##### B.###`)
		b.referee(r, nil)
		b.expectRound("B")
	}
}

func TestTheAmountsOfFood(t *testing.T) {
	for supply, want := range map[game.FoodSupply]int{game.NormalFood: 9, game.ScarceFood: 2, game.PlentyFood: 27, game.NoFood: 0} {
		state := newMatch(t, game.Rules{Rounds: 1, Food: supply}, game.DefaultMap(), 8)
		newReferee(1).Step(state, &game.Frame{})
		assert.Len(t, state.Items, want, supply)
	}
}

func TestPickupsAppearOnlyWhenAskedForAndSuitTheMode(t *testing.T) {
	seen := func(rules game.Rules) (kinds []string) {
		found := map[game.ItemKind]bool{}
		rules.Food = game.NoFood
		for seed := range uint64(30) {
			state, r := newMatch(t, rules, game.DefaultMap(), 2), newReferee(seed)
			r.Notice = 200
			for range r.Notice {
				r.Step(state, &game.Frame{})
			}
			require.LessOrEqual(t, len(state.Items), 1)
			for _, item := range state.Items {
				found[item.Kind] = true
			}
		}
		for kind := range found {
			kinds = append(kinds, kind.String())
		}
		return kinds
	}
	assert.Empty(t, seen(game.Rules{Rounds: 1}))
	assert.ElementsMatch(t, []string{"grow", "shrink", "ghost"}, seen(game.Rules{Rounds: 1, Pickups: true}))
	assert.Equal(t, []string{"ghost"}, seen(game.Rules{Mode: game.Trails, Rounds: 1, Pickups: true}))
}

const field = `
	.......aA
	bB.......
	.........
	.........
	.........`

func TestTheNextRoundIsAnnouncedAfterThePause(t *testing.T) {
	b, r := newBoard(t, field), newReferee(1)
	for range r.Pause {
		assert.Empty(t, b.referee(r, nil))
		b.expectRound("B")
	}
	b.referee(r, nil)
	assert.EqualValues(t, 2, b.Round)
	assert.Equal(t, b.Tick+1+r.Notice, b.RoundStart)
	for _, snake := range b.Snakes {
		assert.True(t, snake.Alive)
		assert.Equal(t, b.RoundStart, snake.Start)
	}
}

func TestALatecomerWaitsForTheNextRound(t *testing.T) {
	b, r := board{newMatch(t, game.DefaultRules(game.Classic), game.DefaultMap(), 2), t}, newReferee(1)
	b.referee(r, nil)
	b.referee(r, nil, game.Event{Kind: game.PlayerJoins, Seat: 2})
	b.referee(r, nil)
	b.referee(r, nil, game.Event{Kind: game.PlayerJoins, Seat: 3})
	assert.True(t, b.snake('C').Alive)
	assert.False(t, b.snake('D').Alive)
}

func TestArenaRespawnsAfterThePauseButNotForAStandIn(t *testing.T) {
	b, r := newBoard(t, field, mode(game.Arena)), newReferee(1)
	away := newBoard(t, field, mode(game.Arena), standIn('A'))
	for range r.Pause {
		b.referee(r, nil)
		away.referee(r, nil)
		require.False(t, b.snake('A').Alive)
	}
	b.referee(r, nil)
	away.referee(r, nil)
	assert.True(t, b.snake('A').Alive)
	assert.False(t, away.snake('A').Alive)
	away.referee(r, nil, game.Event{Kind: game.HandBack, Tick: away.Tick + 2})
	assert.True(t, away.snake('A').Alive)
}

func TestEveryMatchEndsEvenIfNobodySteers(t *testing.T) {
	for _, m := range []game.Mode{game.Classic, game.Royale, game.Trails} {
		rules := game.DefaultRules(m)
		rules.Wrap, rules.Food, rules.TimeLimit = true, game.NoFood, 50
		state, r := newMatch(t, rules, game.DefaultMap(), 2), newReferee(1)
		for !state.Over {
			r.Step(state, &game.Frame{})
			require.Less(t, state.Tick, game.Tick(99*60))
		}
	}
}

var spawnSeeds uint64 = 1000

func TestAFullMapSpawnsEveryoneWithRoomToReact(t *testing.T) {
	// The open maps are the smallest of their shapes that take 2, 5 and 32 snakes.
	maps := append(assets.Maps(), openMap(t, 7, 7), openMap(t, 11, 11), openMap(t, 28, 28))
	for _, m := range maps {
		t.Run(fmt.Sprintf("%s %d×%d", m.Name(), m.Width(), m.Height()), func(t *testing.T) {
			for seed := range spawnSeeds {
				rules := game.Rules{Rounds: 1, Food: game.NoFood, Wrap: seed%2 == 1, Teams: uint8(seed % 4 / 2 * 2)}
				if fault := startFault(newMatch(t, rules, m, m.Capacity()), seed); fault != "" {
					t.Fatalf("seed %d: %s", seed, fault)
				}
			}
		})
	}
}

func startFault(state *game.State, seed uint64) string {
	r := newReferee(seed)
	r.Notice = 0
	r.Step(state, &game.Frame{})
	for seat := range state.Snakes {
		snake := &state.Snakes[seat]
		if !snake.Alive || state.Wall(snake.Head()) {
			return fmt.Sprintf("snake %d has no place", seat)
		}
		for other := range seat {
			if snake.Head().Distance(state.Snakes[other].Head()) < 3 {
				return fmt.Sprintf("snakes %d and %d are too close", other, seat)
			}
		}
	}
	for range 4 {
		state.Move(&game.Moves{})
	}
	for seat := range state.Snakes {
		if !state.Snakes[seat].Alive {
			return fmt.Sprintf("snake %d had no time to react", seat)
		}
	}
	return ""
}

func TestSpawnsUseTheMarksAndKeepTeamsTogether(t *testing.T) {
	west := []game.Point{{X: 2, Y: 3}, {X: 2, Y: 9}, {X: 2, Y: 15}}
	east := []game.Point{{X: 36, Y: 3}, {X: 36, Y: 9}, {X: 36, Y: 15}}
	m, err := game.NewMap(game.Layout{Width: 39, Height: 19, Spawns: append(west[:3:3], east...)})
	require.NoError(t, err)
	for seed := range uint64(50) {
		state := newMatch(t, game.Rules{Rounds: 1, Teams: 2}, m, 6)
		newReferee(seed).Step(state, &game.Frame{})
		var heads [2][]game.Point
		for _, snake := range state.Snakes {
			heads[snake.Team] = append(heads[snake.Team], snake.Head())
		}
		if heads[0][0].X > heads[1][0].X {
			heads[0], heads[1] = heads[1], heads[0]
		}
		assert.ElementsMatch(t, west, heads[0])
		assert.ElementsMatch(t, east, heads[1])
	}
}

func TestASnakeWithNoRoomWaits(t *testing.T) {
	state, r := newMatch(t, game.DefaultRules(game.Arena), openMap(t, 2, 2), 8), newReferee(1)
	r.Step(state, &game.Frame{})
	assert.True(t, state.Snakes[0].Alive)
	assert.False(t, state.Snakes[7].Alive)
}
