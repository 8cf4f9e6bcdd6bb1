package game

import "slices"

// killScore is what a kill is worth, in meals.
const killScore = 3

// Moves has one move for each seat.
type Moves [MaxSeats]Dir

// A Frame is everything that happens in one tick.
type Frame struct {
	Moves  Moves
	Events []Event
}

// Step plays the next tick. It ignores moves and events that make no sense, so no frame
// can break a state.
func (s *State) Step(f *Frame) {
	s.Move(&f.Moves)
	s.judge()
	for _, e := range f.Events {
		s.apply(e)
	}
}

// Move plays the movement of the next tick and nothing else: snakes eat and die, but no
// round ends. It is for looking ahead.
func (s *State) Move(moves *Moves) {
	s.Tick++
	if !s.Playing() {
		return
	}
	s.closeRings()
	moving := s.turn(moves)
	if !s.Rules.Boost {
		s.goOneCell(moving)
		return
	}
	// The second cell comes after everyone's first, so it cannot make another's move fatal.
	boosting := s.payForBoosts(moving, moves)
	s.goOneCell(moving)
	s.goOneCell(boosting & s.living())
}

func (s *State) goOneCell(moving SeatSet) {
	s.advance(moving)
	if touching := s.touching(moving); touching != 0 {
		s.feed(touching)
		s.hitWalls(touching)
		s.collide(touching, moving)
	}
}

func (s *State) judge() {
	if s.Playing() {
		s.mode().judge(s)
	}
}

func (s *State) closeRings() {
	if inset := s.insetAt(s.Tick); inset != s.inset {
		s.inset = inset
		for _, item := range slices.Backward(s.Items) {
			if s.Wall(item.At) {
				s.removeItem(item.At)
			}
		}
	}
}

func (s *State) turn(moves *Moves) (moving SeatSet) {
	for seat := range s.Snakes {
		if snake := &s.Snakes[seat]; snake.Alive && snake.Start <= s.Tick {
			moving = moving.With(Seat(seat))
			if d := moves[seat].Plain(); snake.CanFace(d) {
				snake.Heading = d
			}
		}
	}
	return moving
}

func (s *State) advance(seats SeatSet) {
	keepsTail := s.mode().keepsTail
	for ; seats != 0; seats = seats.rest() {
		snake := &s.Snakes[seats.first()]
		if keepsTail {
			s.grow(snake, 1)
		}
		body := snake.Body
		s.cell(body[len(body)-1]).bodies--
		head := s.Next(body[0], snake.Heading)
		if s.Map.Contains(head) {
			s.cell(head).bodies++
		}
		snake.Hunger = min(snake.Hunger+1, StarveTicks)
		s.recordLength(snake)
		copy(body[1:], body)
		body[0] = head
	}
}

// touching leaves out the snakes that the later stages would do nothing to, which in most
// ticks is all of them: not starving, and with the head alone on bare floor.
func (s *State) touching(seats SeatSet) (touching SeatSet) {
	for ; seats != 0; seats = seats.rest() {
		snake := &s.Snakes[seats.first()]
		if head := snake.Head(); s.Map.Wall(head) || *s.cell(head) != (cell{bodies: 1}) || s.inRings(head, s.inset) || s.starved(snake) {
			touching = touching.With(seats.first())
		}
	}
	return touching
}

// feed removes the items last, since two heads on one item both take it.
func (s *State) feed(seats SeatSet) {
	for hungry := seats; hungry != 0; hungry = hungry.rest() {
		snake := &s.Snakes[hungry.first()]
		if kind, ok := s.ItemAt(snake.Head()); ok {
			s.take(snake, kind)
			s.recordLength(snake)
		}
	}
	for ; seats != 0; seats = seats.rest() {
		s.removeItem(s.Snakes[seats.first()].Head())
	}
}

func (s *State) recordLength(snake *Snake) {
	if length := uint16(len(snake.Body)); length > snake.Longest && !snake.StandIn(s.Tick) {
		snake.Longest = length
	}
}

func (s *State) starved(snake *Snake) bool { return s.Rules.Hunger && snake.Hunger >= StarveTicks }

func (s *State) hitWalls(seats SeatSet) {
	for ; seats != 0; seats = seats.rest() {
		switch snake := &s.Snakes[seats.first()]; {
		case s.Wall(snake.Head()):
			snake.Death = Death{s.Tick, HitWall, NoSeat}
			s.removeBody(snake)
		case s.starved(snake):
			snake.Death = Death{s.Tick, Starved, NoSeat}
			s.removeBody(snake)
		}
	}
}

// collide judges every head before it removes any snake, so one that dies here still kills.
func (s *State) collide(seats, moving SeatSet) {
	var dead SeatSet
	for ; seats != 0; seats = seats.rest() {
		seat := seats.first()
		snake := &s.Snakes[seat]
		if !snake.Alive || s.cell(snake.Head()).bodies == 1 || snake.Ghost(s.Tick) {
			continue
		}
		if cause, killers, hit := s.collision(snake, moving); hit {
			snake.Death = Death{s.Tick, cause, NoSeat}
			if killers != 0 {
				snake.Death.By = killers.first()
				s.creditKill(killers &^ s.Side(seat))
			}
			dead = dead.With(seat)
		}
	}
	for ; dead != 0; dead = dead.rest() {
		s.removeBody(&s.Snakes[dead.first()])
	}
}

// collision returns every snake with an equal claim to the kill, so that no seat is favoured.
func (s *State) collision(snake *Snake, moving SeatSet) (cause Cause, killers SeatSet, hit bool) {
	head := snake.Head()
	if slices.Contains(snake.Body[1:], head) {
		return HitSelf, 0, true
	}
	var bodies, heads SeatSet
	longest := len(snake.Body)
	for seat := range s.Snakes {
		switch other := &s.Snakes[seat]; {
		case other == snake || !other.Alive || other.Ghost(s.Tick):
		case slices.Contains(other.Body[1:], head):
			bodies = bodies.With(Seat(seat))
		case other.Head() == head && !moving.Has(Seat(seat)) && other.Start <= s.Tick:
			// A boost's second cell has met a head that has made its move.
			bodies = bodies.With(Seat(seat))
		case other.Head() == head && len(other.Body) >= longest:
			if len(other.Body) > longest {
				heads, longest = 0, len(other.Body)
			}
			heads = heads.With(Seat(seat))
		}
	}
	if bodies != 0 {
		return HitBody, bodies, true
	}
	return HitHead, heads, heads != 0
}

func (s *State) creditKill(killers SeatSet) {
	for ; killers != 0; killers = killers.rest() {
		if killer := &s.Snakes[killers.first()]; !killer.StandIn(s.Tick) {
			killer.Kills++
			killer.Score += killScore
		}
	}
}

// removeBody takes a snake off the board.
func (s *State) removeBody(snake *Snake) {
	if snake.Alive {
		s.vacate(snake.Body)
		snake.Alive = false
	}
}
