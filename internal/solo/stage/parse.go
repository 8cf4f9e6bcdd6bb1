package stage

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/mapfile"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
	"github.com/snakewire/snakewire/tick"
)

const (
	version = 1
	// maxSeconds keeps a stage short enough to try again.
	maxSeconds = 600
	// maxTimes is a step every six seconds of the longest stage.
	maxTimes = 100
)

// itemMarks are what a stage's grid can have besides a map's marks.
var itemMarks = map[rune]game.ItemKind{'*': game.Food, '+': game.Grow, '-': game.Shrink, '?': game.Ghost}

// file is a stage as it is written.
type file struct {
	Version    int
	Name, Idea string

	Goal   Measure
	Target int
	Cost   Measure
	Medals [Gold]int

	Mode                         game.Mode
	Maps                         []string
	Grid                         string
	TickMillis                   int `toml:"tick_ms"`
	Seconds                      int
	Seed                         uint64
	Rounds                       uint8
	Food                         *game.FoodSupply
	Wrap, Hunger, Pickups, Boost bool
	Respawn                      bool
	Allies, Rivals               []bots.Level
	Steps                        []repeatedStep `toml:"step"`
}

type repeatedStep struct {
	Step
	Times int
}

// Parse reads a stage's file. Of several maps it takes the nth, and after the last the first again.
func Parse(name string, data []byte, n uint) (*Stage, error) {
	document, err := tomlfile.Parse(name, data, nil)
	if err != nil {
		return nil, err
	}
	if v, err := document.Get("version").Int(); err != nil || v != version {
		return nil, fmt.Errorf("%s: version must be %d", name, version)
	}
	f := file{Mode: game.Arena, TickMillis: int(tick.DefaultPeriod.Milliseconds()), Rounds: 1}
	if err := tomlfile.Decode(document, &f, true); err != nil {
		return nil, err
	}
	s, err := f.stage(n)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func (f *file) stage(n uint) (s *Stage, err error) {
	if err := errors.Join(f.checkGame(), f.checkGoal(), f.checkSteps()); err != nil {
		return nil, err
	}
	s = &Stage{
		Name: f.Name, Idea: f.Idea, Goal: Goal{f.Goal, f.Target, f.Cost, f.Medals}, Rules: game.DefaultRules(f.Mode),
		Period: time.Duration(f.TickMillis) * time.Millisecond, Seed: f.Seed,
		Allies: f.Allies, Rivals: f.Rivals, Respawn: f.Respawn,
	}
	r := &s.Rules
	r.Rounds, r.Wrap, r.Hunger, r.Pickups, r.Boost = f.Rounds, f.Wrap, f.Hunger, f.Pickups, f.Boost
	r.TimeLimit = s.Ticks(time.Duration(f.Seconds) * time.Second)
	if f.Food != nil {
		r.Food = *f.Food
	}
	if len(f.Allies) > 0 {
		r.Teams = 2
	}
	if f.Grid != "" {
		s.Map, s.Items, err = parseGrid(f.Grid)
	} else {
		s.Map, err = builtInMap(f.Maps[n%uint(len(f.Maps))])
	}
	if err != nil {
		return nil, err
	}
	snakes := 1 + len(f.Allies) + len(f.Rivals)
	for _, step := range f.Steps {
		for range max(1, step.Times) {
			s.Steps, snakes = append(s.Steps, step.Step), snakes+len(step.Join)
		}
	}
	if snakes > s.Map.Capacity() {
		return nil, fmt.Errorf("there are %d snakes, and the map has room for %d", snakes, s.Map.Capacity())
	}
	return s, r.Check()
}

func (f *file) checkGame() error {
	switch least, most := int(tick.MinPeriod.Milliseconds()), int(tick.MaxPeriod.Milliseconds()); {
	case f.Name == "" || f.Idea == "":
		return errors.New("a stage needs a name and an idea")
	case (f.Grid == "") == (len(f.Maps) == 0):
		return errors.New("a stage needs either maps or a grid")
	case f.TickMillis < least || f.TickMillis > most:
		return fmt.Errorf("tick_ms must be from %d to %d", least, most)
	case f.Seconds < 1 || f.Seconds > maxSeconds || f.Seconds*1000 < f.TickMillis:
		return fmt.Errorf("seconds must be from one tick to %d", maxSeconds)
	case !f.Mode.DropIn() && len(f.Rivals) == 0:
		return fmt.Errorf("%s needs rivals", f.Mode)
	}
	return nil
}

func (f *file) checkGoal() error {
	words, medals := measures[f.Goal], f.Medals[:]
	if f.Target > 0 {
		medals = []int{medals[2], medals[1], medals[0]}
	}
	switch {
	case f.Target > 0 && (words.target == "" || !f.Cost.isCost()):
		return fmt.Errorf("there is no race for %q at a cost in %q", f.Goal, f.Cost)
	case f.Target <= 0 && (words.most == "" || f.Goal.isCost() || f.Cost != ""):
		return fmt.Errorf("with no target, there is no goal %q and no cost", f.Goal)
	case medals[0] >= medals[1] || medals[1] >= medals[2]:
		return errors.New("each medal must be harder than the one before")
	}
	return nil
}

func (f *file) checkSteps() error {
	for i, step := range f.Steps {
		_, counts := measures[step.Until]
		_, drops := step.Item()
		switch {
		case step.Until != "" && !counts:
			return fmt.Errorf("step %d: there is no measure %q", i+1, step.Until)
		case step.Times > maxTimes:
			return fmt.Errorf("step %d: times must be at most %d", i+1, maxTimes)
		case step.Drop != "" && !drops:
			return fmt.Errorf("step %d: there is no item %q", i+1, step.Drop)
		}
	}
	return nil
}

func builtInMap(name string) (*game.Map, error) {
	maps := assets.Maps()
	i := slices.IndexFunc(maps, func(m *game.Map) bool { return m.Name() == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no map %q", name)
	}
	return maps[i], nil
}

// parseGrid takes the items out of a grid, which leaves a map's.
func parseGrid(grid string) (m *game.Map, items []game.Item, err error) {
	rows := strings.Fields(grid)
	for y, row := range rows {
		marks := []rune(row)
		for x, mark := range marks {
			if kind, ok := itemMarks[mark]; ok {
				items, marks[x] = append(items, game.Item{At: game.Point{X: int16(x), Y: int16(y)}, Kind: kind}), '.'
			}
		}
		rows[y] = string(marks)
	}
	m, err = mapfile.Parse("stage", []byte(strings.Join(rows, "\n")))
	return m, items, err
}
