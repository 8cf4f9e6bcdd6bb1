package lobby

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
)

func cupOf(matches int) Options {
	o := den()
	o.Settings, o.Maps = o.Settings.WithCup(matches), assets.Maps()
	o.Settings.Seats = game.MaxSeats
	return o
}

func (s *story) table() (rows []string) {
	for _, row := range s.info().Cup.Rows {
		rows = append(rows, fmt.Sprint(row.Name, " ", row.Points))
	}
	return rows
}

func (s *story) game() string {
	return fmt.Sprintf("%v on %s, limit %d", s.Settings().Rules.Mode, s.Map().Name(), s.Settings().Rules.TimeLimit)
}

func TestACupRunsItselfToThePodium(t *testing.T) {
	s := tell(t, cupOf(4), ada, bob)
	s.play(ada, bob)
	var games []string
	for _, winner := range []string{"bob", "ada", "bob", "bob"} {
		s.isIn(Playing)
		games = append(games, s.game())
		mode := s.Settings().Rules.Mode
		s.finish(winner)
		s.wait(tableFor - 1)
		s.isIn(Results)
		assert.Equal(t, mode, s.Settings().Rules.Mode, "results keep their match's settings")
		s.wait(1)
	}
	assert.Equal(t, []string{"classic on pillars, limit 0", "trails on lanes, limit 0", "arena on portals, limit 900", "royale on open, limit 0"}, games)
	s.wait(time.Hour)
	s.isIn(Results)
	assert.Equal(t, []string{"bob 300", "ada 100"}, s.table())
	s.play(ada, bob)
	assert.Equal(t, []string{"ada 0", "bob 0"}, s.table(), "the next match begins a new cup")
}

func TestACupTakesLatecomersAndKeepsLeavers(t *testing.T) {
	s := tell(t, cupOf(5), ada, bob, cy)
	s.play(ada, bob, cy)
	s.finish("cy")
	s.do(s.Join(s.now, visitor(stranger)))
	s.wait(tableFor)
	s.leave(cy)
	s.finish("stranger")
	assert.Equal(t, []string{"stranger 125", "cy 100", "ada 75", "bob 75"}, s.table())
}

func TestTheOwnerCanBreakChangeAndEndACup(t *testing.T) {
	s := tell(t, cupOf(5), ada, bob)
	s.refuses(OutOfOrder, func() error { return s.EndCup(s.now, ada) })
	s.play(ada, bob)
	s.finish("bob")
	s.do(s.PauseAll(s.now, ada, true))
	s.wait(time.Hour)
	s.isIn(Results)

	next := s.Settings().WithMode(game.Royale)
	next.FitMap, next.Map = false, "duel"
	s.do(s.Configure(s.now, ada, next))
	s.play(ada, bob)
	assert.Equal(t, "royale on duel, limit 0", s.game())
	s.do(s.Restart(s.now, ada))
	s.wait(countdown)
	s.finish("bob")
	s.refuses(NotOwner, func() error { return s.EndCup(s.now, bob) })
	s.do(s.EndCup(s.now, ada))
	s.wait(time.Hour)
	assert.Equal(t, []string{"bob 200", "ada 0"}, s.table())
	assert.True(t, new(s.info().Cup).Over())
}

func TestNobodyIsIdleDuringABreak(t *testing.T) {
	s := tell(t, cupOf(5), ada, bob, cy)
	s.play(ada, bob, cy)
	s.finish("bob")
	s.ready(ada)
	s.do(s.PauseAll(s.now, ada, true))
	assert.False(t, s.info().Members[0].Ready)
	s.ready(bob)

	var err error
	s.Room, err = Restore(s.now, s.Save(s.now), assets.Maps())
	s.do(err)
	s.wait(longestBreak + idleAfter - 1)
	s.isIn(Results)
	assert.Empty(t, s.benched)
	s.wait(1)
	assert.Equal(t, []MemberID{ada, cy}, s.benched, "but a break has an end")
}

func TestALatecomerToAFullMapIsSeatedForTheNextMatch(t *testing.T) {
	o := cupOf(5)
	o.Settings.Rules.Mode, o.Settings.Seats = game.Trails, 8
	s := tell(t, o, ada, bob)
	s.do(s.Sit(s.now, bob, Party{Guests: []string{"b", "c", "d"}}))
	s.do(s.Join(s.now, visitor(cy)))
	s.play(ada, bob, cy)
	require.Len(t, s.Occupants(), s.Map().Capacity())
	assert.Equal(t, 8, s.Summary().Seats)

	for i, name := range []string{"eve", "fay"} {
		s.do(s.Join(s.now, Visitor{ID: MemberID(10 + i), Name: name}))
	}
	s.refuses(RoomFull, func() error { return s.Join(s.now, visitor(stranger)) })
	s.leave(cy)
	s.seated("ada", "bob", "b", "c", "d", "eve")
	s.finish("ada")
	s.wait(tableFor)
	s.isIn(Playing)
	s.seated("ada", "bob", "b", "c", "d", "eve", "fay")
}

func TestAPlayerWhoWatchedComesBackInTheSameColour(t *testing.T) {
	s := tell(t, cupOf(5), ada, bob, cy)
	colour := s.Occupants()[2].Colour
	s.leave(bob)
	s.do(s.Sit(s.now, cy, Party{Watch: true}))
	s.ready(cy)
	assert.Equal(t, colour, s.Occupants()[1].Colour)
}

func TestAnOpenRoomPlaysCupAfterCupAndForgetsOneWhenEmpty(t *testing.T) {
	o := cupOf(2)
	o.Open = true
	s := tell(t, o, ada, bob)
	for _, played := range []int{1, 2, 1} {
		s.finish("ada")
		assert.Equal(t, played, s.info().Cup.Played)
		s.wait(tableFor)
		s.isIn(Playing)
	}
	s.leave(ada)
	s.leave(bob)
	assert.Empty(t, s.table())
}

func TestTheMapFollowsTheCrowdBetweenMatches(t *testing.T) {
	o := cupOf(0)
	o.Settings.FitMap = true
	s := tell(t, o, ada)
	grow := func(to MemberID) string {
		for id := MemberID(len(s.members) + 1); id <= to; id++ {
			s.do(s.Join(s.now, Visitor{ID: id}))
		}
		return s.Settings().Map
	}
	assert.Equal(t, []string{"open", "stadium", "city"}, []string{grow(10), grow(16), grow(17)})
	s.SetWindow(bob, Window{Width: 39, Height: 21})
	assert.Equal(t, "open", s.Map().Name())
	s.do(s.Sit(s.now, bob, Party{Watch: true}))
	assert.Equal(t, "stadium", s.Map().Name(), "a spectator's window does not count")

	s.do(s.StartNow(s.now, ada))
	s.wait(countdown)
	s.SetWindow(ada, Window{Width: 39, Height: 21})
	s.leave(cy)
	restored, err := Restore(s.now, s.Save(s.now), o.Maps)
	require.NoError(t, err)
	assert.Equal(t, []string{"stadium", "stadium"}, []string{s.Map().Name(), restored.Map().Name()}, "a match keeps its map")
}

func TestOneWhoCameTooLateToMoveWinsNothing(t *testing.T) {
	o := cupOf(3)
	o.Settings.Rules.Teams = 2
	s := tell(t, o, ada, bob)
	s.play(ada, bob)
	s.do(s.Join(s.now, visitor(cy)))
	s.finish("ada", "cy")
	assert.Len(t, s.info().Placings, 2)
	assert.Zero(t, s.info().Occupants[2].Standing)
	assert.Equal(t, []string{"ada 100", "bob 0"}, s.table())
}

func TestACupsMatchThatIsCutShortGoesToTheLeader(t *testing.T) {
	s := tell(t, cupOf(3), ada, bob)
	s.play(ada, bob)
	end := s.outcome()
	end.Over, end.Snakes[1].Wins = false, 1
	s.do(s.End(s.now, ada, end))
	assert.Equal(t, []string{"bob 100", "ada 0"}, s.table())
	assert.True(t, s.info().Placings[0].Won)
}
