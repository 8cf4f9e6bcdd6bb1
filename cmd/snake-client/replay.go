package main

import (
	"github.com/snakewire/snakewire/internal/client/app"
	"github.com/snakewire/snakewire/internal/client/replay"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/ui"
)

type replayCommand struct {
	File   string `arg:"" help:"A recording, as --record makes it."`
	Verify bool   `help:"Play it through with no screen, and fail unless every state hash matches."`
}

func (replayCommand) Help() string {
	return "Examples:\n\n  snake-client replay final.snake\n  snake-client replay final.snake --verify"
}

func (r replayCommand) Run(c *commands) error {
	if r.Verify {
		return app.VerifyReplay(r.File, c.JSON)
	}
	if err := c.checkTheme(); err != nil {
		return cli.Usage(err)
	}
	match, err := replay.Open(r.File)
	if err != nil {
		return err
	}
	return app.OnScreen(app.Request{Start: ui.Start{Replay: match}, Theme: c.Theme})
}
