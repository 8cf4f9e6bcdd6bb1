package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/app"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/cup"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

type playCommand struct {
	Address string   `arg:"" optional:"" help:"A server, as HOST or HOST:PORT, or an invite."`
	Rest    []string `arg:"" optional:"" help:"The rest of an invite that a chat program has broken up."`
}

func (playCommand) Help() string {
	return `Examples:

  snake-client --stage 5
  snake-client --solo --mode trails --boost
  snake-client example.org:7777 --room friends --name Ada
  snake-client example.org --room final --wait-for 4 --key viper --bot hard --headless --matches 5 --json`
}

func (p playCommand) Run(c *commands) error {
	address := strings.Join(append([]string{p.Address}, p.Rest...), " ")
	if len(p.Rest) > 0 && !invite.Resembles(address) {
		return cli.Usage(fmt.Errorf("unexpected argument %s", p.Rest[0]))
	}
	return c.play(ui.Start{Address: address})
}

// play adds the flags to where the command begins.
func (c *commands) play(start ui.Start) error {
	var badStage error
	start.Stage, badStage = c.stage(start)
	if err := errors.Join(cmp.Or(badStage, c.check(start)), c.checkTheme(), remote.CheckKey(c.Key)); err != nil {
		return cli.Usage(err)
	}
	start.Room, start.Mode, start.Password, start.ServerPassword = text.Name(c.Room), c.Mode, c.Password, c.ServerPassword
	start.Watch, start.Solo, start.LAN, start.WaitFor = c.Watch || c.BigScreen, c.Solo, c.LAN, c.WaitFor
	start.Boost, start.BigScreen = c.Boost, c.BigScreen
	if c.Cup != nil {
		start.Cup = *c.Cup
	}
	request := app.Request{Start: start, Name: text.Name(cmp.Or(c.Name, c.Key)), Key: c.Key, Theme: c.Theme, Bot: c.Bot, BotTimeout: c.BotTimeout, Record: c.Record}
	if c.Headless {
		return app.Headless(request, app.Limits{Ticks: int(c.Ticks), Matches: c.Matches}, c.JSON)
	}
	return app.OnScreen(request)
}

func (c *commands) check(start ui.Start) error {
	online := start.Address != "" || start.Host != nil
	setsUpGame := c.Room != "" || start.Host != nil || c.Solo || !online && c.Headless
	switch {
	case online && (c.Solo || c.LAN) || c.Solo && c.LAN:
		return errors.New("choose one of a server's address, --solo and --lan")
	case c.Room != "" && !online:
		return errors.New("--room needs a server's address, as in: snake-client example.org --room friends")
	case c.Room != "" && text.Name(c.Room) == "" || c.Name != "" && text.Name(c.Name) == "":
		return errors.New("a name needs at least one character that shows")
	case c.Watch && !online && !c.LAN:
		return errors.New("--watch needs a server's address, or --lan")
	case c.BigScreen && (c.Headless || !online && !c.LAN):
		return errors.New("--big-screen needs a screen, and host, a server's address or --lan")
	case c.Headless && c.LAN:
		return errors.New("--lan needs a screen; 'snake-client discover' lists the addresses")
	case !c.Headless && (c.Ticks > 0 || c.Matches > 0 || c.JSON):
		return errors.New("--ticks, --matches and --json go with --headless")
	case c.Matches < 0 || c.Matches > app.MaxMatches:
		return fmt.Errorf("--matches must be from 1 to %d", app.MaxMatches)
	case c.Cup != nil && (*c.Cup < 1 || *c.Cup > cup.MaxMatches):
		return fmt.Errorf("--cup must be from 1 to %d", cup.MaxMatches)
	case c.Cup != nil && (start.Stage != nil || !setsUpGame):
		return errors.New("--cup is for a game that you make, so it needs --room, host or --solo, and no stage")
	case c.WaitFor < 0 || c.WaitFor > game.MaxSeats:
		return fmt.Errorf("--wait-for must be from 2 to %d", game.MaxSeats)
	case c.Boost && !setsUpGame:
		return errors.New("--boost is for a game that you set up, so it needs --solo, --room or host")
	case c.WaitFor > 0 && c.Room == "" && start.Host == nil:
		return errors.New("--wait-for is for a room that is made, so it needs --room or host")
	case c.BotTimeout != 0 && c.BotTimeout < time.Millisecond || c.BotTimeout > tick.MaxPeriod:
		return fmt.Errorf("--bot-timeout must be from 1ms to %v", tick.MaxPeriod)
	case len(c.Password) > lobby.MaxPassword || len(c.ServerPassword) > lobby.MaxPassword:
		return fmt.Errorf("a password has at most %d bytes", lobby.MaxPassword)
	case start.Address != "":
		return remote.CheckAddress(start.Address)
	}
	return nil
}

func (c *commands) checkTheme() error {
	if c.Theme == "" {
		return nil
	}
	_, err := theme.Load(c.Theme, app.ThemeDir())
	return err
}
