package match

import (
	"time"

	"github.com/snakewire/snakewire/tick"
)

const (
	// jumpedAhead is how much earlier a move must come, all at once, to show that the clocks
	// have parted. A client works off less than that by stretching its ticks.
	jumpedAhead = 300 * time.Millisecond
	// restartEvery bounds what a client can gain or cost by pretending.
	restartEvery = 2 * time.Second
)

// restartIfAhead starts a client's clock again if it has jumped ahead of the server's, as it
// does when the server's machine sleeps and its clock stands still. A committed move is final,
// so the player could otherwise not steer until the server had caught up.
func (m *Match) restartIfAhead(now time.Time, v *Viewer, before tick.Feedback) {
	jump := v.peer.Feedback().Early - max(0, before.Early)
	if before.Tick == 0 || jump < jumpedAhead+v.RTT() || now.Sub(v.restartedAt) < restartEvery {
		return
	}
	m.Add(now, v)
	v.restartedAt = now
}
