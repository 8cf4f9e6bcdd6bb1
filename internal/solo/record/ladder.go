package record

import (
	"slices"

	"github.com/snakewire/snakewire/internal/solo/stage"
)

// openAhead is how many stages are open above the highest that was won, so that one hard stage blocks nobody.
const openAhead = 2

// Medals counts the ladder's stages by their best medal.
func (r *Record) Medals() (counts [stage.Gold + 1]int) {
	for _, s := range stage.Ladder() {
		counts[r.Best(s).Medal]++
	}
	return counts
}

// Stars counts one for each bronze on the ladder, two for silver and three for gold.
func (r *Record) Stars() (won, all int) {
	for medal, n := range r.Medals() {
		won += medal * n
	}
	return won, int(stage.Gold) * len(stage.Ladder())
}

// highest returns the number of the highest stage that was won, or 0.
func (r *Record) highest() int {
	for _, s := range slices.Backward(stage.Ladder()) {
		if r.Best(s).Medal > stage.NoMedal {
			return s.Number
		}
	}
	return 0
}

// IsOpen reports whether the ladder offers a stage yet.
func (r *Record) IsOpen(s *stage.Stage) bool { return s.Number <= r.highest()+openAhead }

// Next returns what to play: for a newcomer the first game, and then the stage above the highest
// that was won. At the top it returns the lowest of those with the least medal, and nil once all are gold.
func (r *Record) Next() *stage.Stage {
	if len(r.Stages) == 0 {
		return stage.First()
	}
	ladder := stage.Ladder()
	if highest := r.highest(); highest < len(ladder) {
		return ladder[highest]
	}
	least := slices.MinFunc(ladder, func(a, b *stage.Stage) int { return int(r.Best(a).Medal) - int(r.Best(b).Medal) })
	if r.Best(least).Medal == stage.Gold {
		return nil
	}
	return least
}
