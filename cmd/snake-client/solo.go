package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/client/app"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui"
)

type statsCommand struct{}

func (statsCommand) Help() string {
	return "Examples:\n\n  snake-client stats\n  snake-client stats --json"
}

func (statsCommand) Run(c *commands) error { return app.PrintStats(c.JSON) }

// stage returns the one that --stage or --daily asks for, if either does.
func (c *commands) stage(start ui.Start) (*stage.Stage, error) {
	switch ladder := stage.Ladder(); {
	case c.Stage == nil && !c.Daily:
		return nil, nil
	case c.Stage != nil && c.Daily:
		return nil, errors.New("choose one of --stage and --daily")
	case start.Address != "" || start.Host != nil || c.LAN:
		return nil, errors.New("--stage and --daily are played alone, with no server's address, host or --lan")
	case c.Mode != nil || c.Boost || c.Matches > 1:
		return nil, errors.New("--stage and --daily are one game with rules of its own, so they take no --mode, --boost or --matches")
	case c.Daily:
		return stage.DailyAt(time.Now()), nil
	case *c.Stage < 1 || *c.Stage > len(ladder):
		return nil, fmt.Errorf("--stage must be from 1 to %d", len(ladder))
	default:
		return ladder[*c.Stage-1], nil
	}
}
