package attempt_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/attempt"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

func named(id string) *stage.Stage {
	return stage.Ladder()[slices.IndexFunc(stage.Ladder(), func(s *stage.Stage) bool { return s.ID == id })]
}

// moving returns an attempt whose snake has made its first move, to the right.
func moving(id string) *attempt.Attempt {
	a := begin(named(id))
	for a.Press(game.Right); !a.Begun(); {
		a.StepPressed()
	}
	return a
}

func TestTwoQuickPressesMakeAUTurn(t *testing.T) {
	a := moving("straight-lines")
	from := a.Snake().Head()
	for _, dir := range []game.Dir{game.Left, game.Right, game.Down, game.Left} { // the first two are dropped
		a.Press(dir)
	}
	a.StepPressed()
	a.StepPressed()
	assert.Equal(t, from.Add(game.Down).Add(game.Left), a.Snake().Head())
	assert.EqualValues(t, 2, a.Measure(stage.Turns))
}

func TestABoostEatsOnBothCellsAndEnds(t *testing.T) {
	a := moving("afterburner")
	for a.Snake().Head().X < 7 {
		a.StepPressed()
	}
	a.Boost(2)
	for range 3 {
		a.StepPressed()
	}
	assert.EqualValues(t, 7+2+2+1, a.Snake().Head().X)
	assert.EqualValues(t, 1, a.Measure(stage.Meals))
	assert.Zero(t, a.Measure(stage.Turns))
}

func TestTheResultStandsStillAfterADeath(t *testing.T) {
	a := moving("empty-stomach")
	finish(a, run{})
	result := a.Result()
	for range 300 {
		a.StepPressed()
	}
	assert.Equal(t, attempt.Died, a.Ending)
	assert.Equal(t, result, a.Result())
}

func TestTheFirstGameGivesEveryTipEvenToAPlayerWhoDoesNothing(t *testing.T) {
	for _, player := range []bots.Bot{nil, newPerson(stage.First(), 1)} {
		a, tips := begin(stage.First()), []string{}
		for a.Ending == attempt.Playing {
			tips = append(tips, a.Tip())
			a.StepBot(player)
		}
		for _, step := range stage.First().Steps {
			assert.Contains(t, tips, step.Say)
		}
		assert.EqualValues(t, 120, a.Measure(stage.Seconds))
	}
}

// The hashes cover the map, the items and the bots' play. A platform or a change that gives
// others would give its players another challenge than their friends have.
func TestAWeekOfDailiesIsTheSameEverywhere(t *testing.T) {
	var hashes []game.Hash
	for day := range 7 {
		a := attempt.New(stage.DailyAt(monday.AddDate(0, 0, day)), game.Player{Name: "ada", Colour: uint8(day)})
		finish(a, bots.New(bots.Normal, bots.Options{}))
		assert.NotEqual(t, stage.NoMedal, a.Result().Medal, a.Stage.Title())
		hashes = append(hashes, a.State.Hash())
	}
	assert.Equal(t, []game.Hash{0x351c4503, 0x487743d6, 0x532e84fa, 0xb41fb024, 0x3680a44e, 0x6d72b352, 0x77f897a5}, hashes)
}

func TestAModelOfAPersonWinsEveryStageWithoutTheHardBot(t *testing.T) {
	const tries = 10
	for _, s := range stage.All() {
		won := slices.Contains(s.Rivals, bots.Hard)
		for seed := uint64(0); seed < tries && !won; seed++ {
			won = play(s, newPerson(s, seed)).Medal > stage.NoMedal
		}
		assert.True(t, won, s.Title())
	}
}
