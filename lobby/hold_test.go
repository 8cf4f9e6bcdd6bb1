package lobby

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func waitingFor(people int) Options {
	o := den()
	o.Settings.WaitFor, o.Settings.Fill = people, 4
	return o
}

func TestAStartIsHeldUntilAllEntrantsAreIn(t *testing.T) {
	s := tell(t, waitingFor(3), ada, bob)
	s.ready(ada, bob)
	s.wait(time.Hour)
	s.isIn(Waiting)
	s.do(s.Join(s.now, visitor(cy)))
	s.ready(cy)
	s.isIn(Countdown)
	s.away(bob, true)
	s.isIn(Waiting)
	s.away(bob, false)
	s.play(bob)
}

func TestAnOwnerWhoWaitsForEntrantsIsNotIdle(t *testing.T) {
	s := tell(t, waitingFor(3), ada, bob)
	s.ready(bob)
	s.wait(time.Hour)
	s.do(s.Join(s.now, visitor(cy)))
	s.ready(cy)
	s.wait(idleAfter - time.Second)
	assert.Equal(t, ada, s.info().Owner)
	s.wait(time.Second)
	assert.Equal(t, []MemberID{ada}, s.benched)
	s.isIn(Waiting)
}

func TestAFullMapWaitsForNobody(t *testing.T) {
	o := waitingFor(3)
	o.Settings.Map = "Duel"
	tell(t, o, ada, bob).play(ada, bob)
}
