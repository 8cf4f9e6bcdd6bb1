package replay

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/netproto"
)

// A Tape makes the bytes of one replay for a caller that has sealed frames and its own files, as a
// server has. It takes nothing past the limits of one file.
type Tape struct {
	Room    string
	Started time.Time

	encoder *encoder
	tick    game.Tick
}

// Start gives the state that the next frames follow.
func (t *Tape) Start(state *game.State, period time.Duration) {
	if t.encoder == nil {
		t.encoder = newEncoder(state, feature.Rules)
	}
	if t.encoder.continues(state) {
		t.encoder.start(header{Room: t.Room, Started: t.Started}, state, period)
		t.tick = state.Tick
	}
}

// Frame adds a frame, unless one before it is missing.
func (t *Tape) Frame(m *netproto.Frame, period time.Duration) {
	if t.encoder != nil && m.Tick == t.tick+1 && !t.encoder.full() {
		t.encoder.sealed(netproto.Frame{Tick: m.Tick, Hash: m.Hash, Frame: m.Frame}, period)
		t.tick++
	}
}

// Take returns the file's next bytes. With last, they end it.
func (t *Tape) Take(last bool) []byte {
	if t.encoder == nil {
		return nil
	}
	if last {
		t.encoder.end()
	}
	return t.encoder.take()
}
