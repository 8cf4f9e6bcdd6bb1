package lobby

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
)

// mostRestarts is for one match, or an owner could play it until they won.
const mostRestarts = 3

// StartNow lets the owner begin a countdown that waits for nobody, and that nobody else can call off.
func (r *Room) StartNow(now time.Time, id MemberID) error {
	if err := r.requireOwnerBetweenMatches(now, id, "start the match"); err != nil {
		return err
	}
	if !r.canStart() {
		return OutOfOrder.refuse("a match needs a player, and another snake or team to play against")
	}
	r.forceStart(now)
	return nil
}

func (r *Room) forceStart(now time.Time) {
	r.enter(Countdown, now.Add(countdown))
	r.callOffs = mostCallOffs
}

// Restart lets the owner drop the match, which then counts for nothing in the room, and begin it again.
func (r *Room) Restart(now time.Time, id MemberID) error {
	if err := r.requireOwnerInMatch(now, id, "restart the match"); err != nil {
		return err
	}
	if len(r.members) > 1 {
		if r.restarts >= mostRestarts {
			return OutOfOrder.refuse("this match has been restarted %d times, which is the most", mostRestarts)
		}
		r.restarts++
	}
	r.forceStart(now)
	return nil
}

// End lets the owner end a match in any mode. Its placings are those of this moment.
func (r *Room) End(now time.Time, id MemberID, s *game.State) error {
	if err := r.requireOwnerInMatch(now, id, "end the match"); err != nil {
		return err
	}
	r.Finish(now, s)
	return nil
}

// ShuffleTeams lets the owner deal even teams at random. A match in play is restarted.
func (r *Room) ShuffleTeams(now time.Time, id MemberID, random *rand.Rand) error {
	if err := r.requireOwner(now, id, "shuffle the teams"); err != nil {
		return err
	}
	if r.settings.Rules.Teams == 0 {
		return BadRequest.refuse("this game has no teams")
	}
	if r.phase == Playing {
		if err := r.Restart(now, id); err != nil {
			return err
		}
	}
	// A deal can come out as it was, which would look as if nothing had happened.
	const deals = 8
	before := slices.Clone(r.occupants)
	for i := 0; i < deals && sameSides(before, r.occupants); i++ {
		r.dealTeams(random)
	}
	r.changed()
	return nil
}

// dealTeams deals the people first, so that no team has more than its share of bots.
func (r *Room) dealTeams(random *rand.Rand) {
	order, dealt := random.Perm(len(r.occupants)), uint8(0)
	for _, isDealt := range []func(Occupant) bool{isPerson, isBot} {
		for _, i := range order {
			if isDealt(r.occupants[i]) {
				r.occupants[i].Team = dealt % r.settings.Rules.Teams
				dealt++
			}
		}
	}
}

func sameSides(a, b []Occupant) bool {
	for i := range a {
		for j := range i {
			if (a[i].Team == a[j].Team) != (b[i].Team == b[j].Team) {
				return false
			}
		}
	}
	return true
}

func (r *Room) requireOwnerInMatch(now time.Time, id MemberID, action string) error {
	if err := r.requireOwner(now, id, action); err != nil {
		return err
	}
	if r.phase != Playing {
		return OutOfOrder.refuse("you cannot %s: none is being played", action)
	}
	return nil
}
