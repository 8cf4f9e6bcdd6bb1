package field

import (
	"cmp"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

const (
	// maxReach bounds a reach's moves, and maxReaches how many each player is shown. More would
	// cover the floor and say nothing.
	maxReach, maxReaches = 3, 3
	// reachWarning is how many cells from the player's head a reach begins to show.
	reachWarning = 6
)

// lagShares returns how much of their snake's colour the guess and the reach take.
func (r *Renderer) lagShares() (guess, reach float64) {
	if r.Theme.Depth < theme.TrueColour { // a faint tint would round to the floor's grey
		return 0.55, 0.24
	}
	return 0.32, 0.16
}

// lag returns how many ticks the others will be behind when the player's next move is committed.
// The frame that is due before then is counted as come, or the answer would flicker in each tick.
func (r *Renderer) lag() int {
	lag := int(r.Match.Tick) - int(r.State.Tick)
	if r.Match.SteppedAt.After(r.Match.ConfirmedAt) {
		lag--
	}
	return max(lag, 0)
}

// drawGuesses shows where the others have probably got to. Mercy counts these cells as seen, so
// they must be plain, and no label or item may hide them.
func (r *Renderer) drawGuesses() {
	if r.LowBandwidth && r.lag() == 0 {
		return
	}
	share, _ := r.lagShares()
	for _, s := range r.Living {
		if r.Effects && r.lag() > 0 && len(s.Ahead) > 0 { // a head that is half way into its cell would leave a gap
			r.tintCell(s.Body[0], s.Colour, share)
		}
		for _, p := range s.Ahead {
			at, side := r.Corner(p), r.bodyWidth()
			for i := 0; r.Pixels && i < side*side; i++ {
				r.Paint(at.X+i%side, at.Y+i/side, s.Colour, share)
			}
			if !r.Pixels || r.Scale == 2 && r.lag() > 0 {
				r.writeCell(p, occupying(r.Bold("::", s.Colour)))
			}
		}
	}
}

// guessedTaken reports whether a snake has probably got to a cell, and will not be confirmed there in time.
func (r *Renderer) guessedTaken(p game.Point) bool {
	return r.lag() > 0 && slices.ContainsFunc(r.Living, func(s *picture.Snake) bool { return slices.Contains(s.Ahead, p) })
}

// drawReaches shows where else the heads near the player's may already be.
func (r *Renderer) drawReaches() {
	moves := min(r.lag(), maxReach)
	if moves == 0 || r.LowBandwidth {
		return
	}
	_, share := r.lagShares()
	var drawn []game.Point // overlapping tints would add up to a guess's
	for _, s := range r.Living {
		drawn = append(drawn, s.Ahead...)
	}
	for _, s := range r.nearbyHeads(moves + reachWarning) {
		for _, p := range reach(r.State, s.Seat, moves) {
			switch {
			case slices.Contains(drawn, p):
			case r.Pixels:
				r.tintCell(p, s.Colour, share)
			default:
				r.writeCell(p, canvas.Span{Text: ". ", Fg: s.Colour})
			}
			drawn = append(drawn, p)
		}
	}
}

// nearbyHeads returns the nearest snakes that each of the player's could run into, within a distance.
func (r *Renderer) nearbyHeads(within int) (heads []*picture.Snake) {
	solid := func(s *picture.Snake) bool { return r.State.Moving(s.Seat) && !s.Confirmed.Ghost(r.Match.Tick+1) }
	for _, own := range r.Living {
		if !own.Predicted || !solid(own) {
			continue
		}
		distance := func(s *picture.Snake) int { return hazard.Distance(r.State, own.Body[0], s.Body[0]) }
		var near []*picture.Snake
		for _, s := range r.Living {
			if !s.Predicted && solid(s) && distance(s) <= within {
				near = append(near, s)
			}
		}
		slices.SortStableFunc(near, func(a, b *picture.Snake) int { return cmp.Compare(distance(a), distance(b)) })
		heads = append(heads, near[:min(len(near), maxReaches)]...)
	}
	return heads
}

// reach returns the free cells that a snake's head can get to within some moves.
func reach(s *game.State, seat game.Seat, moves int) (cells []game.Point) {
	for _, p := range hazard.Survivable(s, seat) {
		cells = append(cells, p)
	}
	for from := 0; moves > 1; moves-- {
		edge := cells[from:]
		from = len(cells)
		for _, p := range edge {
			for _, d := range game.Dirs() {
				if next := s.Next(p, d); !hazard.Fatal(s, seat, next) && !slices.Contains(cells, next) {
					cells = append(cells, next)
				}
			}
		}
	}
	return cells
}
