// Package mercy swerves a snake from a danger that lag kept off its player's screen.
//
// It weighs the player's move twice: on the true board, and on the board as that player's screen
// showed it. It acts only if another move is safer, and the screen could not tell so. It is given
// the state before the tick and no other player's move, so it does nothing that the player
// could not have done with no lag.
package mercy

import (
	"cmp"
	"math"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/guess"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

// trapRange is how near another head must be for a move's space to be counted, which is
// the costly part. A way out that closes further off leaves the player time to see it.
const trapRange = 10

// A Move is one snake's, with what its player knew when they sent it.
type Move struct {
	Seat game.Seat
	Dir  game.Dir
	// Own are all the seats at that keyboard.
	Own game.SeatSet
	// Seen is the last frame that the player had.
	Seen game.Tick
	// Guessed says that the player's screen drew the guess of [guess.Step]. Otherwise it is
	// taken to have drawn only the frames.
	Guessed bool
	// Covered says that the player had yet to see an earlier swerve. The move was then meant
	// for another path, so any danger on this one counts as unseen.
	Covered bool
}

// A Judge decides the swerves of one match. The zero value is ready for use.
type Judge struct {
	// History must have the states from a move's Seen up to the one that it is played on.
	History guess.History
	flood   hazard.Flood
	// flooded is the board that the flood is loaded with, during one call of Swerve.
	flooded *game.State
}

// Swerve returns the direction to play in place of a move, or Straight to let the move stand.
// A swerve never boosts, and may do no more than end a boost.
func (j *Judge) Swerve(s *game.State, m Move) game.Dir {
	if m.Seen >= s.Tick && !m.Covered {
		return game.Straight
	}
	me := &s.Snakes[m.Seat]
	m.Dir, j.flooded = hazard.Played(s, m.Seat, m.Dir), nil
	need := 1
	if m.Covered || headWithin(s, me, trapRange) {
		need = hazard.SpaceNeeded(s, me)
	}
	if meant := j.weigh(s, m.Seat, m.Dir, need); meant.space == need && meant.uncontested {
		return game.Straight
	}
	swerve := j.safest(s, m)
	if swerve == game.Straight || m.Covered || j.misled(s, m, swerve) {
		return swerve
	}
	return game.Straight
}

// misled reports whether the player's screen made their move look safer than it is, or the
// swerve no safer than their move. A move that was fatal on the screen is never excused.
func (j *Judge) misled(s *game.State, m Move, swerve game.Dir) bool {
	me := &s.Snakes[m.Seat]
	need := hazard.SpaceNeeded(s, me)
	truly := j.weigh(s, m.Seat, m.Dir, need)
	if truly.fatal() && slices.Contains(me.Body, s.Next(me.Head(), m.Dir.Plain())) {
		return false
	}
	step := guess.StepAlone
	if m.Guessed {
		step = guess.Step
	}
	shown := j.History.Shown(m.Seen, s.Tick, m.Own, step)
	if shown == nil || !shown.Moving(m.Seat) {
		return false
	}
	seemed := j.weigh(shown, m.Seat, m.Dir, need)
	return !seemed.fatal() && (seemed.compare(truly) > 0 || seemed.compare(j.weigh(shown, m.Seat, swerve, need)) >= 0)
}

// safest returns Straight unless some direction is safer than the player's.
func (j *Judge) safest(s *game.State, m Move) (best game.Dir) {
	need := hazard.SpaceNeeded(s, &s.Snakes[m.Seat])
	bestSafety, bestExits := j.weigh(s, m.Seat, m.Dir, need), 0
	for d, p := range hazard.Survivable(s, m.Seat) {
		other, exits := j.weigh(s, m.Seat, d, need), j.floodOf(s, m.Seat).Exits(p)
		switch {
		case hazard.Closing(s, p):
			exits = 0
		case d == m.Dir.Plain(): // ending a boost takes least from the player
			exits = math.MaxInt
		}
		if order := other.compare(bestSafety); order > 0 || order == 0 && best != game.Straight && exits > bestExits {
			best, bestSafety, bestExits = d, other, exits
		}
	}
	return best
}

// A safety rates a move. The zero value is a fatal one.
type safety struct {
	// space counts the cells that the move leaves within reach.
	space int
	// uncontested is false where a head at least as long can arrive too.
	uncontested bool
}

func (a safety) fatal() bool { return a.space == 0 }

// compare puts space first, since a trap is certain and a meeting of heads is not.
func (a safety) compare(b safety) int {
	if a.space != b.space || a.uncontested == b.uncontested {
		return cmp.Compare(a.space, b.space)
	}
	if a.uncontested {
		return 1
	}
	return -1
}

func (j *Judge) weigh(s *game.State, seat game.Seat, move game.Dir, need int) safety {
	p := s.Next(s.Snakes[seat].Head(), move.Plain())
	if hazard.Fatal(s, seat, p) {
		return safety{}
	}
	if move.Boosts() {
		second, survivable := hazard.SecondCell(s, seat, move.Plain())
		if !survivable {
			return safety{}
		}
		return safety{j.floodOf(s, seat).SpaceAfterBoost(p, second, need), !hazard.BoostContested(s, seat, p, second)}
	}
	rated := safety{space: need, uncontested: !hazard.Contested(s, seat, p)}
	if need > 1 {
		rated.space = j.floodOf(s, seat).Space(p, need)
	}
	return rated
}

func (j *Judge) floodOf(s *game.State, seat game.Seat) *hazard.Flood {
	if j.flooded != s {
		j.flood.Load(s, seat)
		j.flooded = s
	}
	return &j.flood
}

func headWithin(s *game.State, me *game.Snake, cells int) bool {
	for i := range s.Snakes {
		if other := &s.Snakes[i]; other != me && other.Alive && hazard.Distance(s, me.Head(), other.Head()) <= cells {
			return true
		}
	}
	return false
}
