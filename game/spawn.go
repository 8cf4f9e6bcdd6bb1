package game

import "slices"

const (
	// reactCells is the clear run that a player needs to react.
	reactCells = 4
	// spawnGap is the least distance from a spawn to another head.
	spawnGap = 3
	// Past these, a longer run or a wider gap makes a spawn no better.
	ampleRun = 16
	ampleGap = 14
	// searchedCells bounds the search on a crowded map, which is repeated every tick.
	searchedCells = 1024
)

// A spawnSpot is a place to start, and how good it is.
type spawnSpot struct {
	at       Point
	heading  Dir
	run, gap int
}

func (p spawnSpot) roomy() bool { return p.run >= reactCells && p.gap >= spawnGap }

func (p spawnSpot) merit() int {
	if p.roomy() {
		return ampleRun + 3*ampleGap + p.run + 3*p.gap
	}
	return p.run + 3*p.gap
}

// findSpawn prefers the map's marks, then the best of a few random cells, then the best
// that a search finds. It fails only where no free cell has a way out.
func (r *Referee) findSpawn(s *State) (at Point, heading Dir, ok bool) {
	claimed := s.claimedCells()
	var best spawnSpot
	consider := func(cells []Point) {
		first := r.Rand.IntN(max(1, len(cells)))
		for i := range min(len(cells), searchedCells) {
			if spot := s.rateSpawn(cells[(first+i)%len(cells)], claimed); spot.run > 0 && spot.merit() > best.merit() {
				best = spot
			}
		}
	}
	consider(s.Map.layout.Spawns)
	if floor := s.Map.floor; !best.roomy() {
		for range randomTries {
			consider(floor[r.Rand.IntN(len(floor)):][:1])
		}
		if !best.roomy() {
			consider(floor)
		}
	}
	return best.at, best.heading, best.run > 0
}

// claimedCells returns, sorted, the cells that living snakes are about to run over.
func (s *State) claimedCells() (claimed []int) {
	for i := range s.Snakes {
		if snake := &s.Snakes[i]; snake.Alive {
			p := snake.Head()
			for range reactCells {
				if p = s.Next(p, snake.Heading); s.Wall(p) {
					break
				}
				claimed = append(claimed, p.order())
			}
		}
	}
	slices.Sort(claimed)
	return claimed
}

func (s *State) rateSpawn(at Point, claimed []int) spawnSpot {
	blocked := func(p Point) bool {
		_, taken := slices.BinarySearch(claimed, p.order())
		return taken || s.Wall(p) || s.Occupied(p)
	}
	spot := spawnSpot{at: at, gap: ampleGap}
	if !s.free(at) || blocked(at) {
		return spot
	}
	for i := range s.Snakes {
		if s.Snakes[i].Alive {
			spot.gap = min(spot.gap, at.Distance(s.Snakes[i].Head()))
		}
	}
	for _, d := range Dirs() {
		run := 0
		for p := s.Next(at, d); run < ampleRun && !blocked(p); p = s.Next(p, d) {
			run++
		}
		if run > spot.run {
			spot.run, spot.heading = run, d
		}
	}
	return spot
}
