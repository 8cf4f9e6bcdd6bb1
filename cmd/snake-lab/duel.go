package main

import "github.com/snakewire/snakewire/internal/lab/duel"

type duelCommand struct {
	First  string      `arg:"" help:"easy, normal, hard, or the URL of a Battlesnake bot. With :never or :always after a level, that is when it boosts."`
	Second string      `arg:"" help:"Its opponent, likewise."`
	Games  int         `default:"200" help:"How many games to play."`
	JSON   bool        `help:"Print {\"wins\": [a, b], \"draws\": d}."`
	Series seriesFlags `embed:""`
}

func (duelCommand) Help() string {
	return `Each start is played twice, with the sides swapped. A Battlesnake bot gets one game at a time, unless --jobs says more. Examples:

  snake-lab duel hard normal --games 200
  snake-lab duel hard hard --budget 4000,1000 --mode trails
  snake-lab duel normal normal:never --boost
  snake-lab duel hard normal --games 4 --map cave.txt --record games
  snake-lab duel hard http://localhost:8000 --rules battlesnake --json`
}

func (c *duelCommand) Validate() error { return c.Series.check(2, c.Games) }

func (c *duelCommand) Run() error {
	s, err := c.Series.newSeries([]string{c.First, c.Second}, 2, c.Games)
	if err != nil {
		return err
	}
	for _, entrant := range s.Entrants {
		defer entrant.Close()
		if err := entrant.Check(); err != nil {
			return err
		}
		if entrant.Remote() {
			s.Jobs = max(1, c.Series.Jobs)
		}
	}
	return duel.Run(s, c.JSON)
}
