package lobby

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
)

func TestAMatchStartsTwoSecondsAfterAllAreReady(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.ready(ada)
	s.isIn(Waiting)
	s.ready(bob)
	s.wait(1999 * time.Millisecond)
	s.isIn(Countdown)
	assert.Equal(t, time.Millisecond, s.info().StartsIn)
	s.wait(time.Millisecond)
	s.isIn(Playing)
}

func TestAloneOneNeedsABotButNoCountdown(t *testing.T) {
	s := tell(t, den(), ada)
	s.ready(ada)
	s.wait(time.Hour)
	s.isIn(Waiting)
	s.do(s.Configure(s.now, ada, filled(game.Classic, 2, 8).Settings))
	s.isIn(Playing)
}

func TestACountdownCanEndInNoMatchAndNoWin(t *testing.T) {
	for name, interrupt := range map[string]func(*story){
		"one leaves":        func(s *story) { s.leave(bob) },
		"one drops":         func(s *story) { s.away(bob, true) },
		"one is not ready":  func(s *story) { s.do(s.SetReady(s.now, bob, false)) },
		"one goes to watch": func(s *story) { s.do(s.Sit(s.now, bob, Party{Watch: true})) },
	} {
		t.Run(name, func(t *testing.T) {
			s := tell(t, den(), ada, bob)
			s.ready(ada, bob)
			s.wait(time.Second)
			interrupt(s)
			s.wait(10 * time.Second)
			s.isIn(Waiting)
			assert.Zero(t, s.info().Occupants[0].Standing)
		})
	}
}

func TestAnIdleOwnerLosesTheRoomAndTheMatchStarts(t *testing.T) {
	s := tell(t, den(), ada, bob, cy)
	s.wait(time.Hour) // idling troubles nobody until someone is ready
	s.ready(bob, cy)
	s.wait(idleAfter - 1)
	assert.Empty(t, s.benched)
	s.wait(1 + countdown)
	s.isIn(Playing)
	s.seated("bob", "cy")
	assert.Equal(t, []MemberID{ada}, s.benched)
	assert.Equal(t, bob, s.info().Owner)
}

func TestAnIdleOwnerWhoOnlyWatchesLosesTheRoomToo(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.do(s.Sit(s.now, ada, Party{Watch: true}))
	s.ready(bob)
	s.wait(idleAfter)
	assert.Equal(t, bob, s.info().Owner)
	assert.Empty(t, s.benched)
}

func TestSomeoneWhoChatsIsNotIdle(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.ready(ada)
	s.wait(20 * time.Second)
	s.do(s.say(bob, "one moment"))
	s.wait(idleAfter - 1)
	assert.Empty(t, s.benched)
	s.wait(1)
	assert.Equal(t, []MemberID{bob}, s.benched)
}

func TestOnlySomeoneAloneCanPauseAndAVisitorEndsIt(t *testing.T) {
	s := tell(t, filled(game.Classic, 2, 8), ada)
	pause := func() error { return s.SetPaused(s.now, ada, true) }
	s.refuses(OutOfOrder, pause)
	s.play(ada)
	s.do(pause())
	assert.True(t, s.Paused())
	s.do(s.Join(s.now, visitor(bob)))
	assert.False(t, s.Paused())
	s.refuses(OutOfOrder, pause)
}

func TestAnOpenRoomRunsItselfWhileSomeoneIsThere(t *testing.T) {
	o := filled(game.Arena, 0, 8)
	o.Open = true
	s := tell(t, o, ada)
	s.isIn(Playing)
	assert.Zero(t, s.info().Owner)
	s.refuses(NotOwner, func() error { return s.Stop(s.now, ada, s.outcome()) })
	s.leave(ada)
	s.isIn(Waiting)
}

func TestAnOpenRoomRotatesPastMapsThatAreTooSmall(t *testing.T) {
	o, duel := den(), DefaultSettings(game.Trails)
	duel.Map = "duel"
	o.Open, o.Rotation = true, []Settings{duel, DefaultSettings(game.Royale)}
	s := tell(t, o, ada)
	s.isIn(Waiting)
	next := func() game.Mode {
		s.finish("ada")
		s.wait(resultsFor - 1)
		s.isIn(Results)
		s.wait(1)
		s.isIn(Playing)
		return s.Settings().Rules.Mode
	}
	s.do(s.Join(s.now, visitor(bob)))
	assert.Equal(t, []game.Mode{game.Trails, game.Royale, game.Classic}, []game.Mode{next(), next(), next()})
	s.do(s.Join(s.now, visitor(cy)))
	assert.Equal(t, game.Royale, next())
}
