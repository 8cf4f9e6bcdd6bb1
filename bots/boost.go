package bots

import (
	"math"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

// raceTicks is the most boost that an item is worth: one cell's.
const raceTicks = game.BoostTicks

// A fightPlan says when space is worth a boost. The figures come from duels.
type fightPlan struct {
	// within is how near a rival's head must be, and ticks how far ahead space is counted.
	within int
	ticks  uint8
	// gain is how many cells a boost must win, beyond the best move without one.
	gain int
}

func fightPlanFor(mode game.Mode) fightPlan {
	if mode.KeepsTail() { // where space is all that counts, and length grows back
		return fightPlan{within: 20, ticks: 24, gain: 5}
	}
	return fightPlan{within: 8, ticks: 12, gain: 40}
}

// A booster adds boost to a bot that knows nothing of it. Length is dear, so it boosts for two
// things only: to win a close race for food, and to take much space from a rival that is near.
type booster struct {
	Bot
	level  Level
	flood  hazard.Flood
	shares shares
}

func (b *booster) Move(s *game.State, seat game.Seat) game.Dir {
	move := b.Bot.Move(s, seat)
	if move == game.Straight || !s.CanBoost(seat) {
		return move
	}
	if b.level != Easy {
		if d := b.cutOff(s, seat, move); d != game.Straight {
			return d.Boosted()
		}
	}
	if winsRace(s, seat, move) && b.safe(s, seat, move) {
		return move.Boosted()
	}
	return move
}

// safe reports whether no head can meet a boost, and it leaves the snake its space.
func (b *booster) safe(s *game.State, seat game.Seat, d game.Dir) bool {
	me := &s.Snakes[seat]
	first := s.Next(me.Head(), d)
	second, survivable := hazard.SecondCell(s, seat, d)
	if !survivable || hazard.BoostContested(s, seat, first, second) || hazard.Closing(s, second) {
		return false
	}
	need := hazard.SpaceNeeded(s, me)
	b.flood.Load(s, seat)
	return b.flood.SpaceAfterBoost(first, second, need) >= need
}

// winsRace reports whether a rival would be first to the nearest item, but for a short boost in direction d.
func winsRace(s *game.State, seat game.Seat, d game.Dir) bool {
	me := &s.Snakes[seat]
	item, found := nearestItem(s, me, anyDistance)
	if !found {
		return false
	}
	rival, theirs := nearestRival(s, me, item)
	mine := hazard.Distance(s, me.Head(), item)
	if rival == nil || hazard.Distance(s, s.Next(s.Next(me.Head(), d), d), item) != mine-2 {
		return false
	}
	behind := mine - theirs + 1
	if len(me.Body) > len(rival.Body)+1 {
		behind-- // the shorter snake must give way
	}
	return behind > 0 && behind <= min(raceTicks, mine/2)
}

// cutOff returns the direction in which a boost gains much more space than any other move, or Straight.
func (b *booster) cutOff(s *game.State, seat game.Seat, move game.Dir) (best game.Dir) {
	me, plan := &s.Snakes[seat], fightPlanFor(s.Rules.Mode)
	rival, distance := nearestRival(s, me, me.Head())
	if rival == nil || distance > plan.within {
		return game.Straight
	}
	b.shares.load(s, plan.ticks)
	most := math.MinInt
	for _, p := range hazard.Survivable(s, seat) {
		most = max(most, b.shares.lead(s, rival, p)+plan.gain)
	}
	for d, first := range hazard.Survivable(s, seat) {
		second, survivable := hazard.SecondCell(s, seat, d)
		if !survivable || b.level == Hard && d != move { // its search has seen further
			continue
		}
		if lead := b.shares.lead(s, rival, first, second); lead > most && b.safe(s, seat, d) {
			best, most = d, lead
		}
	}
	return best
}

// nearestRival returns the snake of another side whose head is closest to p, or nil.
func nearestRival(s *game.State, me *game.Snake, p game.Point) (rival *game.Snake, distance int) {
	distance = anyDistance
	for i := range s.Snakes {
		other := &s.Snakes[i]
		if other == me || !s.Moving(game.Seat(i)) || other.Ghost(s.Tick+1) || hazard.Teammates(s, me, other) {
			continue
		}
		if d := hazard.Distance(s, p, other.Head()); d < distance {
			rival, distance = other, d
		}
	}
	return rival, distance
}
