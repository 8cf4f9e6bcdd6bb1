package sim

import "time"

// A SleepClock says what a machine's monotonic clock does while the machine sleeps.
type SleepClock bool

// The clock stands still on Linux. On other systems it may run on.
const (
	ClockStands SleepClock = true
	ClockRuns   SleepClock = false
)

func (p *process) sleep(d time.Duration, clock SleepClock) {
	p.Freeze(d)
	if clock == ClockStands {
		p.slept += d
	}
}

// Sleep closes the client's laptop for a while. What is sent to it meanwhile is lost.
func (c *Client) Sleep(d time.Duration, clock SleepClock) {
	c.sleep(d, clock)
	c.Link.Cut(d)
	if clock == ClockStands {
		c.Do(func(time.Time) { c.Player.Woke() }) // as the real driver learns from the wall clock
	}
}

// Sleep closes the server's laptop for a while.
func (s *Server) Sleep(d time.Duration, clock SleepClock) {
	s.sleep(d, clock)
	for _, c := range s.world.Clients {
		c.Link.Cut(d)
	}
}
