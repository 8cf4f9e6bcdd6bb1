// Package stage reads the games that are played alone for a goal: the first game, the stages of
// the ladder and the daily challenges. Each is a TOML file, as docs/solo.md describes.
package stage

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// A Stage is a game with a goal. It never changes.
type Stage struct {
	Kind Kind
	// ID is what results are kept under: the name of a file, or a daily's date.
	ID string
	// Number is the place on the ladder, from 1. It is 0 for the other kinds.
	Number int
	// Idea tells the player what is new here.
	Name, Idea string
	Goal       Goal

	Rules  game.Rules
	Map    *game.Map
	Period time.Duration
	Seed   uint64
	// Items lie on the map at the start.
	Items          []game.Item
	Allies, Rivals []bots.Level
	// Respawn lets the game go on after the player's death.
	Respawn bool
	// Steps run one after another.
	Steps []Step
}

// A Kind says where a stage is played.
type Kind string

// The kinds.
const (
	FirstGame Kind = "first"
	OnLadder  Kind = "stage"
	Daily     Kind = "daily"
)

// A Step is a part of a stage's script.
type Step struct {
	// Say is shown while the step lasts. In it, {keys} and {boost} stand for the player's keys.
	Say string
	// Join are rivals that come as it begins, and Drop names an item that is put near the player.
	Join []bots.Level
	Drop string
	// It ends once Until has risen by Count, or after Seconds unless that is 0.
	Until          Measure
	Count, Seconds int
}

// Item returns the kind of item that the step drops, if it drops one.
func (s Step) Item() (game.ItemKind, bool) {
	for _, kind := range itemMarks {
		if kind.String() == s.Drop {
			return kind, true
		}
	}
	return 0, false
}

// Title names the stage and says where it belongs.
func (s *Stage) Title() string {
	switch s.Kind {
	case OnLadder:
		return fmt.Sprintf("Stage %d: %s", s.Number, s.Name)
	case Daily:
		return "Daily: " + s.Name
	}
	return s.Name
}

// Ticks returns how many whole ticks there are in a time.
func (s *Stage) Ticks(d time.Duration) game.Tick { return game.Tick(d / s.Period) }

// Task says in a sentence what the player must do.
func (s *Stage) Task() string {
	g, seconds := s.Goal, (time.Duration(s.Rules.TimeLimit) * s.Period).Round(time.Second).Seconds()
	words := measures[g.Count]
	switch {
	case g.IsRace():
		return fmt.Sprintf(words.target, g.Target) + ", " + measures[g.Cost].most + "."
	case g.Count == Survived || !s.Rules.Mode.DropIn():
		return words.most + "."
	}
	return fmt.Sprintf("%s in %.0f seconds.", words.most, seconds)
}
