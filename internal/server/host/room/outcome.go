package room

import (
	"time"

	"github.com/snakewire/snakewire/lobby"
)

// An Outcome is how a match ended.
type Outcome struct {
	// Placings are best first.
	Placings []lobby.Placing
	// Finished is unset if the match was stopped or abandoned.
	Finished bool
}

// Outcome may be called once the match is over or has been stopped. It has the placings that the
// members are shown if there are any, since the state knows nothing of a cup's last round.
func (r *Room) Outcome(now time.Time) Outcome {
	state := r.Match.State
	o := Outcome{r.Lobby.Info(now).Placings, state.Over || r.Lobby.OutOfRounds(state)}
	if len(o.Placings) == 0 {
		o.Placings = lobby.Rank(state)
	}
	return o
}
