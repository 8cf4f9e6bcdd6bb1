package bots

import (
	"math/bits"
	"slices"

	"github.com/snakewire/snakewire/game"
)

// floodRounds returns how many moves a flood looks ahead on the given floor. A shorter
// flood leaves more of the budget for depth, but in trails territory is all there is.
func floodRounds(mode game.Mode, area int) int {
	if mode.KeepsTail() {
		return 48
	}
	return min(15+area/40, 32)
}

// A claim is what one side would reach before the other.
type claim struct {
	cells bitboard
	size  int
	// gain is nonzero if the last round added a cell.
	gain uint64
	// trappedIn is the move on which the side runs out of cells, or 0.
	trappedIn int
	// foodIn is the move on which it reaches its first treat, or 0.
	foodIn int
}

// A territory divides the board between the bot and its opponents.
type territory struct {
	// A cell that both sides reach together goes to the first.
	claims [2]claim
	// mine is the first only if the bot is longer than its nearest rival.
	mine, theirs *claim
	// free is the floor that is neither covered nor claimed.
	free bitboard
	// rounds counts those that the flood ran.
	rounds int
}

// divide floods from all heads at once, one move a round, while the tails move on. A side
// may wait for a tail for as many moves as it has cells to spend. It returns the work done.
func (t *territory) divide(f *fight, p *position) (work int) {
	t.seed(f, p)
	for t.rounds = 0; t.rounds < f.rounds; {
		t.rounds++
		round := t.rounds
		work += f.words + len(f.portals)/2 + roundWork
		thawed := t.thaw(f, p, round)
		f.pad(&t.claims[0].cells)
		f.pad(&t.claims[1].cells)
		t.claims[0].gain, t.claims[1].gain = t.spread(f.words)
		t.mine.settle(f, &t.free, round, &p.runners[0])
		t.theirs.settle(f, &t.free, round, &p.runners[1])
		if t.mine.gain|t.theirs.gain == 0 && !thawed || t.mine.trappedIn > 0 {
			break
		}
	}
	t.mine.size, t.theirs.size = f.count(&t.mine.cells, &f.lasting), f.count(&t.theirs.cells, &f.lasting)
	t.mine.awaitTails(f, p, t.rounds, &p.runners[0])
	t.theirs.awaitTails(f, p, t.rounds, &p.runners[1])
	return work
}

// awaitTails looks past the end of the flood for a side that is shut in: it is trapped
// unless a cell at its border opens before it has filled its own.
func (c *claim) awaitTails(f *fight, p *position, rounds int, r *runner) {
	if c.gain != 0 || c.trappedIn > 0 || c.size >= int(r.length) || r.dead {
		return
	}
	// No path fills an irregular pocket to the last cell.
	for round := rounds + 1; round <= min(c.size*13/16, horizon-p.ply); round++ {
		for i := range f.runners {
			if opened, ok := f.leftIn(p, i, round); ok && c.borders(f, opened) {
				return
			}
		}
		for _, opened := range f.thaw[p.ply+round] {
			if c.borders(f, opened) {
				return
			}
		}
	}
	c.trappedIn = max(1, c.size)
}

func (c *claim) borders(f *fight, at cell) bool {
	if !f.lasting.has(at) {
		return false
	}
	around := f.around(f.state, at)
	return slices.ContainsFunc(around[:], func(next cell) bool { return c.cells.has(next) && f.lasting.has(next) })
}

func (t *territory) seed(f *fight, p *position) {
	t.theirs, t.mine = &t.claims[0], &t.claims[1]
	if p.runners[0].length > p.runners[1].length && !p.runners[1].dead {
		t.mine, t.theirs = t.theirs, t.mine
	}
	for i := range f.words + 2 {
		t.mine.cells[i&63], t.theirs.cells[i&63], t.free[i&63] = 0, 0, f.lasting[i&63]&^f.bodies[i&63]
	}
	t.mine.trappedIn, t.mine.foodIn, t.theirs.trappedIn, t.theirs.foodIn = 0, 0, 0, 0
	t.mine.cells.add(p.runners[0].head)
	for i := 1; i < f.runners; i++ {
		if !p.runners[i].dead {
			t.theirs.cells.add(p.runners[i].head)
		}
	}
	for _, head := range f.strangers {
		t.theirs.cells.add(head)
	}
}

// thaw frees the cells that tails leave in a round, and reports whether a runner's did.
func (t *territory) thaw(f *fight, p *position, round int) (thawed bool) {
	for i := range f.runners {
		if c, ok := f.leftIn(p, i, round); ok {
			*t.free.word(c) |= c.bit() & *f.lasting.word(c)
			thawed = true
		}
	}
	for _, c := range f.thaw[p.ply+round] {
		*t.free.word(c) |= c.bit() & *f.lasting.word(c)
	}
	return thawed
}

// spread grows both claims by a move, and returns their gains. Hard spends half its time here.
func (t *territory) spread(words int) (firstGain, secondGain uint64) {
	first, second := &t.claims[0].cells, &t.claims[1].cells
	firstAbove, secondAbove := first[0], second[0]
	for i := 1; i <= min(words, viewSide); i++ {
		free, row := t.free[i], first[i]
		gain := (beside(row) | firstAbove | first[i+1]) & free
		first[i], firstAbove, firstGain, free = row|gain, row, firstGain|gain, free^gain
		row = second[i]
		gain = (beside(row) | secondAbove | second[i+1]) & free
		second[i], secondAbove, secondGain, t.free[i] = row|gain, row, secondGain|gain, free^gain
	}
	return firstGain, secondGain
}

func beside(row uint64) uint64 { return bits.RotateLeft64(row, 1) | row>>1 }

// settle finishes a round for one side, whose nearest snake is r.
func (c *claim) settle(f *fight, free *bitboard, round int, r *runner) {
	for _, portal := range f.portals {
		if to := portal[1]; c.cells.has(portal[0]) && free.has(to) {
			c.cells.add(to)
			*free.word(to) &^= to.bit()
			c.gain = 1
		}
	}
	switch {
	case c.trappedIn > 0:
	case c.gain != 0:
		if c.foodIn == 0 && f.overlap(&c.cells, &f.treats) {
			c.foodIn = round
		}
	case round < int(r.length) && !r.dead && f.count(&c.cells, &f.lasting) <= round:
		c.trappedIn = round
	}
}
