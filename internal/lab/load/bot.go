package load

import (
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	// A snake turns once in turnEvery ticks, and may be up to turnSlack turns ahead or behind.
	turnEvery, turnSlack = 4, 3
	// sight is how many cells ahead a snake looks.
	sight = 6
	// near is how many free cells ahead are too few to go on.
	near = 2
	// maxWinding is a U-turn.
	maxWinding = 2
	// turnWithin is how many ticks a press has to show in a frame before it is given up.
	turnWithin = 3
)

// A lightBot keeps a snake alive at little cost. It is the client's recorder, so it reads
// the confirmed state in place, where a bots.Bot would need a copy and a goroutine.
type lightBot struct {
	press func(after time.Duration, dir game.Dir)
	// alive counts the ticks in which the snake moved under its own steering.
	alive atomic.Int64

	random   *rand.Rand
	seat     game.Seat
	turning  game.Dir
	until    game.Tick
	turnDebt int // grows by 1 a tick, and falls by turnEvery with each turn
	// winding is the latest turns to the right less those to the left. A snake that never
	// winds far does not run into itself.
	winding int
}

func newLightBot(seed uint64) *lightBot {
	return &lightBot{random: rand.New(rand.NewPCG(seed, 0)), seat: game.NoSeat}
}

func (b *lightBot) Begin(_ *game.State, _ string, mine []game.Seat, _ time.Duration) {
	b.seat, b.until = game.NoSeat, 0
	if len(mine) > 0 {
		b.seat = mine[0]
	}
}

func (b *lightBot) End() {}

// Frame presses as a person does: at any moment of the tick, or at once in danger.
func (b *lightBot) Frame(_ *game.Frame, state *game.State, period time.Duration) {
	dir, urgent := b.choose(state)
	if dir == game.Straight {
		return
	}
	var delay time.Duration
	if !urgent {
		delay = time.Duration(b.random.Int64N(int64(period)))
	}
	b.press(delay, dir)
}

func (b *lightBot) choose(state *game.State) (dir game.Dir, urgent bool) {
	snake := state.Snake(b.seat)
	if !state.Moving(b.seat) || snake.StandIn(state.Tick+1) {
		return game.Straight, false
	}
	b.alive.Add(1)
	b.turnDebt = min(b.turnDebt+1, turnSlack*turnEvery)
	if state.Tick < b.until && snake.Heading != b.turning {
		return game.Straight, false
	}
	ahead := b.freeCells(state, snake.Head(), snake.Heading)
	if ahead > near && b.random.IntN(2*turnEvery) >= b.turnDebt {
		return game.Straight, false
	}
	side := b.pickSide(state, snake, ahead)
	if side == 0 {
		return game.Straight, false
	}
	b.turning, b.until = turn(snake.Heading, side), state.Tick+turnWithin
	b.turnDebt = max(b.turnDebt-turnEvery, -turnSlack*turnEvery)
	b.winding = max(-maxWinding, min(maxWinding, b.winding+side))
	return b.turning, ahead < near
}

// pickSide returns 1 for right, -1 for left, or 0 if neither is worth turning for.
func (b *lightBot) pickSide(state *game.State, snake *game.Snake, ahead int) (best int) {
	most := math.MinInt
	for _, side := range [...]int{1, -1} {
		dir := turn(snake.Heading, side)
		free := b.freeCells(state, snake.Head(), dir)
		if ahead >= near { // the press may come a tick late, and so a cell further on
			free = min(free, b.freeCells(state, state.Next(snake.Head(), snake.Heading), dir)+1)
		}
		wound := max(0, side*b.winding)
		if free <= ahead && (free < sight-near || wound == maxWinding) {
			continue
		}
		score := 2*free - 3*wound + b.random.IntN(2)
		if score > most {
			best, most = side, score
		}
	}
	return best
}

func turn(heading game.Dir, side int) game.Dir { return game.Dirs()[(int(heading-game.Up)+side+4)%4] }

// freeCells counts the free cells in a line, up to sight. One that another head can reach
// next is not free.
func (b *lightBot) freeCells(state *game.State, from game.Point, dir game.Dir) int {
	for n := range sight {
		from = state.Next(from, dir)
		if state.Wall(from) || state.Occupied(from) || n < near && b.contested(state, from) {
			return n
		}
	}
	return sight
}

func (b *lightBot) contested(state *game.State, p game.Point) bool {
	for seat := range state.Snakes {
		if other := &state.Snakes[seat]; other.Alive && game.Seat(seat) != b.seat && other.Head().Distance(p) == 1 {
			return true
		}
	}
	return false
}
