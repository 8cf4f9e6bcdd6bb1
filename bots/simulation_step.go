package bots

import "github.com/snakewire/snakewire/game"

// A tick of a simulation has two halves. Tails leave first, which no move can change; then
// every snake chooses among the open cells, and the heads arrive together.

// A candidate is a move and the cell that it leads to. The zero candidate is certain death.
type candidate struct {
	to   cell
	move game.Dir
}

// A moveList has the moves of one snake, the most promising first.
type moveList struct {
	list [4]candidate
	n    int
}

func (moves *moveList) add(next candidate) {
	moves.list[moves.n] = next
	moves.n++
}

func (moves *moveList) prefer(move game.Dir) {
	for i := 1; i < moves.n; i++ {
		if moves.list[i].move == move {
			moves.list[0], moves.list[i] = moves.list[i], moves.list[0]
		}
	}
}

// keepOnly drops the other moves, if the list has this one.
func (moves *moveList) keepOnly(move game.Dir) {
	moves.prefer(move)
	if moves.list[0].move == move {
		moves.n = 1
	}
}

func (sim *simulation) moveTails(p *position) {
	p.ply++
	for i := range sim.numSnakes {
		switch sn := &p.snakes[i]; {
		case sn.growing > 0:
			sn.growing--
		case sn.tail < sn.end:
			sim.take(&sim.bodies, sim.paths[i][sn.tail])
			sn.tail++
		}
	}
	for _, c := range sim.vacated[p.ply] {
		sim.take(&sim.bodies, c)
	}
}

// tailCell returns the cell that a snake's tail leaves a number of moves after p, if that is not its head's.
func (sim *simulation) tailCell(p *position, i, moves int) (cell, bool) {
	sn := &p.snakes[i]
	if at := int(sn.tail-sn.growing) + moves - 1; at >= int(sn.tail) && at < int(sn.end)-1 {
		return sim.paths[i][at], true
	}
	return 0, false
}

// candidates lists a snake's moves that are not fatal in themselves, or else the zero candidate.
func (sim *simulation) candidates(p *position, i int) (moves moveList) {
	sn, floor := &p.snakes[i], &sim.floor
	if p.ply >= sim.closesIn {
		floor = &sim.lasting
	}
	if !sn.dead {
		for j, to := range sim.around(sim.state, sn.head) {
			move := game.Up + game.Dir(j)
			if floor.has(to) && move != sn.back && (!sim.bodies.has(to) || p.ply <= int(sn.ghostMoves)) {
				moves.add(candidate{to, move})
			}
		}
	}
	moves.n = max(moves.n, 1)
	return moves
}

func (sim *simulation) moveHeads(p *position, chosen *[1 + maxRivals]candidate) {
	for i := range sim.numSnakes {
		sn, to := &p.snakes[i], chosen[i].to
		sn.dead = to == 0
		if sn.dead {
			continue
		}
		sn.head, sn.back, sim.paths[i][sn.end] = to, chosen[i].move.Opposite(), to
		sn.end++
		sn.hunger++
		if sim.items.has(to) {
			sim.feed(sn, p.ply)
		}
		sn.dead = sim.state.Rules.Hunger && sn.hunger >= game.StarveTicks
	}
	for i := range sim.numSnakes {
		if to := chosen[i].to; to != 0 {
			sim.put(&sim.bodies, to)
			if sim.items.has(to) {
				sim.take(&sim.items, to)
				sim.take(&sim.wanted, to)
			}
		}
		for j := range i {
			a, b := &p.snakes[i], &p.snakes[j]
			if chosen[i].to == chosen[j].to && p.ply > int(max(a.ghostMoves, b.ghostMoves)) {
				a.dead, b.dead = a.dead || a.length <= b.length, b.dead || b.length <= a.length
			}
		}
	}
}

// feed lets a shrunken snake keep its cells, which errs on the safe side.
func (sim *simulation) feed(sn *simSnake, ply int) {
	switch kind, _ := sim.state.ItemAt(sim.pointAt(sn.head)); kind {
	case game.Food:
		sn.length, sn.growing, sn.hunger = sn.length+1, sn.growing+1, 0
	case game.Grow:
		sn.length, sn.growing = sn.length+growCells, sn.growing+growCells
	case game.Shrink:
		sn.length = min(sn.length, max(game.StartLength, sn.length/2))
		return
	case game.Ghost:
		sn.ghostMoves = int16(ply) + int16(game.GhostTicks)
		sn.mealBonus += ghostBonus
	}
	sn.mealBonus += int16(maxPlies - ply)
}
