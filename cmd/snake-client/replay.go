package main

import (
	"fmt"
	"time"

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
		return r.verify(c.JSON)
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

func (r replayCommand) verify(asJSON bool) error {
	s, err := replay.Verify(r.File)
	if err != nil {
		return err
	}
	if asJSON {
		return cli.PrintJSON(struct {
			Mode     string `json:"mode"`
			Map      string `json:"map"`
			Ticks    int    `json:"ticks"`
			CutShort bool   `json:"cut_short"`
		}{s.Rules.Mode.String(), s.Map, s.Ticks, s.CutShort})
	}
	ending := ""
	if s.CutShort {
		ending = ", as far as it goes: it was cut short"
	}
	_, err = fmt.Printf("%s: %s on %s, %d ticks in %v; every state hash matches%s\n",
		r.File, s.Rules.Mode, s.Map, s.Ticks, s.Length.Round(time.Second), ending)
	return err
}
