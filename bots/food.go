package bots

import (
	"math"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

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
	return (item.Kind == game.Food || item.Kind != game.Shrink && !starving(s, snake)) && !hazard.Closing(s, item.At)
}

// nearestItem returns the closest item that a snake wants, ignoring obstacles. A starving
// snake passes over one that a threat is nearer to, since it would keep losing such races.
func nearestItem(s *game.State, snake *game.Snake, within int) (at game.Point, ok bool) {
	for _, item := range s.Items {
		d := hazard.Distance(s, snake.Head(), item.At)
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

// moveToFood returns the first move of the shortest path to an item that the snake wants.
// If the flood finds none, it heads for the reached cell that is closest to one.
func moveToFood(flood *hazard.Flood, s *game.State, seat game.Seat) game.Dir {
	me := &s.Snakes[seat]
	far, found := nearestItem(s, me, anyDistance)
	if !found {
		return game.Straight
	}
	dirs, first := game.Dirs(), make([]hazard.Reached, 0, 4)
	for i := range dirs {
		d := dirs[(int(me.Heading-game.Up)+i)%len(dirs)] // of equal paths, the one straight ahead
		if p := s.Next(me.Head(), d); me.CanFace(d) && !hazard.Fatal(s, seat, p) && !hazard.Contested(s, seat, p) {
			first = append(first, hazard.Reached{At: p, First: d})
		}
	}
	way, closest := game.Straight, math.MaxInt
	for here := range flood.From(first...) {
		kind, ok := s.ItemAt(here.At)
		if here.At == far || ok && !starving(s, me) && wanted(s, me, game.Item{At: here.At, Kind: kind}) {
			return here.First
		}
		if d := hazard.Distance(s, here.At, far); d < closest {
			way, closest = here.First, d
		}
	}
	return way
}
