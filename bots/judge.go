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
	// decided is beyond every score of a position in which the fight goes on.
	decided = won / 2
	// drawn is worse than a fight that is going badly, since that may still be won.
	drawn score = -12_000
)

// What things are worth. The weights come from duels of hard against itself and normal.
const (
	cellWorth = 10
	// innerWorth is added for a cell that touches no wall, where a snake cannot be pinned.
	innerWorth = 5
	// lengthWorth exceeds any walk to the next treat, or a bot would never finish this one.
	lengthWorth = 700
	// leadWorth is added for each of the first few cells of a lead, and edgeWorth for the very first.
	leadWorth, leadCells, edgeWorth = 120, 6, 50
	treatWorth                      = 20
	// myStepCost and theirStepCost price each move between a side and its nearest treat.
	myStepCost, theirStepCost = 12, 4
	// trapCost grows by trapMoveCost for each move sooner that a trap closes.
	trapCost, trapMoveCost = 1500, 20
	killWorth              = 4000
	ghostRelish            = 200

	// On more floor than tightArea, a cell is worth less: half at roomyArea. There is
	// space for everyone on a large map, and the snake that fights for it goes hungry.
	tightArea, roomyArea = 121, 181
)

// outcome scores a position in which the fight is over. Sooner is better for a win,
// later for a loss.
func (f *fight) outcome(p *position) (result score, over bool) {
	rivalsDead := f.decisive
	for i := 1; i < f.runners; i++ {
		rivalsDead = rivalsDead && p.runners[i].dead
	}
	switch dead := p.runners[0].dead; {
	case dead && rivalsDead:
		return drawn, true
	case dead:
		return score(p.ply) - won, true
	case rivalsDead:
		return won - score(p.ply), true
	}
	return 0, false
}

// judge scores a position in which the fight goes on, once its territory is divided.
func (t *territory) judge(f *fight, p *position) score {
	me, rival := &p.runners[0], &p.runners[1]
	n := t.space(f, me) + t.mine.prospects(f, me, myStepCost) - t.theirs.prospects(f, rival, theirStepCost)
	lead := int(me.length - rival.length)
	n += lengthWorth*lead + int(me.relish)
	if f.runners > 1 {
		n += leadWorth*min(max(lead, -leadCells), leadCells) + edgeWorth*min(max(lead, -1), 1)
	}
	for i := 1; i < f.runners; i++ {
		if p.runners[i].dead {
			n += killWorth
		}
	}
	return score(n)
}

func (t *territory) space(f *fight, me *runner) int {
	trails := f.state.Rules.Mode.KeepsTail()
	if t.theirs.size == 0 && !trails {
		return cellWorth * min(t.mine.size, roomFor(int(me.length))) // alone, enough is enough
	}
	n := cellWorth * (t.mine.size - t.theirs.size)
	n += innerWorth * (f.count(&t.mine.cells, &f.inner) - f.count(&t.theirs.cells, &f.inner))
	if trails || f.area <= tightArea {
		return n
	}
	const halfway = roomyArea - tightArea
	return n * halfway / (f.area - tightArea + halfway)
}

// prospects scores a side's food and its way out. Its nearest snake is r.
func (c *claim) prospects(f *fight, r *runner, stepCost int) int {
	foodIn := cmp.Or(c.foodIn, f.rounds)
	n := treatWorth*f.count(&c.cells, &f.treats) - stepCost*foodIn
	if c.trappedIn > 0 {
		n -= trapCost + trapMoveCost*max(0, horizon-c.trappedIn)
	}
	if famished := int(r.hunger) + foodIn - game.StarveTicks*2/3; famished > 0 && f.state.Rules.Hunger {
		n -= famished * famished
	}
	return n
}
