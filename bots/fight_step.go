package bots

import "github.com/snakewire/snakewire/game"

// A tick of a fight has two halves. Tails leave first, which no move can change; then
// every runner chooses among the open cells, and the heads arrive together.

// An option is a move and the cell that it leads to. The zero option is certain death.
type option struct {
	to   cell
	move game.Dir
}

// options are the moves of one runner, the most promising first.
type options struct {
	list [4]option
	n    int
}

func (o *options) add(next option) {
	o.list[o.n] = next
	o.n++
}

func (o *options) prefer(move game.Dir) {
	for i := 1; i < o.n; i++ {
		if o.list[i].move == move {
			o.list[0], o.list[i] = o.list[i], o.list[0]
		}
	}
}

func (f *fight) liftTails(p *position) {
	p.ply++
	for i := range f.runners {
		switch r := &p.runners[i]; {
		case r.stall > 0:
			r.stall--
		case r.tail < r.end:
			f.take(&f.bodies, f.paths[i][r.tail])
			r.tail++
		}
	}
	for _, c := range f.thaw[p.ply] {
		f.take(&f.bodies, c)
	}
}

// leftIn returns the cell that a runner's tail leaves a number of moves after p, short of its head's.
func (f *fight) leftIn(p *position, i, moves int) (cell, bool) {
	r := &p.runners[i]
	if at := int(r.tail-r.stall) + moves - 1; at >= int(r.tail) && at < int(r.end)-1 {
		return f.paths[i][at], true
	}
	return 0, false
}

// optionsOf lists a runner's moves that are not fatal in themselves, or else the zero option.
func (f *fight) optionsOf(p *position, i int) (o options) {
	r, floor := &p.runners[i], &f.floor
	if p.ply >= f.closesIn {
		floor = &f.lasting
	}
	if !r.dead {
		for j, to := range f.around(f.state, r.head) {
			move := game.Up + game.Dir(j)
			if floor.has(to) && move != r.back && (!f.bodies.has(to) || p.ply <= int(r.ghostMoves)) {
				o.add(option{to, move})
			}
		}
	}
	o.n = max(o.n, 1)
	return o
}

func (f *fight) placeHeads(p *position, chosen *[1 + maxRivals]option) {
	for i := range f.runners {
		r, to := &p.runners[i], chosen[i].to
		if r.dead = to == 0; r.dead {
			continue
		}
		r.head, r.back, f.paths[i][r.end] = to, chosen[i].move.Opposite(), to
		r.end++
		r.hunger++
		if f.items.has(to) {
			f.feed(r, p.ply)
		}
		r.dead = f.state.Rules.Hunger && r.hunger >= game.StarveTicks
	}
	for i := range f.runners {
		if to := chosen[i].to; to != 0 {
			if f.put(&f.bodies, to); f.items.has(to) {
				f.take(&f.items, to)
				f.take(&f.treats, to)
			}
		}
		for j := range i {
			a, b := &p.runners[i], &p.runners[j]
			if chosen[i].to == chosen[j].to && p.ply > int(max(a.ghostMoves, b.ghostMoves)) {
				a.dead, b.dead = a.dead || a.length <= b.length, b.dead || b.length <= a.length
			}
		}
	}
}

// feed lets a shrunken snake keep its cells, which errs on the safe side.
func (f *fight) feed(r *runner, ply int) {
	switch kind, _ := f.state.ItemAt(f.pointAt(r.head)); kind {
	case game.Food:
		r.length, r.stall, r.hunger = r.length+1, r.stall+1, 0
	case game.Grow:
		r.length, r.stall = r.length+growCells, r.stall+growCells
	case game.Shrink:
		r.length = min(r.length, max(game.StartLength, r.length/2))
		return
	case game.Ghost:
		r.ghostMoves = int16(ply) + int16(game.GhostTicks)
		r.relish += ghostRelish
	}
	r.relish += int16(maxPlies - ply)
}
