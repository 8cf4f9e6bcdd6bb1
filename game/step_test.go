package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func TestMoving(t *testing.T) {
	expectStep(t, "no move keeps the heading",
		`aaA. ....`, nil,
		`.aaA ....`, nil)
	expectStep(t, "a turn",
		`aaA. ....`, moves{'A': down},
		`.aa. ..A.`, nil)
	expectStep(t, "a move back into the neck is ignored",
		`aaA. ....`, moves{'A': left},
		`.aaA ....`, nil)
	expectStep(t, "so is a move that is no direction",
		`aaA. ....`, moves{'A': 200},
		`.aaA ....`, nil)
	expectStep(t, "a coiled snake may go against its heading",
		`.A. ...`, moves{'A': left},
		`Aa. ...`, nil)
	expectStep(t, "a snake waits for its start",
		`.A. ...`, moves{'A': down},
		`.A. ...`, nil, with('A', func(s *game.Snake) { s.Start = 2 }))
}

func TestUTurn(t *testing.T) {
	b := newBoard(t, `.... aaaA`)
	b.steer(up, left)
	b.expect(`..Aa ..aa`)
}

func TestWalls(t *testing.T) {
	for _, d := range game.Dirs() {
		b := newBoard(t, `... .A. ...`)
		b.steer(d)
		b.expectDeaths(nil)
		b.steer(d)
		b.expectDeaths(deaths{'A': "wall"})
	}
	expectStep(t, "a wall inside the map",
		`aaA# ....`, nil,
		`...# ....`, deaths{'A': "wall"})
	expectStep(t, "a snake that hits a wall is no obstacle in that tick",
		`.aaA
		 bbB.`, moves{'B': up},
		`..B.
		 .bb.`, deaths{'A': "wall"})
}

func TestCollisions(t *testing.T) {
	expectStep(t, "another's body",
		`aaA.
		 bB..`, moves{'B': up},
		`.aaA
		 ....`, deaths{'B': "body A"})
	expectStep(t, "a tail moves out of the way",
		`.aaA.
		 bB...`, moves{'B': up},
		`.BaaA
		 .b...`, nil)
	expectStep(t, "the longer snake wins a head-on",
		`aaA.Bb. .......`, nil,
		`.aaA... .......`, deaths{'B': "head A"})
	expectStep(t, "equal snakes both die",
		`aaA.Bbb .......`, nil,
		`....... .......`, deaths{'A': "head B", 'B': "head A"})
	expectStep(t, "heads that swap cells both hit a body, whatever their lengths",
		`aaaABb ......`, nil,
		`...... ......`, deaths{'A': "body B", 'B': "body A"})
	expectStep(t, "the longest of three takes both kills",
		`.aA.Bbb
		 ...Cccc`, moves{'C': up},
		`...C...
		 ...ccc.`, deaths{'A': "head C", 'B': "head C"})
	expectStep(t, "a snake that dies in a collision still kills",
		`aaA.Bbb
		 .cC....`, moves{'C': up},
		`.......
		 .......`, deaths{'A': "head B", 'B': "head A", 'C': "body A"})
	expectStep(t, "a body comes before a head",
		`..b..
		 ..B..
		 aaA..
		 ..C..
		 ..cc.`, nil,
		`.....
		 .....
		 .aaA.
		 .....
		 .....`, deaths{'B': "body A", 'C': "body A"})
}

func TestLengthFiveBitesItself(t *testing.T) {
	b := newBoard(t, `aaaaA .....`)
	b.steer(down, left, up)
	b.expectDeaths(deaths{'A': "self"})
}

func TestLengthFourCirclesASquare(t *testing.T) {
	b := newBoard(t, `Aa aa`)
	for range 25 {
		b.steer(down, right, up, left)
	}
	b.expect(`Aa aa`)
}

func TestKillsScore(t *testing.T) {
	b := newBoard(t, `aaA.Bb. .......`)
	b.step(nil)
	assert.EqualValues(t, 1, b.snake('A').Kills)
	assert.EqualValues(t, 3, b.snake('A').Score)
	assert.Zero(t, b.snake('B').Score)
}

func TestEqualKillersAreAllCredited(t *testing.T) {
	b := newBoard(t, `aaA.Bbb ...Ccc.`)
	b.step(moves{'C': up})
	b.expectDeaths(deaths{'A': "head B", 'B': "head A", 'C': "head A"})
	for _, snake := range b.Snakes {
		assert.EqualValues(t, 2, snake.Kills)
	}
}

func TestWrapping(t *testing.T) {
	expectStep(t, "over the top", `.A. ... ...`, moves{'A': up}, `.a. ... .A.`, nil, wrap)
	expectStep(t, "over the left", `Aaa. ....`, nil, `aa.A ....`, nil, wrap)
	expectStep(t, "over the right", `.aaA ....`, nil, `A.aa ....`, nil, wrap)
	expectStep(t, "under the bottom", `... ... .A.`, moves{'A': down}, `.A. ... .a.`, nil, wrap)
	expectStep(t, "into a wall", `Aaa# ....`, nil, `...# ....`, deaths{'A': "wall"}, wrap)
	expectStep(t, "into a head", `.Bb.aaA .......`, nil, `A....aa .......`, deaths{'B': "head A"}, wrap)
}

func TestPortals(t *testing.T) {
	b := newBoard(t, `
		aaA1...
		.....1.`)
	b.steer(right)
	b.expect(`
		.aa1...
		.....A.`)
	b.steer(game.Straight, up)
	b.expect(`
		...1..A
		.....aa`)

	expectStep(t, "heads that enter both ends pass each other",
		`aA1.. ..1Bb`, nil,
		`.aB.. ..Ab.`, nil)
	expectStep(t, "heads that enter one end meet at the other",
		`aaA1Bb. 1......`, nil,
		`.aa1... A......`, deaths{'B': "head A"})
	expectStep(t, "over an edge and into a portal",
		`1..aA ..1..`, nil,
		`1...a ..A..`, nil, wrap)
}

func TestABodyOnTheFarEndBlocksAPortal(t *testing.T) {
	b := newBoard(t, `aaA1.Bb ...1...`)
	b.steer(right, right)
	b.expect(`..a1... ...aA..`)
	b.expectDeaths(deaths{'B': "body A"})
}

func TestHunger(t *testing.T) {
	b := newBoard(t, `aaA.. .....`, wrap, hunger)
	b.steer(make([]game.Dir, game.StarveTicks-1)...)
	b.expectDeaths(nil)
	b.steer(right)
	b.expectDeaths(deaths{'A': "hunger"})

	starving := with('A', func(s *game.Snake) { s.Hunger = game.StarveTicks - 1 })
	expectStep(t, "a meal on the last tick saves", `aaA* ....`, nil, `.aaA ....`, nil, hunger, starving)
	expectStep(t, "a pickup is no meal", `aaA+ ....`, nil, `.... ....`, deaths{'A': "hunger"}, hunger, starving)
	expectStep(t, "nobody starves without the option", `aaA. ....`, nil, `.aaA ....`, nil, starving)
	expectStep(t, "the starved are no obstacle",
		`aaA. .bB.`, moves{'B': up},
		`..B. ..b.`, deaths{'A': "hunger"}, hunger, starving)
}

func TestMoveEndsNoRound(t *testing.T) {
	b := newBoard(t, `aaA.Bb. .......`)
	b.Move(&game.Moves{})
	b.expectDeaths(deaths{'B': "head A"})
	assert.True(t, b.Playing())
}
