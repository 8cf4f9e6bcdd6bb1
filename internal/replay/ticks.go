package replay

import (
	"iter"
	"slices"

	"github.com/snakewire/snakewire/game"
)

// All yields each tick's frame with the state after it. Both are the caller's to keep.
func (r *Replay) All() iter.Seq2[game.Frame, *game.State] {
	return func(yield func(game.Frame, *game.State) bool) {
		state := new(game.State)
		for i, step := range r.steps {
			if k := r.keyframeBefore(i); k.next == i {
				state.CopyFrom(k.state)
			}
			state.Step(&step.Frame)
			step.Events = slices.Clone(step.Events)
			if !yield(step.Frame, state.Clone()) {
				return
			}
		}
	}
}
