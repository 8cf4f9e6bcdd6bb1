package bots

import "github.com/snakewire/snakewire/game"

const (
	// anyDistance is beyond every item, whatever its detour.
	anyDistance = 4 * game.MaxSide
	// raceDetour is how much further a starving snake goes for a meal that is surely its own.
	raceDetour = 30
)

// starving reports whether a snake must put food first.
func starving(s *game.State, snake *game.Snake) bool {
	return s.Rules.Hunger && snake.Hunger >= game.StarveTicks/2
}

// wanted reports whether a snake is better off for taking an item.
func wanted(s *game.State, snake *game.Snake, item game.Item) bool {
	return (item.Kind == game.Food || item.Kind != game.Shrink && !starving(s, snake)) && !closing(s, item.At)
}

// nearestItem returns the closest item that a snake wants, ignoring obstacles. A starving
// snake passes over one that a threat is nearer to, since it would keep losing such races.
func nearestItem(s *game.State, snake *game.Snake, within int) (at game.Point, ok bool) {
	for _, item := range s.Items {
		d := distance(s, snake.Head(), item.At)
		if d > within || !wanted(s, snake, item) {
			continue
		}
		if starving(s, snake) {
			if threat := nearestThreat(s, snake, item.At, d+1); threat <= d {
				d = min(d+raceDetour+4*(d-threat), anyDistance)
			}
		}
		if d <= within {
			at, ok, within = item.At, true, d-1
		}
	}
	return at, ok
}
