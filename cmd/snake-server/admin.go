package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/snakewire/snakewire/internal/format/text"

	"github.com/alecthomas/kong"

	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

type adminCommand struct {
	Rooms     listCommand      `cmd:"" help:"List the rooms."`
	Players   listCommand      `cmd:"" help:"List who is connected."`
	Bans      listCommand      `cmd:"" help:"List the bans and mutes."`
	Recent    listCommand      `cmd:"" help:"List who is or has lately been here, in the whole fleet."`
	Reports   listCommand      `cmd:"" help:"Print what players have reported, with the last lines of chat."`
	Matches   matchesCommand   `cmd:"" help:"List the latest matches, with their results and replays."`
	Scores    scoresCommand    `cmd:"" help:"Export the leaderboard."`
	Seasons   listCommand      `cmd:"" help:"List the seasons that have ended."`
	EndSeason endSeasonCommand `cmd:"" help:"Keep the leaderboard as a past season, and start an empty one."`
	Forget    forgetCommand    `cmd:"" help:"Take a player off the leaderboard, in every season."`
	Kick      kickCommand      `cmd:"" help:"Disconnect a player, who may come back."`
	Ban       banCommand       `cmd:"" help:"Keep a player or an address off the server."`
	Unban     liftCommand      `cmd:"" help:"Lift a ban."`
	Mute      banCommand       `cmd:"" help:"Keep a player or an address out of the chat."`
	Unmute    liftCommand      `cmd:"" help:"Lift a mute."`
	Close     closeCommand     `cmd:"" help:"Send everyone in a room back to the list."`
	Announce  announceCommand  `cmd:"" help:"Show a line to everyone."`
	Reload    noArgsCommand    `cmd:"" help:"Read the config, the maps and the certificate again, as SIGHUP does."`
	Drain     noArgsCommand    `cmd:"" help:"Let rounds finish, or move them within a fleet, and then stop, as SIGTERM does."`
	Suspend   suspendCommand   `cmd:"" help:"Write the rooms down and stop. A start within a minute goes on with them."`
	Backup    backupCommand    `cmd:"" help:"Copy the scores and bans to a new file."`
}

func (*adminCommand) Help() string {
	return `Only the user who runs the server can do this.

Examples:

  snake-server admin recent
  snake-server admin ban mallory --for 7d --reason "spamming the chat"
  snake-server admin ban 203.0.113.0/24
  snake-server admin announce "Back in five minutes"
  snake-server admin scores --csv >scores.csv`
}

// send sends the request, whose verb is the name of the command that was chosen unless it has one.
func send(ctx *kong.Context, root *commands, request admin.Request, format admin.Format) error {
	sources := root.sources(nil)
	if root.Data != nil {
		sources.File = "" // so that a broken config does not lock the admin out
	}
	request.Verb = cmp.Or(request.Verb, admin.Verb(ctx.Selected().Name))
	c, mistake := config.Load(sources)
	if mistake != nil {
		var err error
		if c.Data, err = config.DataFolder(sources); err != nil {
			return asUsageError(fmt.Errorf("%w; name the data folder with --data", err))
		}
	}
	data := cmp.Or(c.Data, userfile.ServerDir())
	if mistake != nil && request.Verb != admin.Reload { // whose answer names it
		fmt.Fprintf(os.Stderr, "warning: %v\ngoing on with the data folder %s\n", mistake, data)
	}
	reply, err := admin.Send(data, request)
	if err != nil {
		return err
	}
	if reply.Warning != "" {
		fmt.Fprintln(os.Stderr, "warning:", reply.Warning)
	}
	return admin.Print(os.Stdout, request.Verb, reply, format)
}

type listCommand struct {
	JSON bool `xor:"format" help:"Print JSON."`
	CSV  bool `xor:"format" help:"Print CSV, in which no name is a formula."`
}

func (*listCommand) Help() string {
	return "Examples:\n\n  snake-server admin players --json\n  snake-server admin scores --csv >scores.csv"
}

func (c *listCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{}, c.format())
}

func (c *listCommand) format() admin.Format {
	switch {
	case c.JSON:
		return admin.JSON
	case c.CSV:
		return admin.CSV
	}
	return admin.Table
}

type target struct {
	Who string `arg:"" help:"A name, a session such as @12, a player's id or its first 8 digits, an address or a range."`
}

type kickCommand struct {
	target
	Reason string `placeholder:"TEXT" help:"What the player is told."`
}

func (*kickCommand) Help() string {
	return "Example:\n\n  snake-server admin kick @12 --reason \"be kind\""
}

func (c *kickCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{Target: c.Who, Text: c.Reason}, admin.Table)
}

type banCommand struct {
	target
	Reason  string  `placeholder:"TEXT" help:"What the player is told."`
	For     *string `placeholder:"24h" help:"How long it lasts, as in 30m, 12h or 7d. The default is forever."`
	Address bool    `help:"Cover the player's address as well as their key. A guest has only an address."`
}

func (*banCommand) Help() string {
	return "Examples:\n\n  snake-server admin ban mallory --address\n  snake-server admin mute @12 --for 30m"
}

func (c *banCommand) Run(ctx *kong.Context, root *commands) error {
	request := admin.Request{Target: c.Who, Text: c.Reason, Address: c.Address}
	if c.For != nil && !strings.EqualFold(*c.For, "forever") {
		var err error
		if request.For, err = text.ParseDuration(*c.For); err != nil {
			return cli.Usage(fmt.Errorf("--for: %w", err))
		} else if request.For <= 0 {
			return cli.Usage(fmt.Errorf("--for: %s must be more than 0", text.Duration(request.For)))
		}
	}
	return send(ctx, root, request, admin.Table)
}

type liftCommand struct{ target }

func (*liftCommand) Help() string {
	return "Examples:\n\n  snake-server admin unban 203.0.113.7\n  snake-server admin unmute mallory"
}

func (c *liftCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{Target: c.Who}, admin.Table)
}

type closeCommand struct {
	Room   string `arg:"" help:"The room's name. An open room starts afresh."`
	Reason string `placeholder:"TEXT" help:"What its players are told."`
}

func (*closeCommand) Help() string { return "Example:\n\n  snake-server admin close arena" }

func (c *closeCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{Target: c.Room, Text: c.Reason}, admin.Table)
}

type announceCommand struct {
	Text []string `arg:"" help:"What to say."`
}

func (*announceCommand) Help() string {
	return "Example:\n\n  snake-server admin announce Back in five minutes"
}

func (c *announceCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{Text: strings.Join(c.Text, " ")}, admin.Table)
}

type noArgsCommand struct{}

func (*noArgsCommand) Help() string {
	return "Examples:\n\n  snake-server admin reload\n  snake-server admin drain --data /var/lib/snakewire"
}

func (*noArgsCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{}, admin.Table)
}

type suspendCommand struct{ noArgsCommand }

func (*suspendCommand) Help() string {
	return `It returns once the server has stopped. Players wait, and go on from the same tick.
If the rooms cannot be written, the server plays on. In a fleet it drains instead.

Example:

  snake-server admin suspend && snake-server`
}

type backupCommand struct {
	File string `arg:"" type:"path" help:"A file that does not exist yet. The server writes it."`
}

func (*backupCommand) Help() string { return "Example:\n\n  snake-server admin backup scores-copy.db" }

func (c *backupCommand) Run(ctx *kong.Context, root *commands) error {
	return send(ctx, root, admin.Request{Target: c.File}, admin.Table)
}
