package game

// An Event is something that the server decided. Events apply after the moves, in order.
// Each kind says which fields it uses.
type Event struct {
	Kind    EventKind
	Seat    Seat
	Heading Dir
	Item    ItemKind
	At      Point
	Tick    Tick
	Player  Player
}

// An EventKind says what an event does.
type EventKind uint8

// The events.
const (
	// ItemAppears puts Item on the cell At.
	ItemAppears EventKind = iota
	// SnakeSpawns coils the snake of Seat on the cell At, facing Heading, to move from Tick.
	SnakeSpawns
	// PlayerJoins gives Seat to Player, with no snake and a clean record.
	PlayerJoins
	// PlayerLeaves empties Seat.
	PlayerLeaves
	// StandInSteers gives Seat to a stand-in from the next tick.
	StandInSteers
	// HandBack announces that the player steers Seat again from Tick.
	HandBack
	// RoundBegins clears the board for a round that moves from Tick.
	RoundBegins
)

// spawnProtection is how long a snake that drops in stays a ghost once it moves.
const spawnProtection Tick = 15

func (s *State) apply(e Event) {
	switch snake := s.Snake(e.Seat); {
	case e.Kind == ItemAppears:
		s.putItem(Item{e.At, e.Item})
	case e.Kind == RoundBegins:
		s.beginRound(e.Tick)
	case e.Kind == PlayerJoins:
		s.seat(e.Seat, e.Player)
	case snake == nil:
	case e.Kind == SnakeSpawns:
		s.spawn(snake, e)
	case e.Kind == PlayerLeaves:
		s.unseat(e.Seat)
	case e.Kind == StandInSteers:
		snake.StandInUntil = Never
	case e.Kind == HandBack:
		snake.StandInUntil = e.Tick
	}
}

func (s *State) seat(seat Seat, p Player) {
	if seat >= MaxSeats || p.Colour >= Colours || p.Team >= MaxTeams {
		return
	}
	for len(s.Snakes) <= int(seat) {
		s.Snakes = append(s.Snakes, Snake{})
	}
	s.unseat(seat)
	s.Snakes[seat] = Snake{Player: p, Seated: true}
}

// unseat clears a seat, and its place among the winners, for its next player.
func (s *State) unseat(seat Seat) {
	s.removeBody(&s.Snakes[seat])
	s.Snakes[seat] = Snake{}
	s.Winners &^= SeatSet(0).With(seat)
}

func (s *State) spawn(snake *Snake, e Event) {
	if s.Wall(e.At) || !e.Heading.isDirection() {
		return
	}
	s.removeBody(snake)
	snake.Body = snake.Body[:0]
	for range StartLength {
		snake.Body = append(snake.Body, e.At)
	}
	s.occupy(snake.Body)
	snake.Alive, snake.Heading, snake.Start, snake.Hunger, snake.GhostUntil = true, e.Heading, e.Tick, 0, 0
	snake.Boosting, snake.Fuel = false, 0
	if s.mode().dropIn {
		snake.GhostUntil = e.Tick + spawnProtection
	}
}

func (s *State) beginRound(start Tick) {
	if s.Over {
		return
	}
	for i := range s.Snakes {
		s.Snakes[i].Alive, s.Snakes[i].Body = false, s.Snakes[i].Body[:0]
	}
	s.Items = s.Items[:0]
	clear(s.cells)
	s.Round++
	s.RoundStart, s.RoundEnd, s.Winners = start, 0, 0
	s.inset = s.insetAt(s.Tick)
}
