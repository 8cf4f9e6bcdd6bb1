package lobby

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func TestRankGoesByWinThenRoundsThenScore(t *testing.T) {
	end := &game.State{Position: game.Position{Over: true, Winners: 1 << 5, Snakes: []game.Snake{
		{Seated: true, Score: 9}, {}, {Seated: true, Wins: 1}, {Seated: true, Score: 9}, {Seated: true}, {Seated: true},
	}}}
	assert.Equal(t, []Placing{
		{Seat: 5, Place: 1, Won: true}, {Seat: 2, Place: 2, Rounds: 1},
		{Seat: 0, Place: 3, Score: 9}, {Seat: 3, Place: 3, Score: 9}, {Seat: 4, Place: 5},
	}, Rank(end))
	end.Over = false
	assert.False(t, Rank(end)[0].Won, "a round is not the match")
}

func TestStandingsAddUpOverRematchesAndOutlastAVisit(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	s.refuses(OutOfOrder, func() error { return s.Rematch(s.now, ada) })
	s.play(ada, bob, cy)
	s.finish("cy")
	s.finish("cy") // a match counts once
	s.wait(countdown)
	s.isIn(Results)
	assert.Equal(t, "cy", s.info().Placings[0].Name)

	s.do(s.Rematch(s.now, ada))
	s.play(bob, cy)
	assert.Empty(t, s.info().Placings)
	s.finish() // a draw
	s.leave(cy)
	s.do(s.Join(s.now, visitor(cy)))
	assert.Equal(t, Standing{Played: 2}, s.info().Occupants[0].Standing)
	assert.Equal(t, Standing{Played: 2, Won: 1, Points: 2}, s.info().Occupants[2].Standing)
}

func TestAMatchInWhichNoSnakeMovedHasNoResults(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.play(ada, bob)
	s.leave(bob)
	end := s.outcome("ada")
	end.RoundEnd = end.RoundStart - 1
	s.Finish(s.now, end)
	s.isIn(Waiting)
	assert.Zero(t, s.info().Occupants[0].Standing)
}

func TestOnlyAnArenaMatchCanBeStopped(t *testing.T) {
	s := tell(t, den(), ada, bob)
	stop := func() error { return s.Stop(s.now, ada, s.outcome()) }
	s.play(ada, bob)
	s.refuses(OutOfOrder, stop)
	s.finish()
	s.do(s.Configure(s.now, ada, DefaultSettings(game.Arena)))
	s.refuses(OutOfOrder, stop)
	s.play(ada, bob)
	s.do(stop())
	s.isIn(Results)
}

func TestPassersByDoNotPileUpInTheStandings(t *testing.T) {
	s := tell(t, den(), ada)
	for id := bob; id < 2*keptStandings; id++ {
		s.do(s.Join(s.now, Visitor{ID: id, Name: string(rune(0x4e00 + id))}))
		s.play(ada, id)
		s.finish("ada")
		s.leave(id)
	}
	assert.LessOrEqual(t, len(s.standings), keptStandings+game.MaxSeats)
	assert.EqualValues(t, 2*keptStandings-2, s.info().Occupants[0].Standing.Won)
}
