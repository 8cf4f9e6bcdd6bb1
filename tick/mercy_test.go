package tick

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// cutOff has seat 1 one row below seat 0 and three cells ahead. Both head right, so a turn up in
// tick 1 puts seat 1's body on the cell that seat 0 enters in tick 3.
func cutOff(t *testing.T) *game.State {
	p := runners(t, 2).Position
	p.Snakes[0].Body = []game.Point{{X: 5, Y: 8}, {X: 4, Y: 8}, {X: 3, Y: 8}, {X: 2, Y: 8}, {X: 1, Y: 8}}
	p.Snakes[1].Body = []game.Point{{X: 8, Y: 9}, {X: 7, Y: 9}, {X: 6, Y: 9}, {X: 5, Y: 9}}
	s, err := game.NewState(p)
	require.NoError(t, err)
	return s
}

var cutsIn = []Turn{{1, 1, game.Up}, {1, 2, game.Right}}

// sealThree plays three ticks. Seat 0's client has a round trip, and sends what moves returns.
func sealThree(t *testing.T, mercy bool, rtt time.Duration, moves func(game.Tick) Moves, others ...Turn) (seals []Sealed) {
	state := cutOff(t)
	s := NewSealer(zero, state, SealerOptions{Mercy: mercy})
	far, near := s.Add(), s.Add()
	far.Seats, far.RTT, far.Guesses, near.Seats = 1, rtt, true, 2
	for n := game.Tick(1); n <= 3; n++ {
		now := zero.Add(time.Duration(n) * DefaultPeriod)
		s.Receive(now, far, moves(n))
		s.Receive(now, near, Moves{Through: n, Seen: n - 1, Turns: slices.Concat(cutsIn, others)})
		seals = append(seals, s.Seal(now))
		state.Step(&seals[n-1].Frame)
	}
	return seals
}

func blind(n game.Tick) Moves { return Moves{Through: n} }

func TestMercyReadsNoOtherMoveForTheTick(t *testing.T) {
	for _, d := range game.Dirs() {
		last := sealThree(t, true, 200*ms, blind, Turn{1, 3, d})[2]
		assert.Equal(t, game.Moves{game.Up, d}, last.Frame.Moves)
		assert.EqualValues(t, 1, last.Swerved)
	}
}

func TestMercyLooksBackNoFurtherThanTheLinkAndTheClientsOwnWord(t *testing.T) {
	seeing := func(n game.Tick) Moves { return Moves{Through: n, Seen: n - 1} }
	unnoticing := func(n game.Tick) Moves { return Moves{Through: n, Seen: n - 1, Unnoticed: 2} }
	assert.Zero(t, sealThree(t, false, 200*ms, blind)[2].Swerved, "switched off")
	assert.Zero(t, sealThree(t, true, ms, blind)[2].Swerved, "a client with no lag claims to have seen nothing")
	assert.Zero(t, sealThree(t, true, 100*ms, blind)[2].Swerved, "its link hides only one frame")
	assert.Zero(t, sealThree(t, true, 200*ms, seeing)[2].Swerved, "it had the frames")
	assert.NotZero(t, sealThree(t, true, 200*ms, unnoticing)[2].Swerved, "they had only just come")
	assert.EqualValues(t, 5, LookBack(time.Minute, DefaultPeriod))
}

func TestAClientForeseesASwerveAndKnowsItInTheFrame(t *testing.T) {
	seals := sealThree(t, true, 200*ms, blind)
	p := NewPredictor(cutOff(t))
	p.Seats, p.LookBack, p.Mercy = 1, 2, true
	for n := range game.Tick(3) {
		p.Commit(n + 1)
	}
	assert.Equal(t, game.Point{X: 8, Y: 8}, p.Forecast(3).Snakes[0].Body[0])

	p.Confirm(&seals[0].Frame)
	p.Confirm(&seals[1].Frame)
	foreseen := p.Forecast(3).Snakes[0]
	assert.Equal(t, game.Point{X: 7, Y: 7}, foreseen.Body[0])
	assert.EqualValues(t, 3, foreseen.Swerved)
	assert.False(t, foreseen.Held)
	assert.True(t, p.Press(0, game.Right), "the snake now faces up")

	assert.Equal(t, Outcome{Swerved: 1}, p.Confirm(&seals[2].Frame))
	assert.Equal(t, foreseen.Body, p.Confirmed().Snakes[0].Body)
}

func TestADeathOnACellThatNoFrameHadShownIsUnseen(t *testing.T) {
	for lookBack, unseen := range map[game.Tick]game.SeatSet{0: 0, 1: 0, 2: 1} {
		p := NewPredictor(cutOff(t))
		p.Seats, p.LookBack = 1, lookBack
		for n := range game.Tick(3) {
			p.Commit(n + 1)
		}
		var last Outcome
		for _, sealed := range sealThree(t, false, 200*ms, blind) {
			last = p.Confirm(&sealed.Frame)
		}
		require.False(t, p.Confirmed().Snakes[0].Alive)
		assert.Equal(t, unseen, last.Unseen, "looking back %d", lookBack)
	}
}

func TestAForecastHasTheOthersTakeNearFoodAndAvoidDeath(t *testing.T) {
	ahead := func(change func(*game.Position)) []game.Point {
		position := cutOff(t).Position
		position.Rules.Wrap = false
		change(&position)
		s, err := game.NewState(position)
		require.NoError(t, err)
		p := NewPredictor(s)
		p.Seats = 1
		f := p.Forecast(2)
		assert.True(t, f.State.Snakes[0].Alive && f.State.Snakes[1].Alive)
		return f.Snakes[1].Ahead
	}
	food := func(x, y int16) func(*game.Position) {
		return func(p *game.Position) { p.Items = []game.Item{{At: game.Point{X: x, Y: y}}} }
	}
	body := func(heading game.Dir, cells ...game.Point) func(*game.Position) {
		return func(p *game.Position) { p.Snakes[1].Body, p.Snakes[1].Heading = cells, heading }
	}
	assert.Equal(t, []game.Point{{X: 9, Y: 9}, {X: 10, Y: 9}}, ahead(food(8, 20)), "food that is far off")
	assert.Equal(t, []game.Point{{X: 9, Y: 9}, {X: 9, Y: 10}}, ahead(food(9, 12)), "food that is near")
	assert.Equal(t, []game.Point{{X: 38, Y: 1}, {X: 38, Y: 2}}, ahead(body(game.Right, game.Point{X: 38}, game.Point{X: 37})), "a wall")
	assert.Equal(t, []game.Point{{X: 8, Y: 9}, {X: 9, Y: 9}}, ahead(body(game.Up, game.Point{X: 7, Y: 9}, game.Point{X: 7, Y: 10})), "the player's path")
}
