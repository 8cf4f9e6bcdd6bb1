package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
)

// Frame returns the frame of a tick, if that is among the latest.
func (m *Match) Frame(t game.Tick) (frame netproto.Frame, kept bool) {
	frame = m.history[t%mirrorDepth]
	return frame, frame.Tick == t
}

// Period returns the present length of a tick.
func (m *Match) Period() time.Duration {
	if m.sealer == nil {
		return m.options.Lobby.Settings().Period
	}
	return m.sealer.Period()
}
