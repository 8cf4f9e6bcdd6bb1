// Package guess moves the other players' snakes through the ticks whose frames have not come.
// It expects them to go straight on, take food that is near, keep up a boost, and avoid what would kill them.
package guess

import (
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const (
	// foodRange is how far a snake is expected to turn aside for food.
	foodRange = 8
	// A move scores a point for each free cell ahead of it up to clearRun, so that going
	// straight on beats any turn, and nearing food beats both.
	clearRun      = 4
	straightScore = clearRun + 1
	foodScore     = 2 * straightScore
)

// Step plays one tick of a forecast. The own seats make the first moves of the plan, which has
// one entry for each tick that is left. The others make their likeliest move.
//
// A guess never kills. It keeps out of the own snakes' planned paths and their last way on,
// since a player could do nothing about those, and a snake with no way out stands still.
func Step(s *game.State, own game.SeatSet, plan []game.Moves) {
	moves, taken := plan[0], make([]game.Point, 0, 16)
	for i := range s.Snakes {
		if seat := game.Seat(i); own.Has(seat) && s.Moving(seat) {
			taken = appendPath(taken, s, seat, plan)
		}
	}
	var boosting []game.Seat
	for i := range s.Snakes {
		seat, snake := game.Seat(i), &s.Snakes[i]
		if own.Has(seat) || !s.Moving(seat) {
			continue
		}
		moves[seat] = likeliestMove(s, seat, taken)
		if moves[seat] == game.Straight {
			standStill(s, snake)
			continue
		}
		taken = append(taken, s.Next(snake.Head(), moves[seat]))
		if snake.Boosting && s.CanBoost(seat) {
			boosting = append(boosting, seat)
		}
	}
	for _, seat := range boosting { // second cells come after all first ones
		if p, survivable := hazard.SecondCell(s, seat, moves[seat]); survivable && !slices.Contains(taken, p) {
			moves[seat], taken = moves[seat].Boosted(), append(taken, p)
		}
	}
	s.Move(&moves)
}

// StepAlone is Step for a client that makes no guess: the others all stand still.
func StepAlone(s *game.State, own game.SeatSet, plan []game.Moves) {
	for i := range s.Snakes {
		if seat := game.Seat(i); !own.Has(seat) && s.Moving(seat) {
			standStill(s, &s.Snakes[i])
		}
	}
	s.Move(&plan[0])
}

func standStill(s *game.State, snake *game.Snake) { snake.Start = s.Tick + 2 }

func appendPath(cells []game.Point, s *game.State, seat game.Seat, plan []game.Moves) []game.Point {
	snake := &s.Snakes[seat]
	at, heading, boosting := snake.Head(), snake.Heading, snake.Boosting
	for i := range plan {
		if d := plan[i][seat].Plain(); d != game.Straight {
			boosting = plan[i][seat].Boosts()
			if d != heading.Opposite() || i == 0 && snake.Coiled() {
				heading = d
			}
		}
		steps := 1
		if boosting {
			steps = 2
		}
		for range steps {
			at = s.Next(at, heading)
			if s.Wall(at) {
				return cells
			}
			cells = append(cells, at)
		}
	}
	waysOn, last := 0, at
	for _, d := range game.Dirs() {
		if p := s.Next(at, d); d != heading.Opposite() && !s.Wall(p) && !s.Occupied(p) {
			waysOn, last = waysOn+1, p
		}
	}
	if waysOn == 1 {
		return append(cells, last)
	}
	return cells
}

// likeliestMove returns Straight if every move is fatal or taken.
func likeliestMove(s *game.State, seat game.Seat, taken []game.Point) (best game.Dir) {
	snake := &s.Snakes[seat]
	food, foodDistance := game.Point{}, foodRange+1
	for _, item := range s.Items {
		if d := hazard.Distance(s, snake.Head(), item.At); d < foodDistance && item.Kind != game.Shrink {
			food, foodDistance = item.At, d
		}
	}
	bestScore := -1
	for d, p := range hazard.Survivable(s, seat) {
		score := 0
		if d == snake.Heading {
			score = straightScore
		}
		for q := p; score < clearRun && !s.Wall(q) && !s.Occupied(q); q = s.Next(q, d) {
			score++
		}
		if foodDistance <= foodRange && hazard.Distance(s, p, food) < foodDistance {
			score += foodScore
		}
		if score > bestScore && !slices.Contains(taken, p) {
			best, bestScore = d, score
		}
	}
	return best
}
