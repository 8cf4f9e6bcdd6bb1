package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/battlesnake"
	"github.com/snakewire/snakewire/internal/lab/duel"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

const (
	// maxGames is hours of the quickest bots.
	maxGames = 1_000_000
	// shownProblems is how many of an outside bot's problems are printed before they are only counted.
	shownProblems = 3
)

type duelCommand struct {
	First   string        `arg:"" help:"easy, normal, hard, or the URL of a Battlesnake bot."`
	Second  string        `arg:"" help:"Its opponent, likewise."`
	Games   int           `default:"200" help:"How many games to play."`
	Seed    uint64        `default:"1" help:"Decides the starts, the food and the built-in bots' whims."`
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
	status := statusLine(term.IsTerminal(int(os.Stderr.Fd())))
	names := [2]string{c.First, c.Second}
	var watches [2]duel.Stopwatch
	for i, name := range names {
		entrant, done, err := c.enter(i, name, status)
		if err != nil {
			return err
		}
		defer done()
		d.Entrants[i] = watches[i].Time(entrant)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	d.OnGame = func(r duel.Result) { status.show(r.Progress(c.Games)) }
	d.OnGame(duel.Result{})
	result, err := d.Run(ctx)
	status.show("")
	if err != nil {
		err = fmt.Errorf("stopped after %d of %d games: %w", result.Games(), c.Games, err)
	}
	if c.JSON {
		return errors.Join(err, cli.PrintJSON(result))
	}
	fmt.Print(result.Table(names, watches))
	return err
}

func (c *duelCommand) enter(i int, name string, status statusLine) (entrant duel.Entrant, done func(), err error) {
	if !strings.Contains(name, "://") {
		var level bots.Level
		if err := level.UnmarshalText([]byte(name)); err != nil {
			return nil, nil, cli.Usage(fmt.Errorf("%w, or give a URL like http://localhost:8000", err))
		}
		budget := 0
		if len(c.Budget) > 0 {
			budget = c.Budget[i%len(c.Budget)]
		}
		return func(seed uint64) bots.Bot { return bots.New(level, bots.Options{Seed: seed, Budget: budget}) }, func() {}, nil
	}
	problems := 0
	bot, err := battlesnake.New(name, battlesnake.Options{Timeout: c.Timeout, OnProblem: func(err error) {
		if problems++; problems <= shownProblems {
			status.show("")
			fmt.Fprintln(os.Stderr, err)
		}
	}})
	return func(uint64) bots.Bot { return bot }, func() {
		if bot.Close(); problems > shownProblems {
			fmt.Fprintf(os.Stderr, "%s had %d problems in all\n", name, problems)
		}
	}, err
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

// A statusLine is rewritten in place on standard error, if that is a terminal.
type statusLine bool

func (onTerminal statusLine) show(line string) {
	if onTerminal {
		fmt.Fprintf(os.Stderr, "\r%-79s\r", line)
	}
}
