package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// Confirmed returns a copy of the confirmed state, or nil if there is none to be trusted.
func (f *Follower) Confirmed() (*game.State, netproto.MatchID) {
	if m := f.current; m != nil && !m.repairing && !m.hostChanged {
		return m.predictor.Confirmed().Clone(), m.id
	}
	return nil, 0
}

// longestTakeover is how long a party stands still when it loses its host. A host that was cut off
// plays on meanwhile.
const longestTakeover = 8 * time.Second

// ChangeHost freezes the match for a party's next host. It forgets the turns that are not yet
// played, since after the pause they would come as a surprise.
func (f *Follower) ChangeHost(now time.Time) {
	f.Freeze(now)
	if m := f.current; m != nil {
		m.hostChanged = true
		m.predictor = tick.NewPredictor(m.predictor.Confirmed())
		m.predictor.Seats = f.seatSet()
	}
}

// is reports whether an ID from the server names this match, which may be nil.
func (m *match) is(id netproto.MatchID) bool { return m != nil && m.id == id && !m.hostChanged }
