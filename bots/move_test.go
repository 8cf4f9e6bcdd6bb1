package bots_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

var (
	classic = game.DefaultRules(game.Classic)
	seekers = []string{"normal", "hard"}
)

func TestAPocketIsNotWorthItsFood(t *testing.T) {
	expectMove(t, carefulBots, picture(t, classic,
		".......####",
		">>>>>>>A*.#",
		"........###",
		"...........",
	), game.Down)
}

func TestATailMakesWayUnlessItStays(t *testing.T) {
	rows := []string{
		".v<#",
		".>A.",
		"..##",
	}
	expectMove(t, carefulBots, picture(t, classic, rows...), game.Up)
	expectMove(t, everyBot, picture(t, game.DefaultRules(game.Trails), rows...), game.Right)
	fed := picture(t, classic, rows...)
	fed.Snakes[0].Body = append(fed.Snakes[0].Body, game.Point{X: 2})
	expectMove(t, everyBot, fed, game.Right)
}

var faceOff = []string{
	".........",
	".........",
	".>>A*B<<<",
	".........",
	".........",
}

func TestALongerHeadIsLeftTheFood(t *testing.T) {
	expectMove(t, carefulBots, picture(t, classic, faceOff...), game.Up, game.Down)
}

func TestAShorterHeadIsFacedUnlessItIsATeammate(t *testing.T) {
	p := picture(t, classic, faceOff...)
	p.Snakes[0], p.Snakes[1] = p.Snakes[1], p.Snakes[0]
	expectMove(t, seekers, p, game.Left)
	p.Rules.Teams = 2
	expectMove(t, carefulBots, p, game.Up, game.Down)
}

func TestHardClosesATrapRatherThanEat(t *testing.T) {
	expectMove(t, []string{"hard"}, picture(t, classic,
		"..>>>B.....",
		">>>>>>>A*..",
		"...........",
		"...........",
	), game.Up)
}

func TestTheShortWayMayBeOverAnEdgeOrThroughAPortal(t *testing.T) {
	wrap := classic
	wrap.Wrap = true
	expectMove(t, seekers, picture(t, wrap,
		"..................",
		"A..........*......",
		"^.................",
		"^.................",
	), game.Left)
	expectMove(t, seekers, picture(t, classic,
		"..................",
		"1.A..........*..1.",
		"..^...............",
		"..^...............",
	), game.Left)
}

func TestAGhostPassesThroughBodiesAndTheyThroughIt(t *testing.T) {
	for ghost := range 2 {
		p := picture(t, classic,
			"###B...",
			"###^...",
			">>A^...",
			"###^...",
			"###^...",
		)
		p.Snakes[ghost].GhostUntil = 20
		expectMove(t, everyBot, p, game.Right)
	}
}

func TestTheTailOfASnakeThatHasNotStartedStays(t *testing.T) {
	p := picture(t, classic,
		"###>>B.",
		">>>A.##",
		"#######",
	)
	p.Snakes[1].Start = 10
	expectMove(t, everyBot, p, game.Right)
}

func TestOnlyAStarvingStandInTurnsForFood(t *testing.T) {
	p := picture(t, game.Rules{Rounds: 1, Hunger: true},
		"..*......",
		".........",
		">>A......",
		".........",
	)
	expectMove(t, []string{"stand-in"}, p, game.Right)
	p.Snakes[0].Hunger = 90
	expectMove(t, everyBot, p, game.Up)
}

func TestAPortalMayLeadBeyondWhatHardSearches(t *testing.T) {
	far := strings.Repeat(".", 100)
	expectMove(t, seekers, picture(t, classic,
		"..."+far+"...",
		"1A."+far+"*1.",
		".^."+far+"...",
		".^."+far+"...",
	), game.Left)
}

func TestTheLeastBudgetStillSeesATickAhead(t *testing.T) {
	s, err := game.NewState(picture(t, classic, faceOff...))
	require.NoError(t, err)
	for seed := range uint64(10) {
		require.NotEqual(t, game.Right, bots.New(bots.Hard, bots.Options{Seed: seed, Budget: 1}).Move(s, 0))
	}
}

func TestAStarvingSnakeLeavesARaceThatItWouldLose(t *testing.T) {
	p := picture(t, game.Rules{Rounds: 1, Hunger: true},
		"....................",
		"*.........A.....*.B<",
		"..........^........^",
		"..........^........^",
	)
	p.Snakes[0].Hunger = 80
	expectMove(t, carefulBots, p, game.Left)
}
