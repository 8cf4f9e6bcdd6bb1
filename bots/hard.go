package bots

import (
	"cmp"
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const (
	// DefaultBudget is about a millisecond: a unit is about a microsecond of a 2 GHz core.
	DefaultBudget = 1000
	// MaxBudget is about a second. A larger budget counts as this one.
	MaxBudget = 1_000_000

	// hintsPerUnit and maxHints size the table of hints to the positions that a move visits.
	hintsPerUnit = 4
	maxHints     = 1 << 18

	// foodBias leads toward food that is beyond the floods, or that a rival could reach first.
	foodBias score = 15
	// contestBias leads away from the heads of snakes that are not searched.
	contestBias score = -6000
)

// hard searches the moves of the snakes nearest to it, as deep as its budget allows.
type hard struct {
	random *rand.Rand
	budget int
	search search
	flood  hazard.Flood
}

func (b *hard) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	var legal moveList
	for d := range hazard.Survivable(s, seat) {
		legal.add(candidate{move: d})
	}
	b.random.Shuffle(legal.n, func(i, j int) { legal.list[i], legal.list[j] = legal.list[j], legal.list[i] })
	if legal.n < 2 {
		return legal.list[0].move
	}
	me, search := &s.Snakes[seat], &b.search
	start := search.load(s, seat)
	search.planCoasting(&start)
	defer func() { search.state = nil }()
	b.flood.Load(s, seat)
	toFood := moveToFood(&b.flood, s, seat)
	var bias moveBias
	bias[toFood] = foodBias
	if starving(s, me) {
		bias[toFood] *= score(me.Hunger) - game.StarveTicks/2 + 1
	}
	// A move through a portal and off the grid cannot be searched, so only its space is counted.
	var moves moveList
	var portalMove game.Dir
	for _, c := range legal.list[:legal.n] {
		to := s.Next(me.Head(), c.move)
		c.to = search.cellAt(to)
		if c.to != outside {
			moves.add(c)
		} else if need := min(spaceNeeded(len(me.Body)), hazard.MaxSpace); b.flood.Space(to, need) >= need {
			portalMove = c.move
		}
		if (!search.decisive || s.Rules.Teams > 0) && hazard.Contested(s, seat, to) {
			bias[c.move] += contestBias
		}
	}
	if moves.n == 0 || portalMove != game.Straight && portalMove == toFood {
		return cmp.Or(portalMove, legal.list[0].move)
	}
	move, lost := search.bestMove(&start, &moves, &bias, b.budget*unitWork)
	if lost {
		return cmp.Or(portalMove, move)
	}
	return move
}
