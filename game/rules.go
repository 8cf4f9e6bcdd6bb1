package game

import "fmt"

// Limits of the rules.
const (
	// MaxRounds is the most round wins that a match can ask for.
	MaxRounds = 15
	// MaxTeams is the most teams.
	MaxTeams = 4
	// MaxTimeLimit is an hour at the default tick.
	MaxTimeLimit Tick = 36_000
)

// Rules are the choices that a match is played under.
type Rules struct {
	Mode Mode
	// Rounds is the number of round wins that takes the match, from 1. Arena ignores it.
	Rounds uint8
	// Teams is 0 when each plays alone, or from 2 to MaxTeams.
	Teams uint8
	// Wrap joins opposite edges.
	Wrap bool
	// Hunger kills a snake that has gone StarveTicks without a meal.
	Hunger bool
	// Pickups lets Grow, Shrink and Ghost appear.
	Pickups bool
	// Boost lets a snake go two cells a tick, and pay with its length. See [Dir.Boosted].
	Boost bool `json:",omitempty"`
	Food  FoodSupply
	// TimeLimit ends a round, or an arena match. With 0, a round has the default limit
	// and an arena has none.
	TimeLimit Tick
}

// DefaultRules returns a mode as it is usually played.
func DefaultRules(mode Mode) Rules {
	return Rules{Mode: mode, Rounds: 3, Food: mode.rules().food}
}

// Check names the first choice that is out of range.
func (r Rules) Check() error {
	switch {
	case int(r.Mode) >= len(modes):
		return fmt.Errorf("the mode is %s", r.Mode)
	case r.Rounds < 1 || r.Rounds > MaxRounds:
		return fmt.Errorf("rounds is %d; it must be from 1 to %d", r.Rounds, MaxRounds)
	case r.Teams == 1 || r.Teams > MaxTeams:
		return fmt.Errorf("teams is %d; it must be 0, or from 2 to %d", r.Teams, MaxTeams)
	case r.Food > NoFood:
		return fmt.Errorf("the amount of food is %s", r.Food)
	case r.TimeLimit > MaxTimeLimit:
		return fmt.Errorf("the time limit is %d ticks; the most is %d", r.TimeLimit, MaxTimeLimit)
	}
	return nil
}

// A FoodSupply says how much food the referee keeps on the board.
type FoodSupply uint8

// The amounts of food.
const (
	NormalFood FoodSupply = iota
	ScarceFood
	PlentyFood
	NoFood
)

var foodNames = [...]string{"normal", "scarce", "plenty", "none"}

func (f FoodSupply) String() string { return nameOf(foodNames[:], f) }

// MarshalText returns the amount's name.
func (f FoodSupply) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads an amount's name.
func (f *FoodSupply) UnmarshalText(text []byte) error {
	return parseName("amount of food", foodNames[:], text, f)
}

func (f FoodSupply) forSnakes(n int) int {
	return [...]int{NormalFood: n + 1, ScarceFood: 1 + n/8, PlentyFood: 3*n + 3, NoFood: 0}[f]
}
