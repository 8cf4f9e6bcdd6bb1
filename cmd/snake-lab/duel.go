package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/lab/duel"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// maxGames is hours of the quickest bots.
const maxGames = 1_000_000

type duelCommand struct {
	First   string        `arg:"" help:"easy, normal, hard, or the URL of a Battlesnake bot."`
	Second  string        `arg:"" help:"Its opponent, likewise."`
	Games   int           `default:"200" help:"How many games to play."`
	Seed    uint64        `default:"1" help:"Decides the starts, the food and the built-in bots' random choices."`
	JSON    bool          `help:"Print {\"wins\": [a, b], \"draws\": d}."`
	Budget  []int         `placeholder:"N" help:"Work for each move of hard, about a microsecond a unit; give two for one each (default: 1000)."`
	Timeout time.Duration `default:"500ms" help:"Time for each move of a Battlesnake bot."`
	Rules   string        `default:"snakewire" enum:"snakewire,battlesnake" help:"snakewire, or battlesnake for that game's standard duel."`

	Game duelRules `embed:"" group:"Under Snakewire's rules"`
}

type duelRules struct {
	Mode      *game.Mode       `help:"classic (the default), arena, royale or trails."`
	Map       string           `placeholder:"NAME" help:"A built-in map (default: open)."`
	Food      *game.FoodSupply `placeholder:"AMOUNT" help:"none, scarce, normal or plenty."`
	Wrap      bool             `help:"Join opposite edges."`
	Hunger    bool             `help:"Snakes starve after 100 ticks without food."`
	Pickups   bool             `help:"Let pickups appear."`
	TimeLimit game.Tick        `placeholder:"TICKS" help:"End each game after this long (default: 1800)."`
}

func (duelCommand) Help() string {
	return `Each start is played twice, with the sides swapped. Examples:

  snake-lab duel hard normal --games 200
  snake-lab duel hard hard --budget 4000,1000 --mode trails
  snake-lab duel hard http://localhost:8000 --rules battlesnake --json`
}

func (c *duelCommand) Validate() error {
	switch {
	case c.Games < 1 || c.Games > maxGames:
		return fmt.Errorf("--games is %d; it must be from 1 to %d", c.Games, maxGames)
	case c.Timeout < time.Millisecond || c.Timeout > time.Minute:
		return fmt.Errorf("--timeout is %v; it must be from 1ms to 1m", c.Timeout)
	case len(c.Budget) > 2:
		return errors.New("--budget takes one number, or one for each bot")
	case c.Rules == "battlesnake" && c.Game != duelRules{}:
		return errors.New("--rules battlesnake fixes the mode, the map and their options; leave those flags out")
	}
	for _, budget := range c.Budget {
		if budget < 1 || budget > bots.MaxBudget {
			return fmt.Errorf("--budget is %d; it must be from 1 to %d", budget, bots.MaxBudget)
		}
	}
	return nil
}

func (c *duelCommand) Run() (err error) {
	d := duel.Duel{Format: duel.Battlesnake{}, Games: c.Games, Seed: c.Seed}
	if c.Rules == "snakewire" {
		if d.Format, err = c.Game.format(); err != nil {
			return cli.Usage(err)
		}
	}
	return duel.Command{Names: [2]string{c.First, c.Second}, Budgets: c.Budget, Timeout: c.Timeout, JSON: c.JSON}.Run(d)
}

func (r duelRules) format() (duel.Format, error) {
	rules := game.DefaultRules(game.Classic)
	if r.Mode != nil {
		rules = game.DefaultRules(*r.Mode)
	}
	if r.Food != nil {
		rules.Food = *r.Food
	}
	rules.Wrap, rules.Hunger, rules.Pickups, rules.TimeLimit = r.Wrap, r.Hunger, r.Pickups, r.TimeLimit
	var names []string
	for _, m := range assets.Maps() {
		if r.Map == "" || strings.EqualFold(r.Map, m.Name()) {
			return duel.Snakewire{Rules: rules, Map: m}, rules.Check()
		}
		names = append(names, m.Name())
	}
	return nil, fmt.Errorf("unknown map %q: choose one of %s", r.Map, strings.Join(names, ", "))
}
