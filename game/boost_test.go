package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func boost(p *game.Position) { p.Rules.Boost = true }

func TestBoost(t *testing.T) {
	fast := moves{'A': right.Boosted()}
	expectStep(t, "goes two cells, and costs one",
		`aaaaA.... .........`, fast,
		`...aaaA.. .........`, nil, boost)
	expectStep(t, "turns first",
		`aaaA. ..... .....`, moves{'A': down.Boosted()},
		`...a. ...a. ...A.`, nil, boost)
	expectStep(t, "boosts even if the direction is refused",
		`aaaA... .......`, moves{'A': left.Boosted()},
		`...aaA. .......`, nil, boost)
	expectStep(t, "is a plain turn without the rule",
		`aaaA. ..... .....`, moves{'A': down.Boosted()},
		`.aaa. ...A. .....`, nil)
	expectStep(t, "takes a cell to spare",
		`aaA... ......`, fast,
		`.aaA.. ......`, nil, boost)
	expectStep(t, "eats on both cells",
		`aaaA**. .......`, fast,
		`..aaaA. .......`, nil, boost)
	expectStep(t, "does not jump a wall",
		`aaaA#.. .......`, fast,
		`....#.. .......`, deaths{'A': "wall"}, boost)
	expectStep(t, "dies on its second cell too",
		`aaaA.#. .......`, fast,
		`.....#. .......`, deaths{'A': "wall"}, boost)
	expectStep(t, "goes on beyond a portal",
		`aaaA1.. .1.....`, fast,
		`...a1.. .aA....`, nil, boost)
	expectStep(t, "meets a head on its first cell with the length that it has left",
		`aaaA.Bbb ........`, fast,
		`........ ........`, deaths{'A': "head B", 'B': "head A"}, boost)
	expectStep(t, "runs into a head that has made its move, however short",
		`aaaaaA..Bb ..........`, fast,
		`.......Bb. ..........`, deaths{'A': "body B"}, boost)
	expectStep(t, "meets another boosting head as usual",
		`aaaaA...Bbbb ............`, moves{'A': right.Boosted(), 'B': left.Boosted()},
		`...aaaA..... ............`, deaths{'B': "head A"}, boost)
	expectStep(t, "gives food to whoever is there first",
		`aaaA.*. .....B. .....b.`, fast,
		`.....B. .....b. .......`, deaths{'A': "body B"}, boost)
	expectStep(t, "takes from the far end of a trail",
		`aaaA... .......`, fast,
		`.aaaaA. .......`, nil, mode(game.Trails), boost)
}

func TestABoostLastsUntilTheNextMoveOrTheLastSpareCell(t *testing.T) {
	b := newBoard(t, `aaaaA......................... ..............................`, boost)
	a := b.snake('A')
	b.steer(right.Boosted(), game.Straight)
	assert.Equal(t, right.Boosted(), a.Course())
	b.steer(right, game.Straight)
	assert.EqualValues(t, 4+2+2+1+1, a.Head().X)
	assert.Len(t, a.Body, 4)

	b.steer(right.Boosted())
	const left = 2*game.BoostTicks - 2 // what was paid for is kept
	for range left - 1 {
		b.steer(game.Straight)
	}
	assert.EqualValues(t, 10+2*left, a.Head().X)
	assert.Len(t, a.Body, game.StartLength)
	assert.False(t, b.CanBoost(0))
	b.steer(game.Straight)
	assert.EqualValues(t, 10+2*left+1, a.Head().X)
	assert.Equal(t, right, a.Course())
}

func TestACellThatIsSpentTakesAPointWithIt(t *testing.T) {
	for before, after := range map[uint32]uint32{5: 4, 0: 0} {
		b := newBoard(t, `aaaA..... .........`, boost, with('A', func(s *game.Snake) { s.Score = before }))
		b.steer(right.Boosted(), game.Straight)
		assert.Equal(t, after, b.snake('A').Score)
	}
}

func TestANewLifeHasNoBoost(t *testing.T) {
	b := newBoard(t, `aaaA... .......`, mode(game.Arena), boost)
	b.step(moves{'A': right.Boosted()}, game.Event{Kind: game.SnakeSpawns, Heading: down, Tick: 2})
	assert.Equal(t, down, b.snake('A').Course())
	assert.False(t, b.CanBoost(0))
}

func TestTheHashCoversBoost(t *testing.T) {
	hash := func(change func(*game.Snake)) game.Hash { return newBoard(t, headOn, boost, with('A', change)).Hash() }
	plain := hash(func(*game.Snake) {})
	assert.NotEqual(t, plain, hash(func(s *game.Snake) { s.Boosting = true }))
	assert.NotEqual(t, plain, hash(func(s *game.Snake) { s.Fuel = 1 }))
}

func TestAPositionWithTooMuchBoostIsRefused(t *testing.T) {
	p := newBoard(t, headOn).Position
	p.Snakes[0].Boosting = true
	_, err := game.NewState(p)
	assert.ErrorContains(t, err, "more boost than the rules allow")
	p.Rules.Boost, p.Snakes[0].Fuel = true, game.BoostTicks
	_, err = game.NewState(p)
	assert.ErrorContains(t, err, "more boost than the rules allow")
}
