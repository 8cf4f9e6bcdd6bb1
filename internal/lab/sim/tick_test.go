package sim

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

func TestFramesGoEarlyOnceAllMovesAreIn(t *testing.T) {
	s, _ := alone(t, clean(20*ms))
	s.join("bob", clean(200*ms)).NoKeys = true
	s.Run(5 * second)
	before := s.stats()
	s.Run(10 * second)
	after := s.stats()
	assert.InDelta(t, 100, after.Seals-before.Seals, 1, "sealing early does not move the schedule")
	assert.Equal(t, after.Seals-before.Seals, after.EarlySends-before.EarlySends)
}

func TestAFrozenPlayerCostsTheOthersUnderHalfATickAndGetsTheSeatBack(t *testing.T) {
	s, ada, bob := play(t, Broadband, Broadband)
	bob.Freeze(4 * second)
	s.Run(second)
	assert.Equal(t, game.Never, s.state().Snakes[room(bob).Seats[0]].StandInUntil)
	s.Run(3 * second)
	assert.Equal(t, player.Lost, room(ada).Links[room(bob).Seats[0]].Health)
	s.until("bob steers", 5*second, func() bool { return report(bob).Takeovers == 1 && steering(bob) })
	s.Run(5 * second)
	assert.LessOrEqual(t, s.stats().WorstPastDue, 50*ms)
	assert.Equal(t, 1, report(bob).Takeovers)
	assert.Zero(t, report(ada).LateTurns+report(ada).Takeovers)
	s.inStep(bob)
}

func TestCatchUpTimeSavesATurnThatIsALittleLate(t *testing.T) {
	s, ada := alone(t, clean(60*ms))
	_, heading := shown(ada)
	s.Run(99 * ms)
	ada.Link.HoldBack = func() time.Duration { return 30 * ms }
	ada.Press(clockwise(heading))
	s.Run(10 * ms)
	ada.Link.HoldBack = nil
	s.Run(second)
	assert.Equal(t, 1, report(ada).Turns)
	assert.Zero(t, report(ada).LateTurns)
	assert.InDelta(t, 25*ms, s.stats().WorstPastDue, float64(6*ms))
}

func TestAPressTurnsTheHeadAtOnceAndTheSnakeAtItsNextStep(t *testing.T) {
	s, ada := alone(t, clean(200*ms))
	head, heading := shown(ada)
	s.Run(40 * ms)
	ada.Press(clockwise(heading))
	stillAt, facing := shown(ada)
	assert.Equal(t, head, stillAt)
	assert.Equal(t, clockwise(heading), facing)
	s.nextStep(ada)
	movedTo, _ := shown(ada)
	assert.Equal(t, s.state().Next(head, facing), movedTo)
}

func TestAUTurnWithinOneTickCompletes(t *testing.T) {
	for name, lost := range map[string]int{"on a clean link": 0, "with the first datagram lost": 1, "with its whole tick lost": 3} {
		t.Run(name, func(t *testing.T) {
			s, ada := alone(t, clean(60*ms))
			_, heading := shown(ada)
			ada.Link.Drop = func() bool { lost--; return lost >= 0 }
			ada.Press(clockwise(heading))
			s.Run(40 * ms)
			ada.Press(heading.Opposite())
			s.Run(second)
			snake := s.state().Snakes[0]
			assert.Equal(t, heading.Opposite(), snake.Heading)
			assert.Zero(t, snake.Death.Tick)
			s.inStep(ada)
		})
	}
}

func TestOnlyThreeOfTwentyKeysInATickPlay(t *testing.T) {
	s, ada := alone(t, clean(60*ms))
	_, heading := shown(ada)
	for range 10 {
		ada.Press(clockwise(heading))
		ada.Press(heading)
	}
	s.Run(2 * second)
	assert.Equal(t, 3, report(ada).Turns)
	assert.Equal(t, clockwise(heading), s.state().Snakes[0].Heading)
}

func TestTheFirstMoveOfALifeCanBeSteeredAnyWay(t *testing.T) {
	s := newStory(t, arenaWith(endless()))
	ada := s.join("ada", clean(1500*ms))
	ada.NoKeys = true
	s.until("a spawn", 20*second, func() bool { snake, _ := own(ada); return snake != nil && snake.Alive })
	start, heading := shown(ada)
	ada.Press(clockwise(heading))
	ada.Press(heading.Opposite())
	s.until("the first move", 5*second, func() bool { return s.state().Snakes[0].Head() != start })
	assert.Equal(t, start.Add(heading.Opposite()), s.state().Snakes[0].Head())
}

func TestTurnsThatNeverArriveInTimeAreRolledBack(t *testing.T) {
	s, ada := alone(t, clean(100*ms))
	_, heading := shown(ada)
	// Each move is later than the last, by more than the clock can make up, so no turn is
	// played in the tick that it was predicted for.
	began := s.Now()
	ada.Link.HoldBack = func() time.Duration { return 600*ms + s.Now() - began }
	const ticks = 4
	for i := range ticks {
		ada.Press([]game.Dir{clockwise(heading), heading}[i%2])
		s.nextStep(ada)
	}
	ada.Link.HoldBack = nil
	s.Run(5 * second)
	assert.Equal(t, ticks, report(ada).LateTurns)
	assert.GreaterOrEqual(t, report(ada).Rollbacks, ticks)
	s.inStep(ada)
}

func TestADeathAfterALateTurnSaysByHowMuch(t *testing.T) {
	walled := endless()
	walled.Rules.Wrap = false
	s := newStory(t, arenaWith(walled))
	ada := s.join("ada", clean(60*ms))
	ada.NoKeys = true
	s.until("the head is at the wall", 20*second, func() bool {
		return steering(ada) && func() bool { head, heading := shown(ada); return s.state().Wall(head.Add(heading)) }()
	})
	_, heading := shown(ada)
	s.Run(95 * ms)
	ada.Link.HoldBack = func() time.Duration { return 100 * ms }
	ada.Press(clockwise(heading))
	s.Run(10 * ms)
	assert.Empty(t, ada.View().Match.Deaths)
	s.Run(second)
	deaths := ada.View().Match.Deaths
	require.Len(t, deaths, 1)
	assert.InDelta(t, 45*ms, deaths[0].LateBy, float64(10*ms), "100 ms, less the lead of the press, the margin and the catch-up time")
}

func TestADesyncIsCountedAndRepaired(t *testing.T) {
	s, ada, _ := play(t, clean(300*ms), LAN)
	const frameKind, hashByte = 72, 6
	ada.Tamper = func(body []byte) []byte {
		if body[0] == frameKind {
			body[hashByte]++
			ada.Tamper = nil
		}
		return body
	}
	s.Run(3 * second)
	assert.Equal(t, 1, report(ada).Desyncs)
	assert.EqualValues(t, 1, s.stats().Desyncs)
	assert.InDelta(t, float64(s.state().Tick), float64(ada.View().Match.State.Tick), 3)
	assert.Zero(t, report(ada).Takeovers)
}

func TestJoiningInMidPlayPausesNobody(t *testing.T) {
	s, ada, _ := play(t, LAN, LAN)
	cy := s.join("cy", clean(400*ms))
	s.until("cy steers", 6*second, func() bool { return steering(cy) })
	s.Run(3 * second)
	assert.Less(t, s.stats().WorstPastDue, ms)
	assert.Zero(t, report(ada).LateTurns+report(cy).LateTurns)
	s.inStep(cy)
}

func TestAStallOfTheServerIsChargedToNobody(t *testing.T) {
	for _, stall := range []time.Duration{130 * ms, second, 3 * second, 8 * second} {
		s, ada, bob := play(t, clean(40*ms), clean(200*ms))
		s.Server.Freeze(stall)
		s.Run(stall + 5*second)
		assert.Zero(t, s.stats().StandIns, stall)
		if stall <= second {
			assert.Zero(t, report(ada).LateTurns+report(bob).LateTurns, stall)
		}
		s.inStep(ada)
		s.inStep(bob)
	}
}

func TestThePictureStopsWhileFramesAreOverdue(t *testing.T) {
	s, ada := alone(t, clean(100*ms))
	ada.Link.Cut(1500 * ms)
	s.Run(400 * ms)
	assert.False(t, ada.View().Match.Stalled)
	s.Run(400 * ms)
	stopped, step := ada.View().Match, ada.Player.Tick()
	s.Run(400 * ms)
	assert.True(t, ada.View().Match.Stalled)
	assert.Equal(t, stopped.Tick, ada.View().Match.Tick)
	assert.Equal(t, step+4, ada.Player.Tick(), "the clock goes on")
}

func TestAPlayerAloneCanPause(t *testing.T) {
	s := newStory(t, arenaWith(endless()))
	settings := endless()
	settings.Fill = 3
	ada := s.Add("ada", LAN, &player.Create{Room: "solo", Settings: settings})
	s.until("play", 3*second, func() bool { return steering(ada) })
	ada.Send(&player.Pause{Paused: true})
	s.Run(10 * ms)
	at := s.state().Tick
	s.Run(2 * time.Minute)
	assert.Equal(t, at, s.state().Tick)
	ada.Kill()
	ada.Start()
	s.Run(second)
	assert.Equal(t, at, ada.View().Match.State.Tick, "a client that is started again sees the board")
	ada.Send(&player.Pause{})
	s.Run(2 * second)
	assert.InDelta(t, second, ada.View().Room.StartsAt.Sub(ada.Now()), float64(10*ms), "a countdown comes first")
	turn := s.state().Snake(0).Heading%game.Left + 1
	ada.Press(turn)
	s.Run(second)
	assert.Equal(t, at, s.state().Tick)
	s.until("the next tick", second, func() bool { return s.state().Tick > at })
	assert.Equal(t, turn, s.state().Snake(0).Heading, "a turn in the countdown is the first move")
	s.Run(2600 * ms)
	assert.InDelta(t, float64(at+27), float64(s.state().Tick), 2)
	assert.Zero(t, report(ada).Takeovers+report(ada).Reconnects)
	s.inStep(ada)
}

func TestBriskPaceFollowsTheSlowestPlayer(t *testing.T) {
	brisk := endless()
	brisk.Pace = tick.Brisk
	s := newStory(t, arenaWith(brisk))
	ada := s.join("ada", clean(10*ms))
	s.Add("watcher", clean(300*ms), &player.Join{Room: "arena", Party: lobby.Party{Watch: true}})
	s.Run(20 * second)
	assert.Equal(t, 50*ms, ada.Player.Period(), "the floor is half the tick")
	bob := s.join("bob", clean(60*ms))
	s.Run(20 * second)
	assert.InDelta(t, 75*ms, ada.Player.Period(), float64(10*ms))
	assert.Equal(t, ada.Player.Period(), bob.Player.Period())
	assert.Zero(t, report(ada).LateTurns+report(bob).LateTurns)

	o := arenaWith(brisk)
	o.LAN = true
	s = newStory(t, o)
	ada = s.join("ada", LAN)
	s.Run(20 * second)
	assert.Equal(t, 80*ms, ada.Player.Period(), "in LAN mode the floor is the minimum wait")
}

func TestClocksConvergeWithoutOscillating(t *testing.T) {
	for _, period := range []time.Duration{tick.MinPeriod, tick.MaxPeriod} {
		for _, pace := range []tick.Pace{tick.Steady, tick.Brisk} {
			settings := endless()
			settings.Period, settings.Pace = period, pace
			s := newStory(t, arenaWith(settings))
			drifting := Profile{RTT: 200 * ms, Jitter: 3 * ms, Drift: 0.001}
			ada := s.join("ada", drifting)
			s.Run(200 * period)
			s.nextStep(ada)
			// A clock that oscillated would run ahead of even steps, and then behind them.
			began, steady := s.Now(), ada.Player.Period()
			for i := 1; i <= 400; i++ {
				s.nextStep(ada)
				require.InDelta(t, time.Duration(i)*steady, s.Now()-began, float64(8*ms), "%v %v, step %d", period, pace, i)
			}
			assert.Zero(t, report(ada).LateTurns+report(ada).Takeovers)
		}
	}
}

func TestAJumpInTheRoundTripCostsNoStandIn(t *testing.T) {
	for _, period := range []time.Duration{tick.MinPeriod, tick.DefaultPeriod, tick.MaxPeriod} {
		settings := endless()
		settings.Period = period
		s := newStory(t, arenaWith(settings))
		ada := s.join("ada", Broadband)
		s.Run(10 * second)
		ada.Link.RTT = 300 * ms
		s.Run(max(2*second, 6*period))
		late := report(ada).LateTurns
		s.Run(20 * second)
		assert.Zero(t, report(ada).Takeovers, period)
		assert.Equal(t, late, report(ada).LateTurns, "the clock has caught up")

		ada.Link.RTT = 40 * ms
		s.Run(10 * second)
		assert.Less(t, ada.View().Link.Lead, 60*ms, "and gives the lead back")
	}
}
