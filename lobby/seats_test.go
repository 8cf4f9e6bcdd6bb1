package lobby

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func filled(mode game.Mode, fill, seats int) Options {
	o := den()
	o.Settings.Rules.Mode, o.Settings.Fill, o.Settings.Seats = mode, fill, seats
	return o
}

func TestAPartyGetsInWholeOrNotAtAll(t *testing.T) {
	s, v := tell(t, filled(game.Classic, 0, 4), ada), visitor(bob)
	join := func() error { return s.Join(s.now, v) }
	v.Party.Guests = []string{"ada", "", "x", "y"}
	s.refuses(BadRequest, join)
	v.Party.Guests = v.Party.Guests[:3]
	s.refuses(RoomFull, join)
	v.Party.Guests = v.Party.Guests[:2]
	s.do(join())
	s.seated("ada", "bob", "ada 2", "player")
	s.leave(bob)
	s.seated("ada")
}

func TestGuestsComeAndGoWithoutMovingTheirHost(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.do(s.Sit(s.now, ada, Party{Guests: []string{"eve", "fay"}}))
	s.do(s.Sit(s.now, ada, Party{Guests: []string{"fay", "eve"}}))
	s.seated("ada", "bob", "fay", "eve")
	s.play(ada, bob)
	s.do(s.Sit(s.now, ada, Party{Guests: []string{"gus"}}))
	s.seated("ada", "bob", "fay") // a new name would cost her the snake
	assert.Equal(t, game.SeatSet(0b101), s.Seats(ada))
}

func TestASpectatorHoldsUpNothingAndSitsByGettingReady(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	s.do(s.Sit(s.now, cy, Party{Watch: true}))
	s.play(ada, bob)
	s.finish("ada")
	s.ready(cy)
	s.seated("ada", "bob", "cy")
}

func TestTheOwnerAddsAndRemovesBots(t *testing.T) {
	s := tell(t, filled(game.Classic, 0, 2), ada)
	s.refuses(BadRequest, func() error { return s.AddBot(s.now, ada, 0) })
	s.do(s.AddBot(s.now, ada, bots.Hard))
	assert.Equal(t, bots.Hard, s.Occupants()[1].Level)
	s.refuses(RoomFull, func() error { return s.AddBot(s.now, ada, bots.Easy) })
	s.refuses(RoomFull, func() error { return s.Join(s.now, visitor(bob)) })
	s.refuses(BadRequest, func() error { return s.RemoveBot(s.now, ada, 0) })
	s.do(s.RemoveBot(s.now, ada, 1))
	s.seated("ada")
}

func TestFillersMakeWayAndComeBack(t *testing.T) {
	s := tell(t, filled(game.Classic, 3, 8))
	s.seated()
	s.do(s.Join(s.now, visitor(ada)))
	s.seated("ada", "Adder", "Boa")
	s.do(s.Join(s.now, visitor(bob)))
	s.seated("ada", "Adder", "bob")
	s.leave(bob)
	s.seated("ada", "Adder", "Boa")
	s.do(s.RemoveBot(s.now, ada, 1))
	s.seated("ada", "Boa")
	s.leave(ada)
	s.seated()
}

func TestAFillerPlaysOutItsRound(t *testing.T) {
	s := tell(t, filled(game.Classic, 2, 8), ada)
	s.play(ada)
	s.do(s.Join(s.now, visitor(bob)))
	s.seated("ada", "Adder", "bob")
	s.BetweenRounds()
	s.seated("ada", "bob")
}

func TestAFillerGoesAtOnceInAnArenaOrAFullRoom(t *testing.T) {
	for _, o := range []Options{filled(game.Arena, 2, 8), filled(game.Classic, 2, 2)} {
		s := tell(t, o, ada)
		s.play(ada)
		s.do(s.Join(s.now, visitor(bob)))
		s.seated("ada", "bob")
	}
}

func TestTeamsAreDealtEvenlyAndCanBeChosen(t *testing.T) {
	s, settings := tell(t, den(), ada, bob, cy), DefaultSettings(game.Classic)
	s.refuses(BadRequest, func() error { return s.SetTeam(s.now, ada, 0, 0) })
	settings.Rules.Teams = 2
	s.do(s.Configure(s.now, ada, settings))
	assert.Equal(t, []int{0, 1, 0}, s.teams())
	s.refuses(BadRequest, func() error { return s.SetTeam(s.now, ada, 0, 2) })
	s.refuses(BadRequest, func() error { return s.SetTeam(s.now, ada, 7, 1) })

	s.do(s.SetTeam(s.now, bob, 1, 0))
	s.ready(ada, bob, cy)
	s.isIn(Waiting) // one team is no match
	s.do(s.SetTeam(s.now, ada, 2, 1))
	s.isIn(Countdown)
}

func TestTeamsStayEvenAsFillersMakeWay(t *testing.T) {
	for _, seats := range []int{4, 8} {
		o := filled(game.Classic, 4, seats)
		o.Settings.Rules.Teams = 2
		s := tell(t, o)
		for id := ada; id <= stranger; id++ {
			s.do(s.Join(s.now, visitor(id)))
			assert.ElementsMatch(t, []int{0, 0, 1, 1}, s.teams(), "with %d people and %d seats", id, seats)
		}
	}
}
