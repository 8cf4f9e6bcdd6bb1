package bots

import (
	"math"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const (
	// maxRivals is how many opponents have their moves searched. Each triples the tree, unless it coasts.
	maxRivals = 3
	// closeRange is how near a second rival must be to be worth that, and how far one must be to coast.
	closeRange = 5
	// maxPlies is the most ticks that a search looks ahead.
	maxPlies = 32
	// horizon is the last move from now that a search and its floods can reach.
	horizon = 128
	// growCells is what the Grow pickup adds.
	growCells = 5
)

// A simSnake is a snake whose moves are searched: the bot's or a rival's. Any other is a bystander.
type simSnake struct {
	head cell
	// tail and end index its path: the body is path[tail:end].
	tail, end int16
	// growing is how many more moves the tail stays put.
	growing int16
	length  int16
	hunger  int16
	// mealBonus is greater the sooner it ate, so that the search does not put a meal off for ever.
	mealBonus int16
	// ghostMoves is the last move from now on which it passes through bodies.
	ghostMoves int16
	// back is the move into its neck, which the rules ignore.
	back game.Dir
	dead bool
}

// A position is the part of a simulation that is copied for each ply, or searched tick.
// Snake 0 is the bot's.
type position struct {
	snakes [1 + maxRivals]simSnake
	ply    int
}

// A simulation is hard's own copy of the game near its snake, made to be played forward and
// taken back quickly. Bystanders stand still while their tails move on.
type simulation struct {
	grid
	state     *game.State
	numSnakes int
	// paths holds each searched snake's cells, tail first, and then those of the line being searched.
	paths [1 + maxRivals][horizon + maxPlies + 1]cell
	// bodies, items and the items that the bot wants change with the line being searched.
	bodies, items, wanted bitboard
	// vacated lists the bystanders' cells by the move on which they open.
	vacated [horizon + 1][]cell
	// otherHeads are the heads of the bystanders that are opponents.
	otherHeads []cell
	// keepsTail and shrinks are set in the modes where space runs out: trails and royale.
	keepsTail, shrinks bool
	// decisive is set if the death of the rivals wins the round.
	decisive bool
	// area is the size of the lasting floor, and floodSteps how many moves a flood goes on it.
	area, floodSteps int
	undo             []change
}

// A change records what a word of a bitboard was.
type change struct {
	word *uint64
	was  uint64
}

func (sim *simulation) load(s *game.State, seat game.Seat) (p position) {
	me := &s.Snakes[seat]
	sim.centreOn(s, me.Head())
	sim.state, sim.bodies, sim.otherHeads, sim.undo = s, bitboard{}, sim.otherHeads[:0], sim.undo[:0]
	sim.keepsTail, sim.shrinks = s.Rules.Mode.KeepsTail(), s.Rules.Mode == game.Royale
	sim.area = sim.count(&sim.lasting, &sim.lasting)
	sim.floodSteps = floodDepth(s.Rules.Mode, sim.area)
	for i := range sim.vacated {
		sim.vacated[i] = sim.vacated[i][:0]
	}
	p.snakes[0], sim.numSnakes = sim.loadSnake(0, me), 1
	searched := game.SeatSet(0).With(seat)
	ranges := []int{gridSide, closeRange}
	if sim.keepsTail {
		ranges = []int{anyDistance, anyDistance, anyDistance}
	}
	for _, within := range ranges {
		if rival, ok := sim.nearestRival(me, searched, within); ok {
			p.snakes[sim.numSnakes], searched = sim.loadSnake(sim.numSnakes, &s.Snakes[rival]), searched.With(rival)
			sim.numSnakes++
		}
	}
	sim.decisive = sim.numSnakes > 1 && !s.Rules.Mode.DropIn()
	for i := range s.Snakes {
		if other := &s.Snakes[i]; other.Alive && !searched.Has(game.Seat(i)) {
			sim.loadBystander(me, other)
		}
	}
	sim.items, sim.wanted = bitboard{}, bitboard{}
	for _, item := range s.Items {
		c := sim.cellAt(item.At)
		sim.items.add(c)
		if wanted(s, me, item) {
			sim.wanted.add(c)
		}
	}
	return p
}

func (sim *simulation) nearestRival(me *game.Snake, taken game.SeatSet, within int) (rival game.Seat, ok bool) {
	s := sim.state
	for i := range s.Snakes {
		seat, other := game.Seat(i), &s.Snakes[i]
		if taken.Has(seat) || !s.Moving(seat) || hazard.Teammates(s, me, other) || sim.cellAt(other.Head()) == outside {
			continue
		}
		if d := hazard.Distance(s, me.Head(), other.Head()); d <= within {
			rival, ok, within = seat, true, d-1
		}
	}
	return rival, ok
}

func (sim *simulation) loadSnake(i int, snake *game.Snake) simSnake {
	sn := simSnake{
		head: sim.cellAt(snake.Head()), length: int16(len(snake.Body)), hunger: int16(snake.Hunger),
		ghostMoves: int16(hazard.TicksUntil(sim.state, snake.GhostUntil)),
	}
	if !snake.Coiled() {
		sn.back = snake.Heading.Opposite()
	}
	body := snake.Body
	for len(body) > 1 && body[len(body)-1] == body[len(body)-2] {
		body = body[:len(body)-1]
		sn.growing++
	}
	if sim.keepsTail {
		sn.growing = math.MaxInt16 / 2
	}
	for j := range body {
		c := sim.cellAt(body[len(body)-1-j])
		sim.bodies.add(c)
		if j <= horizon {
			sim.paths[i][j] = c
			sn.end++
		}
	}
	return sn
}

func (sim *simulation) loadBystander(me, other *game.Snake) {
	s := sim.state
	wait := hazard.TicksUntil(s, other.Start)
	for j, p := range other.Body {
		c := sim.cellAt(p)
		if c == outside || j > 0 && p == other.Body[j-1] {
			continue
		}
		sim.bodies.add(c)
		if opens := wait + len(other.Body) - j; opens <= horizon && !sim.keepsTail {
			sim.vacated[opens] = append(sim.vacated[opens], c)
		}
	}
	head := sim.cellAt(other.Head())
	if !hazard.Teammates(s, me, other) {
		sim.decisive = false
		if head != outside {
			sim.otherHeads = append(sim.otherHeads, head)
		}
		return
	}
	// Leave a teammate the way ahead.
	for p, i := other.Head(), 0; i < 2 && !s.Wall(p); i++ {
		p = s.Next(p, other.Heading)
		sim.bodies.add(sim.cellAt(p))
	}
}

// set changes a word of a bitboard so that rewind can restore it.
func (sim *simulation) set(word *uint64, to uint64) {
	sim.undo = append(sim.undo, change{word, *word})
	*word = to
}

func (sim *simulation) put(b *bitboard, c cell)  { sim.set(b.word(c), *b.word(c)|c.bit()) }
func (sim *simulation) take(b *bitboard, c cell) { sim.set(b.word(c), *b.word(c)&^c.bit()) }

// rewind takes back every change since undo had the given length.
func (sim *simulation) rewind(mark int) {
	for i := len(sim.undo) - 1; i >= mark; i-- {
		*sim.undo[i].word = sim.undo[i].was
	}
	sim.undo = sim.undo[:mark]
}
