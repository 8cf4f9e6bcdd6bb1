package app

import (
	"cmp"
	"context"
	"fmt"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/solo/attempt"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// playStage plays the request's stage with no screen and no clock, and prints the result. It changes no record.
func (h *headless) playStage(ctx context.Context) (err error) {
	bot, err := h.newBot(h.onProblem)
	if err != nil {
		return err
	}
	defer bot.stop()
	recorder, err := replay.NewRecorder(replay.Options{File: h.Record})
	if err != nil {
		return err
	}
	s, ticks := h.Stage, 0
	a := attempt.New(s, game.Player{Name: cmp.Or(h.Name, remote.UserName())})
	recorder.Begin(a.State, s.Name, []game.Seat{attempt.Seat}, s.Period)
	for ; a.Ending == attempt.Playing && ctx.Err() == nil && (h.Ticks == 0 || ticks < h.Ticks); ticks++ {
		recorder.Frame(a.StepBot(bot.Bot), a.State, s.Period)
	}
	if err := recorder.Close(); err != nil {
		return err
	}
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("stopped by a signal after %d ticks", ticks)
	case h.report.asJSON:
		return cli.PrintJSON(struct {
			ID   string `json:"id"`
			Name string `json:"name"`
			stage.Result
			Ticks  int `json:"ticks"`
			Deaths int `json:"deaths"`
		}{s.ID, s.Name, a.Result(), ticks, a.Deaths})
	}
	_, err = fmt.Println(record.Line(s, a.Result()))
	return err
}
