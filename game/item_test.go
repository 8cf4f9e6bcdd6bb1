package game_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func TestATailMovesInTheTickOfAMealAndStaysInTheNext(t *testing.T) {
	b := newBoard(t, `aaA*.. ......`)
	b.steer(right)
	b.expect(`.aaA.. ......`)
	b.steer(right)
	b.expect(`.aaaA. ......`)
	b.steer(right)
	b.expect(`..aaaA ......`)
	assert.EqualValues(t, 1, b.snake('A').Score)
	assert.EqualValues(t, 4, b.snake('A').Longest)
}

func TestATailThatStaysKills(t *testing.T) {
	b := newBoard(t, `aaA*. B....`)
	b.step(nil)
	b.step(moves{'B': up})
	b.expectDeaths(deaths{'B': "body A"})
}

func TestTwoHeadsOnOneFoodBothEat(t *testing.T) {
	b := newBoard(t, `aaA*Bbb .......`)
	b.step(nil)
	b.expect(`....... .......`)
	b.expectDeaths(deaths{'A': "head B", 'B': "head A"})
	assert.Len(t, b.snake('A').Body, 4)
	assert.Len(t, b.snake('B').Body, 4)
}

func TestGrow(t *testing.T) {
	b := newBoard(t, `aaA+...... ..........`)
	b.steer(right, right, right, right, right, right)
	b.expect(`.aaaaaaaA. ..........`)
	b.steer(right)
	b.expect(`..aaaaaaaA ..........`)
	assert.Zero(t, b.snake('A').Score)
}

func TestGrowthStopsAtMaxLength(t *testing.T) {
	b := newBoard(t, `A+* ...`, with('A', func(s *game.Snake) { s.Body = slices.Repeat(s.Body[:1], game.MaxLength-2) }))
	b.steer(right, right)
	assert.Len(t, b.snake('A').Body, game.MaxLength)
}

func TestShrink(t *testing.T) {
	expectStep(t, "halves, rounding down", `aaaaaaaaA- ..........`, nil, `......aaaA ..........`, nil)
	expectStep(t, "to no less than three", `aaaA- .....`, nil, `..aaA .....`, nil)
	expectStep(t, "never lengthens", `aA- ...`, nil, `.aA ...`, nil)
	expectStep(t, "the lost cells are no obstacle",
		`aaaaaA- .bB....`, moves{'B': up},
		`..B.aaA ..b....`, nil)
}

func TestGhosts(t *testing.T) {
	ghost := func(mark rune, until game.Tick) option {
		return with(mark, func(s *game.Snake) { s.GhostUntil = until })
	}
	expectStep(t, "a ghost passes through a body", `aaA. bB..`, moves{'B': up}, `.BaA .b..`, nil, ghost('B', 2))
	expectStep(t, "others pass through a ghost", `aaA. bB..`, moves{'B': up}, `.BaA .b..`, nil, ghost('A', 2))
	expectStep(t, "and through its head", `aaA.Bb ......`, nil, `.aaBb. ......`, nil, ghost('A', 2))
	expectStep(t, "until its time is up", `aaA. bB..`, moves{'B': up}, `.aaA ....`, deaths{'B': "body A"}, ghost('B', 1))
	expectStep(t, "walls still kill", `aaA# ....`, nil, `...# ....`, deaths{'A': "wall"}, ghost('A', 2))
}

func TestTheGhostPickupLastsFortyMoreTicks(t *testing.T) {
	b := newBoard(t, `aaaaA? ......`)
	b.steer(right)
	for range game.GhostTicks / 4 {
		b.steer(down, left, up, right)
	}
	b.expectDeaths(nil)
	b.steer(down)
	b.expectDeaths(deaths{'A': "self"})
}
