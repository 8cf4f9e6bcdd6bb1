package lobby

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func TestTheFirstToComeOwnsTheRoom(t *testing.T) {
	s := tell(t, den(), ada, bob)
	assert.Equal(t, ada, s.info().Owner)
	assert.Equal(t, game.SeatSet(0b10), s.Seats(bob))
	assert.Equal(t, Summary{Name: "den", Map: "open", People: 2, Seats: 8}, s.Summary())
	s.refuses(OutOfOrder, func() error { return s.Join(s.now, visitor(bob)) })
	s.refuses(BadRequest, func() error { return s.Join(s.now, visitor(0)) })
}

func TestEqualNamesBothGetInAndCanBeToldApart(t *testing.T) {
	s, long := tell(t, den()), strings.Repeat("x", 24)
	for i, name := range []string{"ada", "ADA", "a\u200bda", "\x1b", "", long, long} {
		s.do(s.Join(s.now, Visitor{ID: MemberID(i + 1), Name: name}))
	}
	s.seated("ada", "ADA 2", "ada 3", "player", "player 2", long, long[:22]+" 2")
}

func TestAColourIsAWish(t *testing.T) {
	s := tell(t, den())
	for i, wishAndResult := range [][2]uint8{{5, 5}, {5, 0}, {255, 1}} {
		s.do(s.Join(s.now, Visitor{ID: MemberID(i + 1), Colour: wishAndResult[0]}))
		assert.Equal(t, wishAndResult[1], s.Occupants()[i].Colour)
	}
}

func TestAPasswordKeepsOutPlayersAndSpectators(t *testing.T) {
	o := den()
	o.Password = "sesame"
	s := tell(t, o)
	for _, password := range []string{"", "Sesame", "sesame "} {
		s.refuses(WrongPassword, func() error { return s.Join(s.now, Visitor{ID: ada, Password: password, Party: Party{Watch: true}}) })
	}
	s.do(s.Join(s.now, Visitor{ID: ada, Password: "sesame"}))
	assert.True(t, s.info().Locked && s.Summary().Locked)
}

func TestAFullRoomTakesSpectatorsUpToItsLimit(t *testing.T) {
	o := den()
	o.Settings.Map = "duel"
	s := tell(t, o, ada, bob)
	s.refuses(RoomFull, func() error { return s.Join(s.now, visitor(cy)) })
	for id := cy; id <= MaxMembers; id++ {
		s.do(s.Join(s.now, Visitor{ID: id, Party: Party{Watch: true}}))
	}
	assert.Equal(t, MaxMembers-2, s.Summary().Spectators)
	s.refuses(RoomFull, func() error { return s.Join(s.now, Visitor{ID: 999, Party: Party{Watch: true}}) })
	s.refuses(RoomFull, func() error { return s.SetReady(s.now, cy, true) })
}

func TestTheOwnerDropsAndTheMatchStillStarts(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	s.away(ada, true)
	assert.Equal(t, bob, s.info().Owner)
	s.play(bob, cy)
}

func TestARoomPassesToAPlayerBeforeASpectator(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	s.do(s.Sit(s.now, bob, Party{Watch: true}))
	s.leave(ada)
	assert.Equal(t, cy, s.info().Owner)
	s.leave(cy)
	assert.Equal(t, bob, s.info().Owner)
}

func TestAPlayerWhoComesBackHasTheSameSeatAndName(t *testing.T) {
	s := tell(t, den(), ada)
	before := s.info()
	s.away(ada, false) // the old connection still looked open
	assert.Equal(t, before, s.info())
	s.away(ada, true)
	assert.True(t, s.info().Members[0].Away)
	s.away(ada, false)
	assert.Equal(t, before, s.info())
}

func TestAKickLastsFiveMinutesUnderAnyName(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.do(s.Kick(s.now, ada, bob))
	s.seated("ada")
	s.wait(5*time.Minute - 1)
	s.refuses(Kicked, func() error { return s.Join(s.now, Visitor{ID: cy, Name: "not bob", Identity: "bob"}) })
	s.wait(1)
	s.do(s.Join(s.now, visitor(bob)))
}

func TestAnOwnerCannotBarTheirOwnAddress(t *testing.T) {
	s := tell(t, den(), ada)
	s.do(s.Join(s.now, Visitor{ID: bob, Identity: "ada"}))
	s.do(s.Kick(s.now, ada, bob))
	s.do(s.Join(s.now, Visitor{ID: cy, Identity: "ada"}))
}

func TestKickAndHandOnNeedSomeoneElse(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	for _, target := range []MemberID{0, ada, stranger} {
		s.refuses(BadRequest, func() error { return s.Kick(s.now, ada, target) })
		s.refuses(BadRequest, func() error { return s.HandOn(s.now, ada, target) })
	}
	s.away(bob, true)
	s.refuses(BadRequest, func() error { return s.HandOn(s.now, ada, bob) })
	s.do(s.HandOn(s.now, ada, cy))
	assert.Equal(t, cy, s.info().Owner)
}
