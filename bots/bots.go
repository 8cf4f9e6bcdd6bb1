// Package bots chooses a move from a state.
//
// Every bot plays every mode and option, and uses no clock: the same options and the
// same states give the same moves.
package bots

import (
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
)

// A Bot steers one seat. It is never called concurrently.
type Bot interface {
	// Move returns the seat's move for the tick after s. It must not change s. The seat
	// may be empty, and its snake dead or not yet moving.
	Move(s *game.State, seat game.Seat) game.Dir
}

// Options tune a built-in bot.
type Options struct {
	// Seed decides the bot's random turns and breaks its ties.
	Seed uint64
	// Budget is the work that Hard may spend on a move. 0 is DefaultBudget.
	Budget int
}

// New returns a built-in bot. An unknown level plays as Normal.
func New(level Level, o Options) Bot {
	return &booster{Bot: newWithoutBoost(level, o), level: level}
}

func newWithoutBoost(level Level, o Options) Bot {
	random := rand.New(rand.NewPCG(o.Seed, uint64(level)))
	switch level {
	case Easy:
		return &easy{random: random}
	case Hard:
		budget := min(o.Budget, MaxBudget)
		if budget <= 0 {
			budget = DefaultBudget
		}
		return &hard{random: random, budget: budget, search: search{hints: make([]game.Dir, min(budget*hintsPerUnit, maxHints))}}
	}
	return &normal{random: random}
}
