package sim

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
)

func TestOnlyALaggingPlayerIsSwervedAndKnowsOfIt(t *testing.T) {
	for _, mercy := range []bool{true, false} {
		crowded := lobby.DefaultSettings(game.Arena)
		crowded.Map, crowded.NoMercy = "duel", !mercy
		s := newStory(t, arenaWith(crowded))
		near, far := s.join("near", LAN), s.join("far", clean(200*ms))
		s.Run(150 * second)
		swerves := int(s.stats().Swerves)
		assert.Equal(t, mercy, swerves > 0)
		assert.InDelta(t, swerves, report(far).Mercies, 1)
		assert.Zero(t, report(near).Mercies)
		assert.Zero(t, report(far).LateTurns, "a turn that a swerve replaced was not late")
		s.inStep(far)
	}
}

func TestALevelRoomShowsEveryoneTheOthersEquallyLate(t *testing.T) {
	level := endless()
	level.Level = true
	for rtt, hold := range map[int]int{100: 100, 200: 200, 400: 250} {
		s := newStory(t, arenaWith(level))
		near, far := s.join("near", clean(ms)), s.join("far", clean(time.Duration(rtt)*ms))
		watcher := s.Add("watcher", clean(ms), &player.Join{Room: "arena", Party: lobby.Party{Watch: true}})
		s.Run(60 * second)
		links := room(far).Links
		assert.InDelta(t, hold, links[room(near).Seats[0]].Hold.Milliseconds(), float64(hold)/5, "the room is told the cost")
		assert.Zero(t, links[room(far).Seats[0]].Hold)
		for _, c := range []*Client{near, watcher} {
			assert.InDelta(t, hold, report(c).Confirm.Percentile(50), 20, c.Name)
			assert.Equal(t, player.UDP, report(c).Transport)
			assert.False(t, c.View().Link.Repeating, "held frames are not taken for loss")
		}
		assert.InDelta(t, rtt, report(far).Confirm.Percentile(50), 20)
		assert.Zero(t, report(near).LateTurns+report(near).Takeovers)
	}
}

func TestHeldFramesComeBeforeTheResults(t *testing.T) {
	short := endless()
	short.Level, short.Rules.TimeLimit = true, 100
	s := newStory(t, host.Options{})
	create := &player.Create{Room: "den", OrJoin: true, Settings: short}
	near, far := s.Add("near", LAN, create), s.Add("far", clean(200*ms), create)
	s.until("the match", 20*second, func() bool { return s.state() != nil })
	near.NeverReady, far.NeverReady = true, true
	s.until("its end", 30*second, func() bool { return s.state() == nil })
	s.Run(second)
	require.Equal(t, lobby.Results, room(near).Phase)
	assert.Equal(t, report(far).Ticks, report(near).Ticks)
}
