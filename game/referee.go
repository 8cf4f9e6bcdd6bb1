package game

import "math/rand/v2"

const (
	// pickupOdds is the mean number of ticks between pickups.
	pickupOdds = 60
	// randomTries is how many cells are tried at random before the whole floor is searched.
	randomTries = 32
)

// A Referee makes the decisions that a client cannot foresee: when rounds begin, where
// snakes spawn and where items fall.
type Referee struct {
	// Rand is the only source of chance, so a seed repeats a match. If it is nil, Step
	// sets it to one with a fixed seed.
	Rand *rand.Rand
	// Notice is how many ticks ahead a start is announced.
	Notice Tick
	// Pause is how many ticks a death or a round's end stays on show before the next start.
	Pause Tick
}

// Step plays the next tick like [State.Step], and appends its own decisions to the
// frame's events. Stepping a copy of the old state with that frame gives the same result.
func (r *Referee) Step(s *State, f *Frame) {
	if r.Rand == nil {
		r.Rand = rand.New(rand.NewPCG(0, 0))
	}
	s.Step(f)
	decide := func(e Event) {
		s.apply(e)
		f.Events = append(f.Events, e)
	}
	switch {
	case s.Over:
		return
	case s.Round == 0 || s.RoundEnd != 0 && s.Tick >= s.RoundEnd+r.Pause:
		decide(Event{Kind: RoundBegins, Tick: s.Tick + 1 + r.Notice})
	case !s.Playing():
		return
	}
	for seat := range s.Snakes {
		if start, due := r.spawnDue(s, &s.Snakes[seat]); due {
			if at, heading, ok := r.findSpawn(s, Seat(seat)); ok {
				decide(Event{Kind: SnakeSpawns, Seat: Seat(seat), At: at, Heading: heading, Tick: start})
			}
		}
	}
	r.placeItems(s, decide)
}

func (r *Referee) spawnDue(s *State, snake *Snake) (start Tick, due bool) {
	start = s.Tick + 1 + r.Notice
	switch {
	case !snake.Seated || snake.Alive:
		return 0, false
	case s.mode().dropIn:
		rested := snake.Death.Tick == 0 || s.Tick >= snake.Death.Tick+r.Pause
		return start, rested && !snake.StandIn(start)
	}
	// A round takes newcomers only while they would still get most of its notice.
	return s.RoundStart, s.Tick+r.Notice/2 < s.RoundStart
}

func (r *Referee) placeItems(s *State, decide func(Event)) {
	food, snakes := 0, 0
	for _, item := range s.Items {
		if item.Kind == Food {
			food++
		}
	}
	for i := range s.Snakes {
		if s.Snakes[i].Alive {
			snakes++
		}
	}
	pickups := len(s.Items) - food
	supply := s.Rules.Food
	if s.Rules.Hunger && supply == NoFood {
		supply = ScarceFood // or all would starve in the same tick
	}
	for ; food < supply.forSnakes(snakes); food++ {
		at, ok := r.findFreeCell(s)
		if !ok {
			return
		}
		decide(Event{Kind: ItemAppears, At: at, Item: Food})
	}
	if s.Rules.Pickups && pickups <= snakes/3 && r.Rand.IntN(pickupOdds) == 0 {
		if at, ok := r.findFreeCell(s); ok {
			kinds := s.mode().pickups
			decide(Event{Kind: ItemAppears, At: at, Item: kinds[r.Rand.IntN(len(kinds))]})
		}
	}
}

func (r *Referee) findFreeCell(s *State) (Point, bool) {
	floor := s.Map.floor
	for range randomTries {
		if p := floor[r.Rand.IntN(len(floor))]; s.free(p) {
			return p, true
		}
	}
	first := r.Rand.IntN(len(floor))
	for i := range floor {
		if p := floor[(first+i)%len(floor)]; s.free(p) {
			return p, true
		}
	}
	return Point{}, false
}

func (s *State) free(p Point) bool { return !s.Wall(p) && *s.cell(p) == cell{} }
