package player

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/stats"
)

// Regular -> AutoReady
type Regular = AutoReady

// Histogram -> stats.Histogram
type Histogram = stats.Histogram

// Outlook -> Forecast
func (p *Player) Outlook() (*game.State, game.Seat) { return p.Forecast() }
