package duel

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/client/battlesnake"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// shownProblems is how many of an outside bot's problems are printed before they are only counted.
const shownProblems = 3

// A Command runs a duel in a terminal, between bots that are given by name.
type Command struct {
	// Names are levels of the built-in bot, or URLs of Battlesnakes.
	Names [2]string
	// Budgets has none, one for both built-in bots, or one for each.
	Budgets []int
	// Timeout is for each move of a Battlesnake.
	Timeout time.Duration
	JSON    bool
}

// Run plays d until it is over or interrupted, shows its progress, and prints the result.
func (c Command) Run(d Duel) error {
	var watches [2]Stopwatch
	for i := range c.Names {
		entrant, done, err := c.entrant(i)
		if err != nil {
			return err
		}
		defer done()
		d.Entrants[i] = watches[i].Time(entrant)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	d.OnGame = func(r Result) { cli.ShowStatus(r.Progress(d.Games)) }
	d.OnGame(Result{})
	result, err := d.Run(ctx)
	cli.ShowStatus("")
	if err != nil {
		err = fmt.Errorf("stopped after %d of %d games: %w", result.Games(), d.Games, err)
	}
	if c.JSON {
		return errors.Join(err, cli.PrintJSON(result))
	}
	fmt.Print(result.Table(c.Names, watches))
	return err
}

func (c Command) entrant(i int) (entrant Entrant, done func(), err error) {
	name := c.Names[i]
	if !strings.Contains(name, "://") {
		var level bots.Level
		if err := level.UnmarshalText([]byte(name)); err != nil {
			return nil, nil, cli.Usage(fmt.Errorf("%w, or give a URL like http://localhost:8000", err))
		}
		budget := 0
		if len(c.Budgets) > 0 {
			budget = c.Budgets[i%len(c.Budgets)]
		}
		return func(seed uint64) bots.Bot { return bots.New(level, bots.Options{Seed: seed, Budget: budget}) }, func() {}, nil
	}
	problems := 0
	bot, err := battlesnake.New(name, battlesnake.Options{Timeout: c.Timeout, OnProblem: func(err error) {
		problems++
		if problems <= shownProblems {
			cli.ShowStatus("")
			fmt.Fprintln(os.Stderr, err)
		}
	}})
	return func(uint64) bots.Bot { return bot }, func() {
		bot.Close()
		if problems > shownProblems {
			fmt.Fprintf(os.Stderr, "%s had %d problems in all\n", name, problems)
		}
	}, err
}
