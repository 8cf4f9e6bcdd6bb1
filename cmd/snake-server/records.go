package main

import (
	"errors"

	"github.com/alecthomas/kong"

	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

type scoresCommand struct {
	listCommand
	Season *string `placeholder:"NAME" help:"A season that has ended, from 'admin seasons'."`
}

func (*scoresCommand) Help() string {
	return "Examples:\n\n  snake-server admin scores --csv >scores.csv\n  snake-server admin scores --season spring"
}

func (c *scoresCommand) Run(ctx *kong.Context, root *commands) error {
	var request admin.Request
	if c.Season != nil {
		request = admin.Request{Verb: admin.SeasonScores, Target: *c.Season}
	}
	return send(ctx, root, request, c.format())
}

type endSeasonCommand struct {
	Name string `arg:"" optional:"" help:"What to call the season that ends. The default is its number."`
}

func (*endSeasonCommand) Help() string { return "Example:\n\n  snake-server admin end-season spring" }

func (c *endSeasonCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{Target: c.Name}, admin.Table)
}

type forgetCommand struct {
	Who string `arg:"" help:"A name, a session such as @12, or a player's id or its first 8 digits."`
}

func (*forgetCommand) Help() string {
	return "This cannot be undone. Ban the player too, or their next match starts a new record.\n\nExample:\n\n  snake-server admin forget mallory"
}

func (c *forgetCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{Target: c.Who}, admin.Table)
}

type matchesCommand struct {
	listCommand
	Last int `default:"20" placeholder:"20" help:"How many to list."`
}

func (*matchesCommand) Help() string {
	return "Examples:\n\n  snake-server admin matches\n  snake-server admin matches --last 1000 --json"
}

func (c *matchesCommand) Run(ctx *kong.Context, root *commands) error {
	if c.Last < 1 {
		return cli.Usage(errors.New("--last must be 1 or more"))
	}
	return send(ctx, root, admin.Request{Last: c.Last}, c.format())
}
