package sim

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
)

// An audit checks, all through a run, what must hold whatever the network does.
type audit struct {
	// hashes has the whole hash of every state that the server was seen in.
	hashes map[game.Hash]bool
	// unseen has the ticks that the server sealed too quickly to be seen, after a freeze.
	unseen map[game.Tick]bool
	ticks  map[*game.State]game.Tick
	err    error
}

func newAudit() audit {
	return audit{hashes: map[game.Hash]bool{}, unseen: map[game.Tick]bool{}, ticks: map[*game.State]game.Tick{}}
}

// Err returns the first invariant that has been broken.
func (w *World) Err() error { return w.audit.err }

func (w *World) fail(format string, args ...any) {
	if w.audit.err == nil {
		w.audit.err = fmt.Errorf("at %v: %s", w.now, fmt.Sprintf(format, args...))
	}
}

func (w *World) auditServer(s *Server) {
	// A server that wakes may seal a match's last ticks and drop it, all in one call.
	before := s.matches
	s.matches = slices.Collect(s.Host.Matches())
	for _, state := range slices.Concat(before, s.matches) {
		last, known := w.audit.ticks[state]
		if !known { // it may have come from another server
			last, w.audit.ticks[state] = state.Tick, state.Tick
		}
		if state.Tick < last {
			w.fail("tick %d was sealed after tick %d", state.Tick, last)
		}
		if state.Tick == last {
			continue
		}
		for t := last + 1; t < state.Tick; t++ {
			w.audit.unseen[t] = true
		}
		w.audit.ticks[state], w.audit.hashes[state.Hash()] = state.Tick, true
	}
}

// An auditor checks each state that a client confirms against the server's. Deaths, food
// and scores are shown from those states alone.
type auditor struct{ client *Client }

func (auditor) Begin(*game.State, string, []game.Seat, time.Duration) {}
func (auditor) End()                                                  {}

func (a auditor) Frame(_ *game.Frame, after *game.State, _ time.Duration) {
	c, w := a.client, a.client.world
	c.confirmed++
	if a.client.OnConfirm != nil {
		a.client.OnConfirm(after)
	}
	if c.confirmed == c.goal {
		c.reached()
	}
	// The server drops a match in the call that seals its last tick.
	if !w.audit.hashes[after.Hash()] && !w.audit.unseen[after.Tick] && !after.Over && c.Tamper == nil {
		w.fail("%s confirmed a state at tick %d that the server never had", c.Name, after.Tick)
	}
}

// auditPicture checks that prediction has neither killed a snake nor revived one.
func (c *Client) auditPicture() {
	m := c.View().Match
	for seat, snake := range m.State.Snakes {
		if shown := len(m.Snakes[seat].Body) > 0; shown != snake.Alive {
			c.world.fail("%s draws seat %d wrongly at tick %d: alive is %t", c.Name, seat, m.Tick, snake.Alive)
		}
	}
}
