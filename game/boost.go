package game

// BoostTicks is how many ticks of boost one cell of length pays for.
const BoostTicks = 4

// boostBit marks a move that boosts.
const boostBit Dir = 1 << 7

// Boosted returns the move that faces d and goes two cells a tick, where the rules have boost.
// The snake keeps boosting until its next move that is not Straight, so Straight has no boosted
// form: to boost straight on, use the heading.
func (d Dir) Boosted() Dir {
	if d.isDirection() {
		return d | boostBit
	}
	return d
}

// Boosts reports whether d came from [Dir.Boosted].
func (d Dir) Boosts() bool { return d&boostBit != 0 && d.Plain().isDirection() }

// Plain returns d without its boost. Methods that take a direction want the plain one.
func (d Dir) Plain() Dir { return d &^ boostBit }

// Course returns the move that a living snake repeats when it is given Straight.
func (s *Snake) Course() Dir {
	if s.Boosting {
		return s.Heading.Boosted()
	}
	return s.Heading
}

// CanBoost reports whether the rules have boost, and a seat's snake could pay for it in its next move.
func (s *State) CanBoost(seat Seat) bool {
	snake := s.Snake(seat)
	return s.Rules.Boost && snake != nil && snake.Alive && (snake.Fuel > 0 || len(snake.Body) > StartLength)
}

// payForBoosts starts and stops boosts, and returns the snakes that go a second cell in this tick.
func (s *State) payForBoosts(seats SeatSet, moves *Moves) (boosting SeatSet) {
	for ; seats != 0; seats = seats.rest() {
		seat := seats.first()
		snake := &s.Snakes[seat]
		if moves[seat].Plain().isDirection() {
			snake.Boosting = moves[seat].Boosts()
		}
		snake.Boosting = snake.Boosting && s.CanBoost(seat)
		if !snake.Boosting {
			continue
		}
		if snake.Fuel == 0 {
			s.shorten(snake, len(snake.Body)-1)
			snake.Fuel = BoostTicks
			// The cell takes its point with it, or boost would be free where the score decides.
			snake.Score -= min(snake.Score, 1)
		}
		snake.Fuel--
		boosting = boosting.With(seat)
	}
	return boosting
}
