package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/mapfile"
	"github.com/snakewire/snakewire/internal/lab/series"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// maxJobs is above the cores of a large machine, since games with a distant bot mostly wait.
const maxJobs = 1024

// seriesFlags are what duel and tournament share.
type seriesFlags struct {
	Seed    uint64        `default:"1" help:"Decides the starts, the food and the built-in bots' random choices."`
	Budget  []int         `placeholder:"N" help:"Work for each move of hard, about a microsecond a unit; one number, or one for each bot (default: 1000)."`
	Timeout time.Duration `default:"500ms" help:"Time for each move of a Battlesnake bot."`
	Jobs    int           `placeholder:"N" help:"How many games to play at once (default: one for each core)."`
	Record  string        `placeholder:"DIR" help:"Save a replay of each game in this folder."`
	Rules   string        `default:"snakewire" enum:"snakewire,battlesnake" help:"snakewire, or battlesnake for that game's standard rules."`

	Game gameFlags `embed:"" group:"Under Snakewire's rules"`
}

type gameFlags struct {
	Mode      *game.Mode       `help:"classic (the default), arena, royale or trails."`
	Map       string           `placeholder:"NAME|FILE" help:"A built-in map or a map file (default: open)."`
	Food      *game.FoodSupply `placeholder:"AMOUNT" help:"none, scarce, normal or plenty."`
	Wrap      bool             `help:"Join opposite edges."`
	Hunger    bool             `help:"Snakes starve after 100 ticks without food."`
	Pickups   bool             `help:"Let pickups appear."`
	Boost     bool             `help:"Let snakes boost."`
	TimeLimit game.Tick        `placeholder:"TICKS" help:"End each game after this long (default: 1800)."`
}

func (f *seriesFlags) check(entrants, games int) error {
	switch {
	case games < 1 || games > series.MaxGames:
		return fmt.Errorf("--games is %d; it must be from 1 to %d", games, series.MaxGames)
	case f.Timeout < time.Millisecond || f.Timeout > time.Minute:
		return fmt.Errorf("--timeout is %v; it must be from 1ms to 1m", f.Timeout)
	case f.Jobs < 0 || f.Jobs > maxJobs:
		return fmt.Errorf("--jobs is %d; it must be from 1 to %d", f.Jobs, maxJobs)
	case len(f.Budget) > 1 && len(f.Budget) != entrants:
		return errors.New("--budget takes one number, or one for each bot")
	case f.Rules == "battlesnake" && f.Game != gameFlags{}:
		return errors.New("--rules battlesnake fixes the mode, the map and their options; leave those flags out")
	}
	for _, budget := range f.Budget {
		if budget < 1 || budget > bots.MaxBudget {
			return fmt.Errorf("--budget is %d; it must be from 1 to %d", budget, bots.MaxBudget)
		}
	}
	return nil
}

// newSeries returns a series whose entrants must be closed.
func (f *seriesFlags) newSeries(names []string, players, games int) (s series.Series, err error) {
	s = series.Series{
		Format: series.Battlesnake{}, Players: players, Games: games,
		Seed: f.Seed, Jobs: cmp.Or(f.Jobs, runtime.GOMAXPROCS(0)), Record: f.Record,
	}
	if f.Rules == "snakewire" {
		if s.Format, err = f.Game.format(players); err != nil {
			return s, cli.Usage(err)
		}
	}
	for i, name := range names {
		o := series.EntrantOptions{Timeout: f.Timeout, Warn: warn}
		if len(f.Budget) > 0 {
			o.Budget = f.Budget[i%len(f.Budget)]
		}
		entrant, err := series.ParseEntrant(name, o)
		if err != nil {
			return s, cli.Usage(err)
		}
		s.Entrants = append(s.Entrants, entrant)
	}
	if _, err := s.Total(); err != nil {
		return s, cli.Usage(err)
	}
	return s, s.PrepareRecord()
}

func warn(line string) {
	cli.ShowStatus("")
	fmt.Fprintln(os.Stderr, line)
}

func (f gameFlags) format(players int) (series.Format, error) {
	rules := game.DefaultRules(game.Classic)
	if f.Mode != nil {
		rules = game.DefaultRules(*f.Mode)
	}
	if f.Food != nil {
		rules.Food = *f.Food
	}
	rules.Wrap, rules.Hunger, rules.Pickups, rules.TimeLimit = f.Wrap, f.Hunger, f.Pickups, f.TimeLimit
	rules.Boost = f.Boost
	m, err := findMap(f.Map)
	if err != nil {
		return nil, err
	}
	if m.Capacity() < players {
		return nil, fmt.Errorf("the map %s holds %d snakes, and --players is %d; choose a larger map", m.Name(), m.Capacity(), players)
	}
	return series.Snakewire{Rules: rules, Map: m}, rules.Check()
}

// findMap prefers a built-in map to a file of the same name.
func findMap(name string) (*game.Map, error) {
	var names []string
	for _, m := range assets.Maps() {
		if name == "" || strings.EqualFold(name, m.Name()) {
			return m, nil
		}
		names = append(names, m.Name())
	}
	file, err := os.Open(userfile.Resolve("", name))
	if userfile.Missing(err) {
		return nil, fmt.Errorf("unknown map %q: there is no such file, and the built-in maps are %s", name, strings.Join(names, ", "))
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return mapfile.Read(name, file)
}
