package bots

import (
	"math/bits"
	"slices"

	"github.com/snakewire/snakewire/game"
)

// floodDepth returns how many moves a flood looks ahead on the given floor. A shorter
// flood leaves more of the budget for depth, but in trails only territory counts.
func floodDepth(mode game.Mode, area int) int {
	if mode.KeepsTail() {
		return horizon - maxPlies
	}
	return min(15+area/40, 32)
}

// A region is the cells that one side would reach before the other.
type region struct {
	cells bitboard
	size  int
	// gain is nonzero if the last step added a cell.
	gain uint64
	// trappedIn is the move on which the side runs out of cells, or 0.
	trappedIn int
	// squeeze is the most of its cells, in percent, that it must fill while it waits for a tail.
	squeeze int
	// foodIn is the move on which it reaches its first wanted item, or 0.
	foodIn int
}

// A territory divides the board between the bot and its opponents.
type territory struct {
	// A cell that both sides reach together goes to the first.
	regions [2]region
	// mine is the first only if the bot is longer than its nearest rival.
	mine, theirs *region
	// free is the floor that is neither covered nor claimed.
	free bitboard
}

// divide floods from all heads at once, one move a step, while the tails move on. A side
// may wait for a tail for as many moves as it has cells to spend. It returns the work done.
func (t *territory) divide(sim *simulation, p *position) (work int) {
	t.start(sim, p)
	if sim.keepsTail || sim.shrinks {
		work = 2 * sim.words // for the evaluation's count of edges
	}
	step := 0
	for step < sim.floodSteps {
		step++
		work += sim.words + len(sim.portals)/2 + stepWork
		freed := t.freeTails(sim, p, step)
		sim.pad(&t.regions[0].cells)
		sim.pad(&t.regions[1].cells)
		t.regions[0].gain, t.regions[1].gain = t.spread(sim.words)
		t.mine.finishStep(sim, &t.free, step, &p.snakes[0])
		t.theirs.finishStep(sim, &t.free, step, &p.snakes[1])
		if t.mine.gain|t.theirs.gain == 0 && !freed || t.mine.trappedIn > 0 {
			break
		}
	}
	t.mine.size, t.theirs.size = sim.count(&t.mine.cells, &sim.lasting), sim.count(&t.theirs.cells, &sim.lasting)
	if sim.keepsTail {
		return work // every side is shut in sooner or later, and its size says when
	}
	if t.mine.trappedIn > 0 && t.theirs.gain != 0 {
		// The flood was cut short, and a trap must not seem to cost the others their space.
		t.theirs.size += sim.count(&t.free, &sim.lasting)
	}
	t.mine.checkTrapped(sim, p, step, &p.snakes[0])
	t.theirs.checkTrapped(sim, p, step, &p.snakes[1])
	return work
}

// checkTrapped looks past the end of the flood for a side that is shut in: it is trapped
// unless a cell at its border opens before it has filled its own.
func (r *region) checkTrapped(sim *simulation, p *position, stepsDone int, sn *simSnake) {
	if r.gain != 0 || r.trappedIn > 0 || r.size >= int(sn.length) || sn.dead {
		return
	}
	// No path fills an irregular pocket to the last cell.
	for step := stepsDone + 1; step <= min(r.size*13/16, horizon-p.ply); step++ {
		for i := range sim.numSnakes {
			if opened, ok := sim.tailCell(p, i, step); ok && r.borders(sim, opened) {
				return
			}
		}
		if slices.ContainsFunc(sim.vacated[p.ply+step], func(opened cell) bool { return r.borders(sim, opened) }) {
			return
		}
	}
	r.trappedIn = max(1, r.size)
}

// borders reports whether a cell of lasting floor lies next to the region.
func (r *region) borders(sim *simulation, at cell) bool {
	if !sim.lasting.has(at) {
		return false
	}
	around := sim.around(sim.state, at)
	return slices.ContainsFunc(around[:], func(next cell) bool { return r.cells.has(next) && sim.lasting.has(next) })
}

func (t *territory) start(sim *simulation, p *position) {
	t.theirs, t.mine = &t.regions[0], &t.regions[1]
	if p.snakes[0].length > p.snakes[1].length && !p.snakes[1].dead {
		t.mine, t.theirs = t.theirs, t.mine
	}
	for i := range sim.words + 2 {
		t.mine.cells[i&63], t.theirs.cells[i&63], t.free[i&63] = 0, 0, sim.lasting[i&63]&^sim.bodies[i&63]
	}
	t.mine.trappedIn, t.mine.foodIn, t.theirs.trappedIn, t.theirs.foodIn = 0, 0, 0, 0
	t.mine.squeeze, t.theirs.squeeze = 0, 0
	t.mine.cells.add(p.snakes[0].head)
	for i := 1; i < sim.numSnakes; i++ {
		if !p.snakes[i].dead {
			t.theirs.cells.add(p.snakes[i].head)
		}
	}
	for _, head := range sim.otherHeads {
		t.theirs.cells.add(head)
	}
}

// freeTails frees the cells that tails leave in a step, and reports whether a searched snake's did.
func (t *territory) freeTails(sim *simulation, p *position, step int) (freed bool) {
	for i := range sim.numSnakes {
		if c, ok := sim.tailCell(p, i, step); ok {
			*t.free.word(c) |= c.bit() & *sim.lasting.word(c)
			freed = true
		}
	}
	for _, c := range sim.vacated[p.ply+step] {
		*t.free.word(c) |= c.bit() & *sim.lasting.word(c)
	}
	return freed
}

// spread grows both regions by a move, and returns their gains. Hard spends half its time here.
func (t *territory) spread(words int) (firstGain, secondGain uint64) {
	first, second := &t.regions[0].cells, &t.regions[1].cells
	firstAbove, secondAbove := first[0], second[0]
	for i := 1; i <= min(words, gridSide); i++ {
		free, row := t.free[i], first[i]
		gain := (beside(row) | firstAbove | first[i+1]) & free
		first[i], firstAbove, firstGain, free = row|gain, row, firstGain|gain, free^gain
		row = second[i]
		gain = (beside(row) | secondAbove | second[i+1]) & free
		second[i], secondAbove, secondGain, t.free[i] = row|gain, row, secondGain|gain, free^gain
	}
	return firstGain, secondGain
}

// beside returns the cells to the left and right of those in a row.
func beside(row uint64) uint64 { return bits.RotateLeft64(row, 1) | row>>1 }

// finishStep takes one side through portals, and notes whether it has reached food or is
// trapped. Its nearest snake is sn.
func (r *region) finishStep(sim *simulation, free *bitboard, step int, sn *simSnake) {
	for _, portal := range sim.portals {
		if to := portal[1]; r.cells.has(portal[0]) && free.has(to) {
			r.cells.add(to)
			*free.word(to) &^= to.bit()
			r.gain = 1
		}
	}
	switch {
	case r.trappedIn > 0:
	case r.gain != 0:
		if r.foodIn == 0 && sim.overlap(&r.cells, &sim.wanted) {
			r.foodIn = step
		}
	case step < int(sn.length) && !sn.dead && !sim.keepsTail:
		if size := sim.count(&r.cells, &sim.lasting); size <= step {
			r.trappedIn = step
		} else {
			r.squeeze = max(r.squeeze, 100*step/size)
		}
	}
}
