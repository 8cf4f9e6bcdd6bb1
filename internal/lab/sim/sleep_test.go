package sim

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// obeysKey presses a key, and reports whether the server turns the snake for it within three ticks.
func (s story) obeysKey(c *Client) bool {
	if !steering(c) {
		return false
	}
	snake := s.state().Snake(room(c).Seats[0])
	want := clockwise(snake.Heading)
	c.Press(want)
	turned := s.RunUntil(300*ms+c.Link.RTT, func() bool { return snake.Heading == want })
	return turned && !snake.StandIn(s.state().Tick)
}

func TestAPlayerSteersWithinTwoSecondsOfWaking(t *testing.T) {
	for _, link := range []Profile{clean(10 * ms), {RTT: 10 * ms, NoUDP: true}} {
		for _, side := range []string{"server", "client"} {
			for _, clock := range []SleepClock{ClockStands, ClockRuns} {
				for _, length := range []time.Duration{1500 * ms, 10 * second, 50 * second} {
					t.Run(fmt.Sprintf("%s sleeps %v, clock stands %t, no UDP %t", side, length, clock, link.NoUDP), func(t *testing.T) {
						s, ada := alone(t, link)
						if side == "server" {
							s.Server.Sleep(length, clock)
						} else {
							ada.Sleep(length, clock)
						}
						s.Run(length + 2*second)
						assert.True(t, s.obeysKey(ada))
						s.Run(second)
						assert.True(t, s.obeysKey(ada), "and goes on steering")
					})
				}
			}
		}
	}
}
