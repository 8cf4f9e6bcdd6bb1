package hazard

import "github.com/snakewire/snakewire/game"

// Played returns what a move comes to for a moving snake: its course if the move is Straight, its
// heading if it cannot face that way, and no boost unless it can pay.
func Played(s *game.State, seat game.Seat, move game.Dir) game.Dir {
	me := &s.Snakes[seat]
	if move == game.Straight {
		move = me.Course()
	}
	d := move.Plain()
	if !me.CanFace(d) {
		d = me.Heading
	}
	if move.Boosts() && s.CanBoost(seat) {
		return d.Boosted()
	}
	return d
}

// SecondCell returns where a boost in direction d ends, and whether both of its cells can be survived.
func SecondCell(s *game.State, seat game.Seat, d game.Dir) (p game.Point, survivable bool) {
	first := s.Next(s.Snakes[seat].Head(), d)
	if Fatal(s, seat, first) {
		return first, false
	}
	p = s.Next(first, d)
	return p, p != first && !Fatal(s, seat, p)
}

// BoostContested is [Contested] for a boost that passes over first and ends on second. Any head
// that gets to second in one step is in the way, however short its snake.
func BoostContested(s *game.State, seat game.Seat, first, second game.Point) bool {
	me := &s.Snakes[seat]
	if me.Ghost(s.Tick + 1) {
		return false
	}
	for i := range s.Snakes {
		other := &s.Snakes[i]
		if other == me || !s.Moving(game.Seat(i)) || other.Ghost(s.Tick+1) {
			continue
		}
		// The boost may cost this snake a cell, and the other none.
		deadly := len(other.Body) >= len(me.Body)-1 || Teammates(s, me, other)
		rams := deadly && s.CanBoost(game.Seat(i))
		for _, d := range game.Dirs() {
			q := s.Next(other.Head(), d)
			if other.CanFace(d) && (q == second || deadly && q == first || rams && !s.Wall(q) && s.Next(q, d) == second) {
				return true
			}
		}
	}
	return false
}

// SpaceAfterBoost is [Flood.Space] for a boost that passes over first and ends on second.
func (f *Flood) SpaceAfterBoost(first, second game.Point, need int) int {
	i := f.index(first)
	was := f.opens[i]
	f.opens[i] = closed
	space := f.Space(second, need)
	f.opens[i] = was
	return space
}
