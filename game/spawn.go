package game

const (
	// reactCells is the clear run that a player needs to react.
	reactCells = 4
	// spawnGap is the least distance from a spawn to another head.
	spawnGap = 3
	// Past these, a longer run or a wider gap makes a spawn no better.
	ampleRun = 16
	ampleGap = 14
	// ampleClearance is the clear cells on every side that let a first turn go any way.
	ampleClearance = 3
	// searchedCells bounds the search on a crowded map, which is repeated every tick.
	searchedCells = 1024
)

// A spawnSpot is a place to start, and how good it is.
type spawnSpot struct {
	at        Point
	heading   Dir
	run       int // clear cells ahead
	clearance int // clear cells on the tightest side
	gap       int // distance to the nearest head
	spacing   int // how well it lies among the other heads; more is better
}

func (p spawnSpot) roomy() bool { return p.run >= reactCells && p.gap >= spawnGap }

// score puts every roomy spot above all others, and one with no way out at 0.
func (p spawnSpot) score() int {
	switch {
	case p.run == 0:
		return 0
	case p.roomy():
		return ampleRun + 3*ampleGap + p.run + 3*p.spacing + 6*p.clearance
	}
	return p.run + 3*min(p.gap, ampleGap)
}

// A spawnSearch keeps the best spot so far for one seat.
type spawnSearch struct {
	*State
	friends SeatSet
	// claimed has a bit for each cell that a living snake is about to run over.
	claimed [MaxSide * MaxSide / 64]uint64
	best    spawnSpot
}

// findSpawn prefers the map's marks, then the best of a few random cells, then the best
// that a search finds. It fails only where it finds no free cell with a way out.
func (r *Referee) findSpawn(s *State, seat Seat) (at Point, heading Dir, ok bool) {
	search := spawnSearch{State: s, friends: s.Side(seat)}
	search.claimRuns()
	considerAll := func(cells []Point) {
		first := r.Rand.IntN(max(1, len(cells)))
		for i := range min(len(cells), searchedCells) {
			search.consider(cells[(first+i)%len(cells)])
		}
	}
	considerAll(s.Map.layout.Spawns)
	if floor := s.Map.floor; !search.best.roomy() {
		for range randomTries {
			considerAll(floor[r.Rand.IntN(len(floor)):][:1])
		}
		if !search.best.roomy() {
			considerAll(floor)
		}
	}
	return search.best.at, search.best.heading, search.best.run > 0
}

func (s *spawnSearch) claimRuns() {
	for seat := range s.Snakes {
		if snake := &s.Snakes[seat]; snake.Alive {
			p := snake.Head()
			for range reactCells {
				p = s.Next(p, snake.Heading)
				if s.Wall(p) {
					break
				}
				i := uint(s.Map.index(p))
				s.claimed[i/64] |= 1 << (i % 64)
			}
		}
	}
}

func (s *spawnSearch) blocked(p Point) bool {
	i := uint(s.Map.index(p))
	return s.Wall(p) || s.cells[i].bodies > 0 || s.claimed[i/64]&(1<<(i%64)) != 0
}

func (s *spawnSearch) consider(at Point) {
	if s.blocked(at) || s.cell(at).hasItem {
		return
	}
	spot := spawnSpot{at: at, run: ampleRun, clearance: ampleClearance}
	spot.gap, spot.spacing = s.headDistances(at)
	if spot.score() <= s.best.score() {
		return // not even the longest run would make it the best
	}
	spot.run = 0
	for _, d := range Dirs() {
		run := 0
		for p := s.Next(at, d); run < ampleRun && p != at && !s.blocked(p); p = s.Next(p, d) {
			run++
		}
		spot.clearance = min(spot.clearance, run)
		if run > spot.run {
			spot.run, spot.heading = run, d
		}
	}
	if spot.score() > s.best.score() {
		s.best = spot
	}
}

// headDistances rates a cell far from everyone or, with teams, far from foes and near friends.
func (s *spawnSearch) headDistances(at Point) (gap, spacing int) {
	const far = 2 * MaxSide
	friend, foe := far, far
	for seat := range s.Snakes {
		switch snake := &s.Snakes[seat]; {
		case !snake.Alive:
		case s.friends.Has(Seat(seat)):
			friend = min(friend, s.distance(at, snake.Head()))
		default:
			foe = min(foe, s.distance(at, snake.Head()))
		}
	}
	if s.Rules.Teams == 0 {
		return foe, min(foe, ampleGap)
	}
	return min(friend, foe), far + foe - friend
}

func (s *spawnSearch) distance(p, q Point) int {
	dx, dy := int(max(p.X-q.X, q.X-p.X)), int(max(p.Y-q.Y, q.Y-p.Y))
	if s.Rules.Wrap {
		return min(dx, s.Map.Width()-dx) + min(dy, s.Map.Height()-dy)
	}
	return dx + dy
}
