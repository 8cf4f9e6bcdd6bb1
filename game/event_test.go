package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func TestItemsAppearAfterTheMovesAndOnlyOnFreeFloor(t *testing.T) {
	b := newBoard(t, `A.*#1.. ......1`, mode(game.Arena))
	var events []game.Event
	for x := int16(8); x > 1; x-- {
		events = append(events, game.Event{Kind: game.ItemAppears, At: game.Point{X: x}, Item: game.Grow})
	}
	b.step(nil, append(events, game.Event{Kind: game.ItemAppears, At: game.Point{Y: 1}, Item: 9})...)
	b.expect(`aA*#1++ ......1`)
	assert.Equal(t, []game.Item{
		{At: game.Point{X: 2}}, {At: game.Point{X: 5}, Kind: game.Grow}, {At: game.Point{X: 6}, Kind: game.Grow},
	}, b.Items)
}

func TestASpawnIsAnnouncedAndProtected(t *testing.T) {
	b := newBoard(t, `aA.... ......`, mode(game.Arena), wrap)
	b.step(nil,
		game.Event{Kind: game.PlayerJoins, Seat: 1, Player: game.Player{Name: "bob"}},
		game.Event{Kind: game.SnakeSpawns, Seat: 1, At: game.Point{X: 3}, Heading: down, Tick: 4})
	b.expect(`.aAB.. ......`)
	assert.False(t, b.Moving(1))
	b.wait(2)
	b.expect(`...BA. ......`)
	assert.True(t, b.Moving(1))
	b.step(nil)
	b.expect(`...baA ...B..`)
	assert.True(t, b.snake('B').Ghost(4+14))
	assert.False(t, b.snake('B').Ghost(4+15))
}

func TestANewRoundClearsTheBoardAndKeepsTheRecords(t *testing.T) {
	b := newBoard(t, `aaA.Bb. *.....+`)
	b.step(nil)
	b.step(nil,
		game.Event{Kind: game.RoundBegins, Tick: 5},
		game.Event{Kind: game.SnakeSpawns, Seat: 1, Heading: right, Tick: 5})
	b.expect(`B...... .......`)
	assert.EqualValues(t, 2, b.Round)
	assert.Zero(t, b.Winners)
	assert.EqualValues(t, 1, b.snake('A').Wins)
	assert.EqualValues(t, 3, b.snake('A').Score)
	assert.False(t, b.snake('B').Ghost(5), "only arena protects a spawn")
}

func TestALeaverVanishes(t *testing.T) {
	b := newBoard(t, `aaaA. .....`, mode(game.Arena))
	b.step(nil, leaves('A'))
	b.step(nil)
	b.expect(`..... .....`)
	assert.Nil(t, b.Snake(0))
}

func TestANewcomerInheritsNothing(t *testing.T) {
	b := newBoard(t, headOn)
	ada := game.Player{Name: "ada", Colour: 5}
	b.step(nil, game.Event{Kind: game.PlayerJoins, Seat: 0, Player: ada})
	assert.Equal(t, game.Snake{Player: ada, Seated: true}, *b.snake('A'))
	assert.Zero(t, b.Winners)
	b.expect(`....... .......`)
}

func TestAStandInSteersUntilTheHandBack(t *testing.T) {
	b := newBoard(t, `A***** ......`, mode(game.Arena))
	b.step(nil, game.Event{Kind: game.StandInSteers})
	b.step(nil, game.Event{Kind: game.HandBack, Tick: 4})
	b.step(nil)
	assert.EqualValues(t, 1, b.snake('A').Score)
	b.step(nil)
	assert.EqualValues(t, 2, b.snake('A').Score)
}

func TestSenselessEventsChangeNothing(t *testing.T) {
	for _, e := range []game.Event{
		{Kind: 99},
		{Kind: game.PlayerLeaves, Seat: 7},
		{Kind: game.HandBack, Seat: game.NoSeat},
		{Kind: game.PlayerJoins, Seat: game.MaxSeats},
		{Kind: game.PlayerJoins, Player: game.Player{Team: game.MaxTeams}},
		{Kind: game.PlayerJoins, Player: game.Player{Colour: game.Colours}},
		{Kind: game.SnakeSpawns, Heading: game.Straight},
		{Kind: game.SnakeSpawns, Heading: up, At: game.Point{X: -1}},
		{Kind: game.SnakeSpawns, Heading: up, At: game.Point{X: 3}},
	} {
		b, untouched := newBoard(t, `A..# B...`), newBoard(t, `A..# B...`)
		b.step(nil, e)
		untouched.step(nil)
		assert.Equal(t, untouched.Position, b.Position, "%+v", e)
	}
}
