package match

import (
	"time"

	"github.com/snakewire/snakewire/tick"
)

const (
	// farAhead is how early a move must come, beyond what its link explains, to show that the
	// clocks have parted. A client works off less than that by stretching its ticks.
	farAhead = 300 * time.Millisecond
	// restartEvery bounds what a client can gain or cost by pretending.
	restartEvery = 2 * time.Second
)

// restartIfAhead starts a client's clock again if it has jumped ahead of the server's, as it
// does when the server's machine sleeps and its clock stands still. A committed move is final,
// so the player could otherwise not steer until the server had caught up.
func (m *Match) restartIfAhead(now time.Time, v *Viewer, before tick.Feedback) {
	limit := farAhead + v.RTT() + 4*v.Link().Sender.Jitter()
	crossed := before.Tick != 0 && before.Early <= limit && v.peer.Feedback().Early > limit
	if !crossed || now.Sub(v.restartedAt) < restartEvery {
		return
	}
	m.Add(now, v)
	v.restartedAt = now
}
