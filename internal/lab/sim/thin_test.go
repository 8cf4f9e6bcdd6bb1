package sim

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// cutAtShortestTick has a player at a 40 ms tick whose link has just been cut for 2 s.
func cutAtShortestTick(t *testing.T, link Profile) (story, *Client) {
	t.Helper()
	settings := endless()
	settings.Period = tick.MinPeriod
	s := newStory(t, arenaWith(settings))
	ada := s.join("ada", link)
	s.Run(8 * second)
	ada.Link.Cut(2 * second)
	return s, ada
}

func slowerThan(c *Client, rtt time.Duration) func() bool {
	return func() bool { return c.Player.Overview(c.Now()).Link.RTT >= rtt }
}

func TestAThinLinkDrainsAfterACut(t *testing.T) {
	s, ada := cutAtShortestTick(t, Thin)
	s.Run(10 * second)
	late := report(ada).LateTurns
	assert.False(t, s.RunUntil(20*second, slowerThan(ada, 300*ms)))
	assert.Equal(t, late, report(ada).LateTurns)
	assert.Equal(t, player.UDP, report(ada).Transport)
	s.inStep(ada)
}

func TestAThinLinkDrainsAfterOtherTrafficFilledIt(t *testing.T) {
	s, ada := cutAtShortestTick(t, Thin)
	s.Run(time.Minute)
	for range 2000 {
		ada.Link.down.transmit(64, false, func() {})
		s.Run(10 * ms)
	}
	require.True(t, slowerThan(ada, 900*ms)())
	s.Run(10 * second)
	assert.False(t, s.RunUntil(20*second, slowerThan(ada, 300*ms)))
}

func TestAThinLinkWithNoUDPGivesUpItsSecondConnection(t *testing.T) {
	link := Thin
	link.NoUDP = true
	s, ada := cutAtShortestTick(t, link)
	s.until("a second connection", 10*second, func() bool { return report(ada).Transport == player.DualTCP })
	s.Run(25 * second)
	assert.False(t, s.RunUntil(10*second, slowerThan(ada, 300*ms)))
	assert.Equal(t, player.TCP, report(ada).Transport)
}

func TestOnlyTheCongestedClientIsToldToStopItsCopies(t *testing.T) {
	s, ada := cutAtShortestTick(t, Thin)
	bob := s.join("bob", LAN)
	told := map[*Client]bool{}
	for _, c := range s.Clients {
		c.Tamper = func(body []byte) []byte {
			m, err := netproto.Parse(body)
			require.NoError(t, err)
			if frame, is := m.(*netproto.Frame); is && frame.Busy {
				told[c] = true
			}
			return body
		}
	}
	s.Run(10 * second)
	assert.True(t, told[ada])
	assert.False(t, told[bob])
}

func TestCopiesComeBackOnARouteThatIsOnlyLonger(t *testing.T) {
	s, ada := alone(t, Wifi)
	ada.Link.RTT += 300 * ms
	s.Run(3 * second)
	assert.False(t, ada.View().Link.Repeating)
	s.until("copies again", 10*second, func() bool { return ada.View().Link.Repeating })
}
