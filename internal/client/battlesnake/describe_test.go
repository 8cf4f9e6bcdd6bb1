package battlesnake

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestARequestHasEveryFieldAndYGrowsUpward(t *testing.T) {
	const you = `{"id":"seat-0","name":"ada","latency":"0","health":70,"length":3,"shout":"","squad":"",
		"body":[{"x":2,"y":3},{"x":1,"y":3},{"x":0,"y":3}],"head":{"x":2,"y":3},
		"customizations":{"color":"#888888","head":"default","tail":"default"}}`
	got, err := json.Marshal(describe(newState(t, game.Rules{Rounds: 1, Hunger: true}, game.Layout{}), 0))
	require.NoError(t, err)
	assert.JSONEq(t, `{"turn":0,"you":`+you+`,
		"board":{"width":7,"height":5,"snakes":[`+you+`],"food":[{"x":6,"y":0}],"hazards":[]},
		"game":{"id":"","map":"standard","timeout":0,"source":"custom","ruleset":{"name":"standard","version":"snakewire",
			"settings":{"foodSpawnChance":15,"minimumFood":1,"hazardDamagePerTurn":0,"hazardMap":"","hazardMapAuthor":"",
				"royale":{"shrinkEveryNTurns":0},
				"squad":{"allowBodyCollisions":false,"sharedElimination":false,"sharedHealth":false,"sharedLength":false}}}}}`,
		string(got))
}

func TestWallsAndPortalsAreDeadlyHazards(t *testing.T) {
	r := describe(newState(t, game.Rules{Rounds: 1, Wrap: true}, game.Layout{
		Walls: []game.Point{{X: 4, Y: 0}}, Portals: [][2]game.Point{{{X: 0, Y: 3}, {X: 6, Y: 3}}},
	}), 0)
	assert.Equal(t, []coord{{4, 4}, {0, 1}, {6, 1}}, r.Board.Hazards)
	assert.Equal(t, 100, r.Game.Ruleset.Settings.HazardDamagePerTurn)
	assert.Equal(t, "wrapped", r.Game.Ruleset.Name)
	assert.Equal(t, 100, r.You.Health, "without hunger")
}

func TestARingIsAHazardBeforeItCloses(t *testing.T) {
	s := newState(t, game.DefaultRules(game.Royale), game.Layout{})
	atStart := describe(s, 0).Game
	for len(describe(s, 0).Board.Hazards) == 0 {
		s.Tick++
	}
	assert.Equal(t, atStart, describe(s, 0).Game)
	assert.Len(t, describe(s, 0).Board.Hazards, 7*5-5*3)
	assert.False(t, s.WallAt(game.Point{}, s.Tick+ringWarning-1))
}

func TestInTrailsTheTailIsShownToStay(t *testing.T) {
	r := describe(newState(t, game.DefaultRules(game.Trails), game.Layout{}), 0)
	assert.Equal(t, "constrictor", r.Game.Ruleset.Name)
	assert.Equal(t, []coord{{2, 3}, {1, 3}, {0, 3}, {0, 3}}, r.You.Body)
}

func TestInTrailsANewSnakeHasItsOwnLength(t *testing.T) {
	s := newState(t, game.DefaultRules(game.Trails), game.Layout{})
	s.Snakes[0].Body = []game.Point{{X: 2, Y: 1}, {X: 2, Y: 1}, {X: 2, Y: 1}}
	assert.Equal(t, game.StartLength, describe(s, 0).You.Length)
}
