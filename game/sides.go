package game

import "math/bits"

// A side is a team, or one snake where there are no teams.

// Side returns the seats that win together with seat, itself included.
func (s *State) Side(seat Seat) SeatSet {
	if s.Rules.Teams == 0 || s.Snake(seat) == nil {
		return SeatSet(0).With(seat)
	}
	team := s.Snakes[seat].Team
	return s.seatsWhere(func(snake *Snake) bool { return snake.Seated && snake.Team == team })
}

func (s *State) seatsWhere(match func(*Snake) bool) (set SeatSet) {
	for seat := range s.Snakes {
		if match(&s.Snakes[seat]) {
			set = set.With(Seat(seat))
		}
	}
	return set
}

func (s *State) seated() SeatSet {
	return s.seatsWhere(func(snake *Snake) bool { return snake.Seated })
}

func (s *State) living() SeatSet { return s.seatsWhere(func(snake *Snake) bool { return snake.Alive }) }

func (s *State) standIns() SeatSet {
	return s.seatsWhere(func(snake *Snake) bool { return snake.StandIn(s.Tick) })
}

func (s *State) countSides(among SeatSet) (n int) {
	if s.Rules.Teams == 0 {
		return bits.OnesCount32(uint32(among))
	}
	for ; among != 0; n++ {
		among &^= s.Side(among.first())
	}
	return n
}

// A measure adds one snake to its side's total.
type measure func(total int, snake *Snake) int

func byLength(total int, snake *Snake) int { return total + len(snake.Body) }
func byScore(total int, snake *Snake) int  { return total + int(snake.Score) }
func byWins(total int, snake *Snake) int   { return max(total, int(snake.Wins)) }

// leadingSide returns the side whose snakes among those given measure most.
// It returns nobody for a tie, or when all measure nothing.
func (s *State) leadingSide(among SeatSet, add measure) (leader SeatSet) {
	best := 0
	for among != 0 {
		side, total := s.Side(among.first()), 0
		for members := side & among; members != 0; members = members.rest() {
			total = add(total, &s.Snakes[members.first()])
		}
		among &^= side
		if total > best {
			best, leader = total, side
		} else if total == best {
			leader = 0
		}
	}
	return leader
}

func (s *State) endMatch(by measure) {
	s.Over = true
	s.Winners = s.leadingSide(s.seated(), by)
}
