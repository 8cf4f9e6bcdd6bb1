package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/snakewire/snakewire/internal/client/app"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/internal/ui/export"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

type replayCommand struct {
	File   string      `arg:"" help:"A recording, as --record makes it."`
	Verify bool        `xor:"task" help:"Play it through with no screen, and fail unless every state hash matches."`
	Export string      `xor:"task" placeholder:"FILE" help:"Write it as a .gif or an asciicast .cast, by the file's name."`
	From   export.Time `placeholder:"TIME" help:"Export from this time in the match, such as 1:05 or 65s."`
	To     export.Time `placeholder:"TIME" help:"Export up to this time."`
	Size   export.Size `placeholder:"COLUMNSxROWS" help:"Export as a terminal of this size shows it. By default it fits the map."`
}

func (replayCommand) Help() string {
	return "Examples:\n\n  snake-client replay final.snake\n  snake-client replay final.snake --verify\n" +
		"  snake-client replay final.snake --export final.gif --from 0:40 --to 1:00"
}

func (r replayCommand) Run(c *commands) error {
	switch {
	case r.Export != "":
		return r.export(c.Theme)
	case r.From != 0 || r.To != 0 || r.Size != (export.Size{}):
		return cli.Usage(errors.New("--from, --to and --size need --export"))
	case r.Verify:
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

func (r replayCommand) export(themeName string) error {
	format, err := export.FormatOf(r.Export)
	if err != nil {
		return cli.Usage(err)
	}
	o := export.Options{From: time.Duration(r.From), To: time.Duration(r.To), Size: r.Size}
	if o.Theme, err = theme.Load(themeName, app.ThemeDir()); err != nil {
		return cli.Usage(err)
	}
	match, err := replay.Open(r.File)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := format.Write(&file, match, o); err != nil {
		return cli.Usage(err)
	}
	if err := os.WriteFile(r.Export, file.Bytes(), 0o666); err != nil {
		return fmt.Errorf("cannot write the export: %w", err)
	}
	fmt.Fprintf(os.Stderr, "wrote %s, %d kB\n", r.Export, (file.Len()+999)/1000)
	return nil
}
