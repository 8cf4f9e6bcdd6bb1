package lobby

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func TestTheOwnerStartsWhoeverIsReady(t *testing.T) {
	s := tell(t, den(), ada)
	s.refuses(OutOfOrder, func() error { return s.StartNow(s.now, ada) })
	s.do(s.Join(s.now, visitor(bob)))
	s.refuses(NotOwner, func() error { return s.StartNow(s.now, bob) })
	s.do(s.StartNow(s.now, ada))
	s.ready(bob)
	s.do(s.SetReady(s.now, bob, false))
	s.wait(countdown)
	s.isIn(Playing)
	s.seated("ada", "bob")
}

func TestTheOwnersPauseOutlastsVisitorsAndEndsInACountdown(t *testing.T) {
	s := tell(t, den(), ada, bob)
	pause := func() error { return s.PauseAll(s.now, ada, true) }
	s.refuses(OutOfOrder, pause)
	s.play(ada, bob)
	s.refuses(NotOwner, func() error { return s.PauseAll(s.now, bob, true) })
	s.do(pause())
	s.do(s.Join(s.now, visitor(cy)))
	s.wait(time.Minute)
	assert.True(t, s.Paused())
	s.do(s.PauseAll(s.now, ada, false))
	s.wait(resumeAfter - 1)
	assert.True(t, s.Resuming())
	s.wait(1)
	assert.False(t, s.Resuming() || s.Paused())

	s.do(pause())
	s.wait(longestPause - time.Minute - resumeAfter - 1)
	assert.True(t, s.Paused())
	s.wait(1)
	assert.True(t, s.Resuming(), "the match's time for pauses is used up")
	s.refuses(OutOfOrder, pause)
}

func TestPauseAfterPauseCannotHoldAMatch(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.play(ada, bob)
	began := s.now
	for ; s.PauseAll(s.now, ada, true) == nil && s.now.Sub(began) < time.Hour; s.wait(time.Second) {
		s.advance()
		s.do(s.PauseAll(s.now, ada, false))
	}
	assert.InDelta(t, longestPause, s.now.Sub(began), float64(resumeAfter))
	s.do(s.Restart(s.now, ada))
	s.wait(countdown)
	s.refuses(OutOfOrder, func() error { return s.PauseAll(s.now, ada, true) })
	s.finish("bob")
	s.play(ada, bob)
	s.do(s.PauseAll(s.now, ada, true))
}

func TestAMatchCanBeRestartedThreeTimes(t *testing.T) {
	o := den()
	o.Settings.Rules.Teams = 2
	s := tell(t, o, ada, bob)
	for range 2 {
		s.play(ada, bob)
		for range mostRestarts {
			s.do(s.Restart(s.now, ada))
			s.refuses(OutOfOrder, func() error { return s.SetTeam(s.now, bob, 1, 0) })
			s.wait(countdown)
		}
		s.refuses(OutOfOrder, func() error { return s.Restart(s.now, ada) })
		s.refuses(OutOfOrder, func() error { return s.ShuffleTeams(s.now, ada, nil) })
		s.finish("bob")
	}
}

func TestAPauseEndsWithItsOwner(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	s.play(ada, bob, cy)
	s.do(s.PauseAll(s.now, ada, true))
	s.leave(ada)
	assert.True(t, s.Resuming())
}

func TestAShuffleDealsOtherEvenTeams(t *testing.T) {
	o := filled(game.Classic, 6, 8)
	o.Settings.Rules.Teams = 2
	s, random := tell(t, o, ada, bob, cy, stranger), rand.New(rand.NewPCG(1, 1))
	s.play(ada, bob, cy, stranger)
	for range 20 {
		before := s.info().Occupants
		s.do(s.ShuffleTeams(s.now, ada, random))
		s.isIn(Countdown)
		assert.False(t, sameSides(before, s.Occupants()))
		assert.Equal(t, 3, s.teamSize(0))
		assert.Equal(t, 2, s.count(func(o Occupant) bool { return o.Team == 0 && !o.Bot }))
	}
}

func TestAnyKeyRestartsTheIdleTimerWhichIsShown(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.ready(bob)
	for range 30 {
		s.wait(20 * time.Second)
		assert.Equal(t, []Idler{{ada, 10 * time.Second}}, s.info().Idlers)
		s.do(s.Touch(s.now, ada))
	}
	s.isIn(Waiting)
	s.ready(ada)
	assert.Empty(t, s.info().Idlers)
	assert.Empty(t, s.benched)
}

func TestNoMemberCanHoldOffAStart(t *testing.T) {
	for name, c := range map[string]struct {
		spoil  func(s *story)
		within time.Duration
	}{
		"by coming and going": {func(s *story) { s.leave(cy); s.do(s.Join(s.now, visitor(cy))) }, 3 * time.Second},
		"by watching and sitting": {func(s *story) {
			s.do(s.Sit(s.now, cy, Party{Watch: true}))
			s.do(s.Sit(s.now, cy, Party{}))
		}, 3 * time.Second},
		"by toggling ready": {func(s *story) { s.ready(cy); s.do(s.SetReady(s.now, cy, false)) }, 5 * time.Second},
		"by pressing keys":  {func(s *story) { s.do(s.Touch(s.now, cy)) }, longestWait + 3*time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			s := tell(t, den(), ada, bob, cy)
			s.ready(ada, bob)
			for end := s.now.Add(c.within); s.now.Before(end) && s.Phase() != Playing; s.wait(time.Second) {
				c.spoil(s)
			}
			s.isIn(Playing)
		})
	}
}

func TestACrowdsChatIsLimitedButAQuietMemberIsHeard(t *testing.T) {
	const crowd, seconds = 60, 10
	s, said := tell(t, den(), ada), 0
	s.wait(quietFor)
	for id := range MemberID(crowd) {
		s.do(s.Join(s.now, Visitor{ID: 10 + id, Party: Party{Watch: true}}))
	}
	for range seconds {
		s.wait(time.Second)
		for id := range MemberID(crowd) {
			if s.say(10+id, "hi") == nil {
				said++
			}
		}
	}
	assert.Equal(t, roomChatBurst+(seconds-1)*roomChatRate, said)
	s.do(s.say(ada, "hush"))
	s.refuses(TooFast, func() error { return s.say(ada, "please") })
}

func TestAPauseEndsIfItsOwnerDoesNotFollowTheRoom(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	s.play(ada, bob, cy)
	s.do(s.PauseAll(s.now, ada, true))
	saved := s.Save(s.now)
	saved.Members[0].Away = true
	var err error
	s.Room, err = Restore(s.now, saved, den().Maps)
	s.do(err)
	assert.False(t, s.Paused())
	assert.True(t, s.Resuming())
}
