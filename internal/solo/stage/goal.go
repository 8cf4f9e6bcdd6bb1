package stage

import (
	"fmt"
	"slices"
)

// A Measure is something that is counted while a stage is played.
type Measure string

// The measures. Of the last three, which are costs, less is better.
const (
	Meals    Measure = "meals"
	Pickups  Measure = "pickups"
	Points   Measure = "points"
	Length   Measure = "length"
	Kills    Measure = "kills"
	Survived Measure = "survived"
	Outlived Measure = "outlived"
	Rounds   Measure = "rounds"

	Seconds Measure = "seconds"
	Turns   Measure = "turns"
	Losses  Measure = "losses"
)

// measures has the words for one and for several, for a target, and for doing one's best.
// A measure with no words for a target or for the best cannot be such a goal.
var measures = map[Measure]struct{ one, many, target, most string }{
	Meals:    {"meal", "meals", "Eat %d meals", "Eat all you can"},
	Pickups:  {"pickup", "pickups", "Take %d pickups", ""},
	Points:   {"point", "points", "Score %d points", "Score all you can"},
	Length:   {"cell", "cells", "Grow to %d cells", "Grow as long as you can"},
	Kills:    {"kill", "kills", "Make %d rivals crash into you", "Make all the kills you can"},
	Survived: {"s", "s", "", "Stay alive as long as you can"},
	Outlived: {"outlived", "outlived", "", "Outlive as many rivals as you can"},
	Rounds:   {"round", "rounds", "Win %d rounds", "Win as many rounds as you can"},
	Seconds:  {"s", "s", "", "as fast as you can"},
	Turns:    {"turn", "turns", "", "in as few turns as you can"},
	Losses:   {"round lost", "rounds lost", "", "and lose as few as you can"},
}

func (m Measure) isCost() bool { return m == Seconds || m == Turns || m == Losses }

// Amount writes a value with its unit, as in "12 meals".
func (m Measure) Amount(value float64) string {
	if value == 1 {
		return "1 " + measures[m].one
	}
	return fmt.Sprintf("%g %s", value, measures[m].many)
}

// A Medal says how well a goal was met. A stage is won with any.
type Medal uint8

// The medals.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
)

var medalNames = []string{"none", "bronze", "silver", "gold"}

func (m Medal) String() string { return medalNames[m] }

// MarshalText returns the medal's name.
func (m Medal) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a medal's name.
func (m *Medal) UnmarshalText(text []byte) error {
	i := slices.Index(medalNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown medal %q: it must be none, bronze, silver or gold", text)
	}
	*m = Medal(i)
	return nil
}

// A Goal is to count as much as can be, or in a race to reach a target at the least cost.
type Goal struct {
	Count Measure
	// Target and Cost are set for a race.
	Target int
	Cost   Measure
	// Medals are the counts that bronze, silver and gold take, or in a race the costs that they allow.
	Medals [Gold]int
}

// IsRace reports whether the goal has a target.
func (g Goal) IsRace() bool { return g.Target > 0 }

// Limit returns the count that a medal takes, or the cost that it allows.
func (g Goal) Limit(m Medal) float64 { return float64(g.Medals[m-Bronze]) }

// Needs writes a medal's limit with its unit.
func (g Goal) Needs(m Medal) string {
	if g.IsRace() {
		return g.Cost.Amount(g.Limit(m))
	}
	return g.Count.Amount(g.Limit(m))
}

// MedalFor returns the best medal for a count, or in a race the best that a cost still allows.
func (g Goal) MedalFor(value float64) Medal {
	for m := Gold; m > NoMedal; m-- {
		if limit := g.Limit(m); value == limit || (value < limit) == g.IsRace() {
			return m
		}
	}
	return NoMedal
}

// Judge returns the result of an attempt that ends with this count and this cost.
func (g Goal) Judge(count, cost float64) Result {
	switch {
	case !g.IsRace():
		return Result{g.MedalFor(count), count, g.Count}
	case count < float64(g.Target) || g.MedalFor(cost) == NoMedal:
		return Result{NoMedal, count, g.Count}
	}
	return Result{g.MedalFor(cost), cost, g.Cost}
}

// A Result is how an attempt went. Its value is the cost of a race that was won, and otherwise the count.
type Result struct {
	Medal Medal   `toml:"medal" json:"medal"`
	Value float64 `toml:"value" json:"value"`
	Unit  Measure `toml:"unit" json:"unit"`
}

func (r Result) String() string { return r.Unit.Amount(r.Value) }

// Beats reports whether r is better than an earlier result of its stage, or than the zero result.
func (r Result) Beats(earlier Result) bool {
	switch {
	case r.Medal != earlier.Medal:
		return r.Medal > earlier.Medal
	case r.Unit != earlier.Unit:
		return true
	}
	return r.Value != earlier.Value && (r.Value < earlier.Value) == r.Unit.isCost()
}
