package bots

import (
	"cmp"

	"github.com/snakewire/snakewire/game"
)

// A score says how good a position is for the bot.
type score int

const (
	won      score = 1 << 24
	infinite       = 2 * won
	// decided is beyond every score of an undecided position.
	decided = won / 2
	// drawn is worse than a bad position, since that may still be won.
	drawn score = -12_000
)

// The weights of the evaluation. They come from games of hard against itself and normal.
const (
	cellWeight = 10
	// innerWeight is added for a cell that touches no wall, where a snake cannot be pinned.
	innerWeight = 5
	// edgeWeight is added for each two cells side by side, where space runs out. A compact
	// region has more of them than a ragged one, and more of it can be filled.
	edgeWeight = 10
	// lengthWeight exceeds any walk to the next item, or a bot would never finish this one.
	lengthWeight = 700
	// leadWeight is added for each of the first few cells of a lead, and firstLeadWeight for the very first.
	leadWeight, leadCells, firstLeadWeight = 120, 6, 50
	itemWeight                             = 20
	// myStepCost and theirStepCost price each move between a side and its nearest wanted item.
	myStepCost, theirStepCost = 12, 4
	// trapCost grows by trapMoveCost for each move sooner that a trap closes.
	trapCost, trapMoveCost = 1500, 20
	killWeight             = 4000
	// squeezeCost is the most that a wait for a tail costs. No path fills every cell of a pocket.
	squeezeCost = 2000
	ghostBonus  = 200

	// On more floor than smallArea, a cell is worth less: half at largeArea. A large map
	// has space for everyone, and a snake that competes for it eats less.
	smallArea, largeArea = 121, 181
)

// outcome scores a position that is won, lost or drawn. Sooner is better for a win,
// later for a loss.
func (sim *simulation) outcome(p *position) (result score, over bool) {
	rivalsDead := sim.decisive
	for i := 1; i < sim.numSnakes; i++ {
		rivalsDead = rivalsDead && p.snakes[i].dead
	}
	switch dead := p.snakes[0].dead; {
	case dead && rivalsDead:
		return drawn, true
	case dead:
		return score(p.ply) - won, true
	case rivalsDead:
		return won - score(p.ply), true
	}
	return 0, false
}

// evaluate scores a position that is still undecided, once its territory is divided.
func (t *territory) evaluate(sim *simulation, p *position) score {
	me, rival := &p.snakes[0], &p.snakes[1]
	n := t.space(sim, me) + t.mine.foodAndEscape(sim, me, myStepCost) - t.theirs.foodAndEscape(sim, rival, theirStepCost)
	lead := int(me.length - rival.length)
	n += lengthWeight*lead + int(me.mealBonus)
	if sim.numSnakes > 1 {
		n += leadWeight*min(max(lead, -leadCells), leadCells) + firstLeadWeight*min(max(lead, -1), 1)
	}
	for i := 1; i < sim.numSnakes; i++ {
		if p.snakes[i].dead && !sim.keepsTail {
			n += killWeight
		}
	}
	return score(n)
}

func (t *territory) space(sim *simulation, me *simSnake) int {
	if sim.keepsTail {
		return cellWeight/2*(t.mine.size-t.theirs.size) + t.compactness(sim)
	}
	// More space is no better with no opponent near, nor in a crowded arena, where others eat while two fight.
	if t.theirs.size == 0 && !sim.shrinks || sim.crowdedArena() {
		return cellWeight * min(t.mine.size, spaceNeeded(int(me.length)))
	}
	n := cellWeight * (t.mine.size - t.theirs.size)
	n += innerWeight * (sim.count(&t.mine.cells, &sim.inner) - sim.count(&t.theirs.cells, &sim.inner))
	if sim.shrinks {
		n += t.compactness(sim)
	}
	if sim.area <= smallArea {
		return n
	}
	const halfway = largeArea - smallArea
	return n * halfway / (sim.area - smallArea + halfway)
}

func (sim *simulation) crowdedArena() bool {
	return sim.state.Rules.Mode.DropIn() && sim.numSnakes-1+len(sim.otherHeads) > 1
}

func (t *territory) compactness(sim *simulation) int {
	return edgeWeight * (sim.edges(&t.mine.cells) - sim.edges(&t.theirs.cells))
}

// foodAndEscape scores a side's food and its way out. Its nearest snake is sn.
func (r *region) foodAndEscape(sim *simulation, sn *simSnake, stepCost int) int {
	foodIn := cmp.Or(r.foodIn, sim.floodSteps)
	n := itemWeight*sim.count(&r.cells, &sim.wanted) - stepCost*foodIn
	if r.trappedIn > 0 {
		n -= trapCost + trapMoveCost*max(0, horizon-r.trappedIn)
	} else {
		n -= squeezeCost * r.squeeze * r.squeeze / (100 * 100)
	}
	if urgency := int(sn.hunger) + foodIn - game.StarveTicks*2/3; urgency > 0 && sim.state.Rules.Hunger {
		n -= urgency * urgency
	}
	return n
}
