package bots

import (
	"math"

	"github.com/snakewire/snakewire/game"
)

const (
	// maxRivals is how many opponents have their moves searched. Each triples the tree.
	maxRivals = 2
	// closeRange is how near a second rival must be to be worth that.
	closeRange = 5
	// maxPlies is the most ticks that a search looks ahead.
	maxPlies = 32
	// horizon is the last move from now that a search and its floods can reach.
	horizon = 128
	// growCells is what the Grow pickup adds.
	growCells = 5
)

// A runner is a snake whose moves are searched.
type runner struct {
	head cell
	// tail and end index its path: the body is path[tail:end].
	tail, end int16
	// stall is how many more moves the tail stays put.
	stall  int16
	length int16
	hunger int16
	// relish is greater the sooner it ate, so that a meal is not put off for ever.
	relish int16
	// ghostMoves is the last move from now on which it passes through bodies.
	ghostMoves int16
	// back is the move that it would ignore.
	back game.Dir
	dead bool
}

// A position is the part of a fight that is copied from ply to ply. Runner 0 is the bot.
type position struct {
	runners [1 + maxRivals]runner
	ply     int
}

// A fight is hard's own copy of the game near its snake, made to be played forward and
// taken back quickly. Snakes other than the runners stand still while their tails move on.
type fight struct {
	view
	state   *game.State
	runners int
	// paths holds each runner's cells, tail first, and then those of the line being searched.
	paths [1 + maxRivals][horizon + maxPlies + 1]cell
	// bodies and items change with the line being searched.
	bodies, items bitboard
	// treats are the items that the bot wants.
	treats bitboard
	// thaw lists the bystanders' cells by the move on which they open.
	thaw [horizon + 1][]cell
	// strangers are the heads of the bystanders that are opponents.
	strangers []cell
	// decisive is set if the death of the rivals wins the round.
	decisive bool
	// area is the lasting floor, and rounds how far a flood goes on it.
	area, rounds int
	undo         []change
}

// A change records what a word of a bitboard was.
type change struct {
	word *uint64
	was  uint64
}

func (f *fight) load(s *game.State, seat game.Seat) (p position) {
	me := &s.Snakes[seat]
	f.centreOn(s, me.Head())
	f.state, f.bodies, f.strangers, f.undo = s, bitboard{}, f.strangers[:0], f.undo[:0]
	f.area = f.count(&f.lasting, &f.lasting)
	f.rounds = floodRounds(s.Rules.Mode, f.area)
	for i := range f.thaw {
		f.thaw[i] = f.thaw[i][:0]
	}
	p.runners[0], f.runners = f.loadRunner(0, me), 1
	searched := game.SeatSet(0).With(seat)
	for _, within := range [maxRivals]int{viewSide, closeRange} {
		if rival, ok := f.nearestRival(me, searched, within); ok {
			p.runners[f.runners], searched = f.loadRunner(f.runners, &s.Snakes[rival]), searched.With(rival)
			f.runners++
		}
	}
	f.decisive = f.runners > 1 && !s.Rules.Mode.DropIn()
	for i := range s.Snakes {
		if other := &s.Snakes[i]; other.Alive && !searched.Has(game.Seat(i)) {
			f.loadBystander(me, other)
		}
	}
	f.items, f.treats = bitboard{}, bitboard{}
	for _, item := range s.Items {
		c := f.cellAt(item.At)
		if f.items.add(c); wanted(s, me, item) {
			f.treats.add(c)
		}
	}
	return p
}

func (f *fight) nearestRival(me *game.Snake, taken game.SeatSet, within int) (rival game.Seat, ok bool) {
	s := f.state
	for i := range s.Snakes {
		seat, other := game.Seat(i), &s.Snakes[i]
		if taken.Has(seat) || !s.Moving(seat) || teammates(s, me, other) || f.cellAt(other.Head()) == outside {
			continue
		}
		if d := distance(s, me.Head(), other.Head()); d <= within {
			rival, ok, within = seat, true, d-1
		}
	}
	return rival, ok
}

func (f *fight) loadRunner(i int, snake *game.Snake) runner {
	r := runner{
		head: f.cellAt(snake.Head()), length: int16(len(snake.Body)), hunger: int16(snake.Hunger),
		ghostMoves: int16(ticksUntil(f.state, snake.GhostUntil)),
	}
	if !snake.Coiled() {
		r.back = snake.Heading.Opposite()
	}
	body := snake.Body
	for len(body) > 1 && body[len(body)-1] == body[len(body)-2] {
		body = body[:len(body)-1]
		r.stall++
	}
	if f.state.Rules.Mode.KeepsTail() {
		r.stall = math.MaxInt16 / 2
	}
	for j := range body {
		c := f.cellAt(body[len(body)-1-j])
		if f.bodies.add(c); j <= horizon {
			f.paths[i][j] = c
			r.end++
		}
	}
	return r
}

func (f *fight) loadBystander(me, other *game.Snake) {
	s := f.state
	wait := ticksUntil(s, other.Start)
	for j, p := range other.Body {
		c := f.cellAt(p)
		if c == outside || j > 0 && p == other.Body[j-1] {
			continue
		}
		f.bodies.add(c)
		if opens := wait + len(other.Body) - j; opens <= horizon && !s.Rules.Mode.KeepsTail() {
			f.thaw[opens] = append(f.thaw[opens], c)
		}
	}
	head := f.cellAt(other.Head())
	if !teammates(s, me, other) {
		if f.decisive = false; head != outside {
			f.strangers = append(f.strangers, head)
		}
		return
	}
	// Leave a teammate the way ahead.
	for p, i := other.Head(), 0; i < 2 && !s.Wall(p); i++ {
		p = s.Next(p, other.Heading)
		f.bodies.add(f.cellAt(p))
	}
}

func (f *fight) set(word *uint64, to uint64) {
	f.undo = append(f.undo, change{word, *word})
	*word = to
}

func (f *fight) put(b *bitboard, c cell)  { f.set(b.word(c), *b.word(c)|c.bit()) }
func (f *fight) take(b *bitboard, c cell) { f.set(b.word(c), *b.word(c)&^c.bit()) }

// rewind takes back every change since undo had the given length.
func (f *fight) rewind(mark int) {
	for i := len(f.undo) - 1; i >= mark; i-- {
		*f.undo[i].word = f.undo[i].was
	}
	f.undo = f.undo[:mark]
}
