package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// headOn is a round that A wins in its first tick.
const headOn = `aaA.Bb. .......`

func wins(mark rune, n uint8) option { return with(mark, func(s *game.Snake) { s.Wins = n }) }

func leaves(mark rune) game.Event { return game.Event{Kind: game.PlayerLeaves, Seat: seatOf(mark)} }

func (b board) expectRound(winners string) {
	b.t.Helper()
	assert.False(b.t, b.Playing(), "the round has ended")
	assert.False(b.t, b.Over, "the match goes on")
	assert.Equal(b.t, seats(winners), b.Winners)
}

func (b board) expectMatch(winners string) {
	b.t.Helper()
	assert.False(b.t, b.Playing(), "the round has ended")
	assert.True(b.t, b.Over, "the match is over")
	assert.Equal(b.t, seats(winners), b.Winners)
}

func TestTheLastSnakeAliveWinsTheRound(t *testing.T) {
	b := newBoard(t, headOn)
	b.wait(9)
	b.expectRound("A")
	b.expect(`.aaA... .......`)
	assert.EqualValues(t, 1, b.RoundEnd)
	assert.EqualValues(t, 1, b.snake('A').Wins)
}

func TestNobodyAliveIsADraw(t *testing.T) {
	b := newBoard(t, `aA.Bb .....`)
	b.step(nil)
	b.expectRound("")
}

func TestTheThirdWinTakesTheMatch(t *testing.T) {
	b := newBoard(t, headOn, wins('A', 2), wins('B', 2))
	b.step(nil)
	b.expectMatch("A")
	b.step(nil, game.Event{Kind: game.RoundBegins, Tick: 5})
	b.expectMatch("A")
}

func TestARoundCannotGoOnForEver(t *testing.T) {
	for name, c := range map[string]struct {
		picture, winners string
		limit, ticks     game.Tick
	}{
		"the longest wins at the limit": {`aA... bbB..`, "B", 10, 10},
		"equal lengths draw":            {`aaA.. bbB..`, "", 10, 10},
		"the default limit":             {`aA... bbB..`, "B", 0, 1800},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBoard(t, c.picture, wrap, timeLimit(c.limit))
			b.wait(int(c.ticks) - 1)
			require.True(t, b.Playing())
			b.step(nil)
			b.expectRound(c.winners)
		})
	}
}

func TestAMatchOfDrawsCannotGoOnForEver(t *testing.T) {
	b := newBoard(t, `aA.Bb .....`, wins('B', 1), func(p *game.Position) { p.Round = 99 })
	b.step(nil)
	b.expectMatch("B")
}

func TestLeavingBeforeTheStartWinsNothing(t *testing.T) {
	for leaveAt := 1; leaveAt < 4; leaveAt++ {
		b := newBoard(t, `A.... B....`, func(p *game.Position) {
			p.RoundStart, p.Snakes[0].Start, p.Snakes[1].Start = 4, 4, 4
		})
		b.wait(leaveAt - 1)
		b.step(nil, leaves('B'))
		b.step(nil)
		b.expectMatch("")
		assert.Zero(t, b.snake('A').Wins)
	}
}

func TestLeavingInPlayForfeits(t *testing.T) {
	b := newBoard(t, `A.... B....`, wins('B', 2))
	b.step(nil, leaves('B'))
	b.step(nil)
	b.expectMatch("A")
}

func TestTeams(t *testing.T) {
	t.Run("the dead share the win", func(t *testing.T) {
		b := newBoard(t, `aaA.Bb. .....cC`, teams("AC", "B"))
		b.step(nil)
		b.expectRound("AC")
		assert.EqualValues(t, 1, b.snake('C').Wins)
	})
	t.Run("friends kill, for no points", func(t *testing.T) {
		b := newBoard(t, `aaA.Bb. cC.....`, teams("AB", "C"))
		b.step(nil)
		b.expectDeaths(deaths{'B': "head A"})
		assert.Zero(t, b.snake('A').Score)
		assert.True(t, b.Playing())
	})
	t.Run("lengths add up at the limit", func(t *testing.T) {
		b := newBoard(t, `aA... bbB.. cC...`, teams("AC", "B"), timeLimit(1))
		b.step(nil)
		b.expectRound("AC")
	})
	t.Run("one team alone has no match", func(t *testing.T) {
		b := newBoard(t, `aA.. bB..`, teams("AB", ""))
		b.step(nil)
		b.expectMatch("")
	})
	t.Run("no seat has no side", func(t *testing.T) {
		assert.Zero(t, newBoard(t, headOn, teams("A", "B")).Side(game.NoSeat))
	})
}

func TestAStandInEarnsNothing(t *testing.T) {
	b := newBoard(t, `aaA*Bb. .......`, standIn('A'))
	b.step(nil)
	b.expectDeaths(deaths{'B': "head A"})
	b.expectRound("")
	a := b.snake('A')
	assert.Len(t, a.Body, 4)
	assert.Equal(t, []int{0, 0, 0, 0}, []int{int(a.Score), int(a.Kills), int(a.Wins), int(a.Longest)})
}

func TestATeamWinsOnlyThroughSomeoneWhoSteers(t *testing.T) {
	b := newBoard(t, `aaA.Bb. .....cC`, teams("AC", "B"), standIn('A'))
	b.step(nil)
	b.expectRound("")

	b = newBoard(t, `aaA.Bb. cC.....`, teams("AC", "B"), standIn('A'))
	b.step(nil)
	b.expectRound("AC")
}

func TestArena(t *testing.T) {
	arena := mode(game.Arena)
	expectStep(t, "every second cell of the dead becomes food",
		`aaaaaaA .......`, nil,
		`.*.*.*. .......`, deaths{'A': "wall"}, arena)
	expectStep(t, "but not under the living",
		`aaaaaaA ..bB...`, moves{'B': up},
		`.*.B.*. ...b...`, deaths{'A': "wall"}, arena)

	t.Run("it has no end of its own", func(t *testing.T) {
		b := newBoard(t, headOn, arena)
		b.wait(2000)
		assert.True(t, b.Playing())
		assert.Equal(t, game.Never, b.Deadline())
	})
	t.Run("at a time limit the best score wins, dead or alive", func(t *testing.T) {
		b := newBoard(t, headOn, arena, timeLimit(2), with('B', func(s *game.Snake) { s.Score = 4 }))
		b.step(nil)
		require.True(t, b.Playing())
		b.step(nil)
		b.expectMatch("B")
	})
}

func TestRoyale(t *testing.T) {
	const picture = `
		*..*...
		.aA....
		..*....
		bB.....
		cC.....`
	b := newBoard(t, picture, mode(game.Royale), atTick(99))
	assert.False(t, b.WallAt(game.Point{}, 100))
	assert.True(t, b.WallAt(game.Point{}, 101), "a ring can be foreseen")
	assert.False(t, b.WallAt(game.Point{X: 1, Y: 1}, 150))
	assert.True(t, b.WallAt(game.Point{X: 1, Y: 1}, 151))
	b.step(nil)
	b.expect(`
		*..*...
		..aA...
		..*....
		.bB....
		.cC....`)
	b.step(nil)
	b.expect(`
		#######
		#..aA.#
		#.*...#
		#.bB..#
		#######`)
	b.expectDeaths(deaths{'C': "wall"})

	expectStep(t, "a head may leave a ring as it closes",
		`aaA. .... ....`, moves{'A': down},
		`#aa# #.A# ####`, nil, mode(game.Royale), atTick(100))
}

func TestRoyaleRingsStopWithTheRoundAndOpenForTheNext(t *testing.T) {
	b := newBoard(t, `..... ..... .A... ..... ....B`, mode(game.Royale), atTick(100))
	b.wait(200)
	b.expect(`##### #...# #aA.# #...# #####`)
	b.step(nil, game.Event{Kind: game.RoundBegins, Tick: b.Tick + 3})
	b.expect(`..... ..... ..... ..... .....`)
}

func TestTrails(t *testing.T) {
	b := newBoard(t, `A... ....`, mode(game.Trails))
	b.steer(right, right, down, left, left)
	b.expect(`aaa. Aaa.`)
	b.steer(up)
	b.expectDeaths(deaths{'A': "self"})
	b.expect(`.... ....`)
}
