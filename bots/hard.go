package bots

import (
	"cmp"
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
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
	survey survey
}

func newHard(random *rand.Rand, budget int) *hard {
	if budget <= 0 {
		budget = DefaultBudget
	}
	b := &hard{random: random, budget: min(budget, MaxBudget)}
	b.search.hints = make([]game.Dir, min(b.budget*hintsPerUnit, maxHints))
	return b
}

func (b *hard) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	legal := b.legalMoves(s, seat)
	if legal.n < 2 {
		return legal.list[0].move
	}
	me, search := &s.Snakes[seat], &b.search
	start := search.load(s, seat)
	defer func() { search.state = nil }()
	b.survey.read(s, seat)
	toFood := b.survey.wayToFood(s, seat)
	var bias biases
	if bias[toFood] = foodBias; starving(s, me) {
		bias[toFood] *= score(me.Hunger) - game.StarveTicks/2 + 1
	}
	// A move through a portal and out of the view cannot be searched, so it is only surveyed.
	var moves options
	var leap game.Dir
	for _, o := range legal.list[:legal.n] {
		to := s.Next(me.Head(), o.move)
		if o.to = search.cellAt(to); o.to != outside {
			moves.add(o)
		} else if need := min(roomFor(len(me.Body)), surveyCells); b.survey.room(s, to, need) >= need {
			leap = o.move
		}
		if (!search.decisive || s.Rules.Teams > 0) && contested(s, seat, to) {
			bias[o.move] += contestBias
		}
	}
	if moves.n == 0 || leap != game.Straight && leap == toFood {
		return cmp.Or(leap, legal.list[0].move)
	}
	move, lost := search.deepen(&start, &moves, &bias, b.budget*unitWork)
	if lost {
		return cmp.Or(leap, move)
	}
	return move
}

// legalMoves lists, in a random order, the moves that the real rules do not punish at once.
func (b *hard) legalMoves(s *game.State, seat game.Seat) (moves options) {
	me := &s.Snakes[seat]
	for _, d := range game.Dirs() {
		if me.CanFace(d) && !fatal(s, seat, s.Next(me.Head(), d)) {
			moves.add(option{move: d})
		}
	}
	b.random.Shuffle(moves.n, func(i, j int) { moves.list[i], moves.list[j] = moves.list[j], moves.list[i] })
	return moves
}
