package sim

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/transport/sender"
)

func TestEveryProfileMeetsItsTargets(t *testing.T) {
	for _, target := range []struct {
		Profile
		late float64
		wait int
	}{{LAN, 0, 10}, {Broadband, 0.02, 50}, {Wifi, 0.1, 80}, {Far, 0.1, 80}, {Awful, 1, 250}} {
		result, err := Trial{Profiles: []Profile{target.Profile}, Players: 4, Ticks: 1000, Seed: 1}.Run()
		require.NoError(t, err)
		assert.LessOrEqual(t, result.Late(), target.late, target.Name)
		assert.LessOrEqual(t, result.Wait(target.RTT), target.wait, target.Name)
		assert.Zero(t, result.Takeovers(), target.Name)
		turns := 0
		for _, p := range result.Players {
			turns += p.Turns
		}
		assert.InDelta(t, 250, turns/4, 40, "players turn on about one tick in four")
	}
}

func TestTheSameSeedGivesTheSameRun(t *testing.T) {
	run := func(seed uint64) Result {
		result, err := Trial{Profiles: []Profile{Awful, Wifi}, Players: 3, Ticks: 300, Seed: seed}.Run()
		require.NoError(t, err)
		return result
	}
	assert.Equal(t, run(7), run(7))
	assert.NotEqual(t, run(7), run(8))
}

func TestACleanLinkStaysWithinItsBudget(t *testing.T) {
	trial := Trial{Profiles: []Profile{{RTT: 40 * ms, Jitter: 3 * ms}}, Players: 8, Ticks: 1000, Seed: 1}
	result, err := trial.Run()
	require.NoError(t, err)
	assert.LessOrEqual(t, result.Room.Down, 1200)
	assert.LessOrEqual(t, result.Room.Up, 1500)
}

func TestRepeatsAndMirrorTurnOnUnderLossAndOffAgain(t *testing.T) {
	s, ada, _ := play(t, clean(60*ms), LAN)
	datagramsASecond := func() (up, down int) {
		upBefore, downBefore := ada.Link.Traffic()
		s.Run(10 * second)
		upAfter, downAfter := ada.Link.Traffic()
		return (upAfter.Datagrams - upBefore.Datagrams) / 10, (downAfter.Datagrams - downBefore.Datagrams) / 10
	}
	ada.Link.Loss = 0.05
	s.Run(5 * second)
	up, down := datagramsASecond()
	assert.Greater(t, up, 20)
	assert.GreaterOrEqual(t, down, 20)

	ada.Link.Loss = 0
	s.Run(20 * second)
	up, down = datagramsASecond()
	assert.Less(t, up, 15)
	assert.LessOrEqual(t, down, 2)
}

func TestLaggingOnPurposeSpoilsNobodyElsesGame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	during := func(every, length, hold time.Duration) func(time.Duration) time.Duration {
		return func(now time.Duration) time.Duration {
			if now%every < length {
				return hold
			}
			return 0
		}
	}
	for name, pattern := range map[string]func(now time.Duration) time.Duration{
		"at random":          func(time.Duration) time.Duration { return time.Duration(random.Int64N(int64(200 * ms))) },
		"every third tick":   during(300*ms, 100*ms, 90*ms),
		"four ticks in nine": during(900*ms, 400*ms, 450*ms),
		"in long spells":     during(20*second, 3*second, 2*second),
		"more and more":      func(now time.Duration) time.Duration { return now % (2 * second) / 2 },
	} {
		t.Run(name, func(t *testing.T) {
			trial := Trial{Profiles: []Profile{Broadband, Awful, Wifi, LAN}, Players: 4, Ticks: 800, Seed: 3}
			w, err := trial.Begin()
			require.NoError(t, err)
			w.Clients[0].Link.HoldBack = func() time.Duration { return pattern(w.Now()) }
			result, err := trial.Finish(w)
			require.NoError(t, err)
			assert.Zero(t, result.Players[2].LateTurns+result.Players[3].LateTurns)
			assert.LessOrEqual(t, result.Room.MeanPastDue, 10.0)
			assert.LessOrEqual(t, result.Room.WorstPastDue, 50.0)
		})
	}
}

func TestFaultsThatPassWithoutAStandIn(t *testing.T) {
	for name, tc := range map[string]struct {
		fault      func(*Link)
		transport  player.Transport
		reconnects int
	}{
		"UDP is blocked":      {func(l *Link) { l.NoUDP = true }, player.TCP, 0},
		"TCP hangs":           {(*Link).HangTCP, player.UDP, 1},
		"the address changes": {(*Link).Roam, player.UDP, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s, ada, bob := play(t, Profile{RTT: 40 * ms, Jitter: 3 * ms}, Broadband)
			tc.fault(ada.Link)
			assert.False(t, s.RunUntil(20*second, func() bool { return s.stats().StandIns > 0 }))
			assert.Equal(t, tc.transport, report(ada).Transport)
			assert.Equal(t, tc.reconnects, report(ada).Reconnects)
			assert.LessOrEqual(t, report(ada).LateTurns, 2)
			assert.Zero(t, report(bob).LateTurns)
			s.inStep(ada)
		})
	}
}

func TestMovesGoByTCPUntilUDPWorks(t *testing.T) {
	s, ada, _ := play(t, Profile{RTT: 40 * ms, NoUDP: true}, LAN)
	s.Run(10 * second)
	assert.Equal(t, player.TCP, report(ada).Transport)
	assert.Zero(t, report(ada).LateTurns)
	ada.Link.NoUDP = false
	s.until("UDP", 2*second, func() bool { return report(ada).Transport == player.UDP })
}

func TestASecondConnectionHelpsALossyLinkWithNoUDP(t *testing.T) {
	run := func(without sender.Without) Result {
		result, err := Trial{Profiles: []Profile{Wifi}, Players: 2, Ticks: 2000, Seed: 1, Without: sender.NoUDP | without}.Run()
		require.NoError(t, err)
		return result
	}
	dual, single := run(0), run(sender.NoDualTCP)
	assert.Equal(t, player.DualTCP, dual.Players[0].Transport)
	assert.Equal(t, player.TCP, single.Players[0].Transport)
	assert.Less(t, dual.Late(), single.Late()/2)
	assert.Less(t, dual.Wait(Wifi.RTT), single.Wait(Wifi.RTT))
}

func TestAPlayerSteersSoonAfterAnOutage(t *testing.T) {
	for _, outage := range []time.Duration{3 * second, 10 * second, 10*second + 500*ms, 11 * second, 40 * second} {
		s, ada, bob := play(t, Broadband, Broadband)
		bob.NoKeys = true
		ada.Link.Cut(outage)
		s.Run(outage)
		assert.Equal(t, player.Reconnecting, ada.View().Status)
		s.until("ada has the seat back", 3*second, func() bool {
			snake, v := own(ada)
			return v.Link.Takeovers == 1 && !snake.StandIn(v.Match.Tick+1) && !v.Match.Stalled
		})
		assert.Equal(t, player.Online, ada.View().Status)
	}
}

func TestASeatIsHeldForAMinute(t *testing.T) {
	s, ada, bob := play(t, LAN, LAN)
	ada.Kill()
	s.Run(59 * second)
	assert.Len(t, room(bob).Occupants, 2)
	s.Run(2 * second)
	assert.Len(t, room(bob).Occupants, 1)
}

func TestAGoodbyeFreesTheSeatAtOnce(t *testing.T) {
	s, ada, bob := play(t, Wifi, LAN)
	ada.Link.HangTCP()
	ada.Do(ada.Player.Quit)
	s.Run(400 * ms)
	assert.Len(t, room(bob).Occupants, 1)
	status, err := ada.Player.Status()
	assert.Equal(t, player.Ended, status)
	assert.NoError(t, err)
}

func TestAKilledClientResumesItsSeat(t *testing.T) {
	for name, before := range map[string]func(*Link){"after a close": func(*Link) {}, "while the old connection looks open": (*Link).Roam} {
		t.Run(name, func(t *testing.T) {
			s, ada, bob := play(t, Broadband, LAN)
			occupants := room(bob).Occupants
			before(ada.Link)
			ada.Kill()
			s.Run(3 * second)
			ada.Start()
			s.until("ada steers", 6*second, func() bool { return steering(ada) })
			assert.Equal(t, occupants, room(bob).Occupants, "same seat, same name, no ghost")
			s.Run(second)
			assert.Equal(t, player.UDP, report(ada).Transport)
		})
	}
}

func TestAServerThatStaysSilentIsGivenUp(t *testing.T) {
	s, ada := alone(t, LAN)
	ada.Link.Cut(time.Hour)
	s.Run(80 * second)
	assert.ErrorContains(t, ada.View().Err, "connection was lost")
}

func TestAPlayerAtASecondAndAHalfCanPlay(t *testing.T) {
	result, err := Trial{Profiles: []Profile{{RTT: 1500 * ms, Jitter: 10 * ms, Loss: 0.01}, LAN}, Players: 2, Ticks: 600, Seed: 1}.Run()
	require.NoError(t, err)
	slow := result.Players[0]
	assert.Zero(t, slow.Takeovers+slow.Desyncs)
	assert.Greater(t, slow.Turns, 50)
	assert.LessOrEqual(t, slow.LateTurns, 1)
	assert.InDelta(t, 1520, slow.RTT, 30)
}

func TestTheWorstLinkStaysInStepAndRecovers(t *testing.T) {
	s, ada, bob := play(t, Broadband, Broadband)
	ada.Link.Profile = Profile{RTT: second, Jitter: 25 * ms, Loss: 0.25, Duplicates: 0.25}
	ticks := report(ada).Ticks
	s.Run(2 * time.Minute)
	assert.Greater(t, report(ada).Ticks, ticks+1000)
	assert.Zero(t, report(bob).LateTurns)
	ada.Link.Profile = Broadband
	s.Run(10 * second)
	s.until("ada steers", 5*second, func() bool { return steering(ada) })
	s.inStep(ada)
}

func TestSwarm(t *testing.T) {
	for seed := range uint64(12) {
		assert.NoError(t, Swarm(seed, 40*second))
	}
}

func TestTheAuditCatchesAStateThatTheServerNeverHad(t *testing.T) {
	w, err := Trial{Profiles: []Profile{LAN}, Players: 1, Ticks: 1}.Begin()
	require.NoError(t, err)
	w.Run(3 * second)
	require.NoError(t, w.Err())
	forged := w.Clients[0].View().Match.State
	forged.Snakes[0].Score++
	auditor{w.Clients[0]}.Frame(nil, forged, 0)
	assert.ErrorContains(t, w.Err(), "never had")
}

func FuzzProfile(f *testing.F) {
	f.Add("wifi+burst+no-udp")
	f.Add("+")
	f.Fuzz(func(t *testing.T, name string) {
		var p, again Profile
		if p.UnmarshalText([]byte(name)) == nil {
			require.NoError(t, again.UnmarshalText([]byte(p.Name)))
			assert.Equal(t, p, again)
		}
	})
}

func TestClientsStopRepeatingToAnOverloadedServer(t *testing.T) {
	s, ada, _ := play(t, Awful, Awful)
	require.True(t, ada.View().Link.Repeating)
	for range 200 {
		s.Server.Freeze(40 * ms)
		s.Run(41 * ms)
	}
	assert.False(t, ada.View().Link.Repeating)
	s.until("copies again", 15*second, func() bool { return ada.View().Link.Repeating })
}

func TestABacklogAtTheServerCostsNoTurnAndCausesNoMoreTraffic(t *testing.T) {
	s, ada, bob := play(t, clean(20*ms), clean(20*ms))
	before := s.stats()
	// The server's queue, as the players meet it.
	ada.Link.RTT, bob.Link.RTT = 400*ms, 400*ms
	for range 200 {
		s.Server.Do(s.Server.Host.FellBehind)
		s.Run(20 * ms)
		require.Equal(t, player.UDP, report(ada).Transport)
	}
	assert.Equal(t, before.LateMoves, s.stats().LateMoves)
	assert.Zero(t, report(ada).Takeovers+report(bob).Takeovers)
	assert.False(t, ada.View().Link.Repeating)
	assert.Greater(t, s.stats().BusySeals, uint64(30))
}
