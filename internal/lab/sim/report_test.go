package sim

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/client/player"
)

func TestAMatchThatResumesCountsOnceAndItsPauseIsReported(t *testing.T) {
	s, ada := alone(t, clean(20*ms))
	assert.InDelta(t, 100, report(ada).LongestPause, 20, "one tick")
	s.Server.Freeze(5 * second)
	s.Run(8 * second)
	s.inStep(ada)
	assert.Equal(t, 1, report(ada).Matches)
	assert.InDelta(t, 5300, report(ada).LongestPause, 300)
}

func TestTheTimeBetweenMatchesIsNoPause(t *testing.T) {
	settings := endless()
	settings.Rules.TimeLimit = 20
	s := newStory(t, arenaWith(settings))
	ada := s.Add("ada", clean(20*ms), &player.Join{Room: "arena"})
	s.until("a third match", 90*second, func() bool { return report(ada).Matches == 3 })
	assert.Less(t, report(ada).LongestPause, int64(300))
}
