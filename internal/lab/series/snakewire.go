package series

import (
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
)

// arenaTicks ends a game of arena that has no time limit. It is as long as a round may be.
const arenaTicks game.Tick = 1800

// Snakewire is one round under the server's own referee. In arena, the higher score at
// the time limit wins.
type Snakewire struct {
	Rules game.Rules
	Map   *game.Map
}

func (f Snakewire) begin(random *rand.Rand, seats []game.Snake) (*game.State, func(*game.Frame), error) {
	f.Rules.Rounds = 1
	if f.Rules.Mode.DropIn() && f.Rules.TimeLimit == 0 {
		f.Rules.TimeLimit = arenaTicks
	}
	s, err := game.NewState(game.Position{Rules: f.Rules, Map: f.Map, Snakes: seats})
	referee := game.Referee{Rand: random, Notice: 1, Pause: 10}
	return s, func(frame *game.Frame) { referee.Step(s, frame) }, err
}
