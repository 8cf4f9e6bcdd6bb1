package main

import (
	"fmt"

	"github.com/snakewire/snakewire/internal/lab/series"
	"github.com/snakewire/snakewire/internal/lab/tournament"
)

// maxEntrants play 2,016 pairs.
const maxEntrants = 64

type tournamentCommand struct {
	Bots    []string    `arg:"" name:"bot" help:"easy, normal, hard, or the URL of a Battlesnake bot. NAME=BOT gives it a name."`
	Players int         `default:"2" help:"How many snakes share a board, from 2 to 8."`
	Games   int         `default:"100" help:"How many games each pair, or larger group, plays."`
	JSON    bool        `help:"Print [{\"bot\", \"wins\", \"losses\", \"draws\", \"rating\", \"interval\", \"forfeits\"}], best first."`
	Series  seriesFlags `embed:""`
}

func (tournamentCommand) Help() string {
	return `Every group of bots plays the same starts, each once from every seat. A bot that crashes or stalls forfeits its games, and the others play on. Examples:

  snake-lab tournament easy normal hard --games 20
  snake-lab tournament hard normal normal normal --players 4 --mode royale
  snake-lab tournament hard old=http://localhost:8000 new=http://localhost:8001 --rules battlesnake --json`
}

func (c *tournamentCommand) Validate() error {
	switch n := len(c.Bots); {
	case c.Players < 2 || c.Players > series.MaxPlayers:
		return fmt.Errorf("--players is %d; it must be from 2 to %d", c.Players, series.MaxPlayers)
	case n < c.Players:
		return fmt.Errorf("a game needs %d bots, and you named %d; name more, or the same one again", c.Players, n)
	case n > maxEntrants:
		return fmt.Errorf("you named %d bots; the most is %d", n, maxEntrants)
	}
	return c.Series.check(len(c.Bots), c.Games)
}

func (c *tournamentCommand) Run() error {
	s, err := c.Series.newSeries(c.Bots, c.Players, c.Games)
	if err != nil {
		return err
	}
	for _, entrant := range s.Entrants {
		defer entrant.Close()
	}
	return tournament.Run(s, c.JSON)
}
