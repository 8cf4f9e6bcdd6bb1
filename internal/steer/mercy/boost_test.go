package mercy

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func newBoostScene(t *testing.T, picture string) *scene {
	s := newScene(t, picture)
	s.Rules.Boost = true
	s.judge.History.Record(s.State, 8)
	return s
}

func TestABoostIntoAnUnseenBodyIsEnded(t *testing.T) {
	cutIn := func() *scene {
		return newBoostScene(t, `
			.............
			.............
			.............
			.............
			aaaA.........
			...bbbbB.....
			.............
			.............`).play(up, up)
	}
	swerve := cutIn().swerve(Move{Dir: right.Boosted(), Guessed: true})
	assert.NotZero(t, swerve)
	assert.False(t, swerve.Boosts())
	assert.Zero(t, cutIn().swerve(Move{Dir: right.Boosted(), Seen: 1, Guessed: true}), "the cell was drawn as taken")
}

func TestABoostIntoAWallIsThePlayersOwn(t *testing.T) {
	s := newBoostScene(t, `
		..........
		aaaA...#..
		..........
		..........
		bbB.......`).play(right, right)
	assert.Zero(t, s.swerve(Move{Dir: right.Boosted(), Guessed: true}))
}

func TestEndingABoostIsPreferredToATurn(t *testing.T) {
	s := newBoostScene(t, `
		.............
		.............
		.............
		aaaaA........
		.............
		.....bbB.....
		.............`).play(up)
	assert.Equal(t, right, s.swerve(Move{Dir: right.Boosted(), Guessed: true}))
}
