package sshd

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/anmitsu/go-shlex"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// maxCommand is several times the longest that makes sense.
const maxCommand = 512

// A command is what may follow the host on ssh's command line.
type command struct {
	room, theme string
	watch       bool
	// secret is that of the invite to a game that a player hosts, or zero.
	secret invite.Secret
}

func usage() string {
	return "This server has a game and no shell. Run:\n\n" +
		"    ssh -t -p PORT NAME@HOST -- [--room ROOM] [--theme " + strings.Join(theme.Names(""), "|") + "] [--watch]"
}

// parseCommand's errors are safe to print. It returns flag.ErrHelp for --help.
func parseCommand(line string) (c command, err error) {
	if len(line) > maxCommand {
		return c, fmt.Errorf("the command is over %d bytes long", maxCommand)
	}
	words, err := shlex.Split(line, true)
	if err != nil {
		return c, errors.New("the command has an unfinished quote or escape")
	}
	if len(words) > 0 && invite.ResemblesSecret(words[0]) {
		var whole bool
		c.secret, whole = invite.ParseSecret(strings.ToLower(words[0]))
		if !whole {
			return c, invite.ErrDamaged
		}
		words = words[1:]
	}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.room, "room", "", "")
	flags.StringVar(&c.theme, "theme", "", "")
	flags.BoolVar(&c.watch, "watch", false, "")
	err = flags.Parse(words)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return c, err
	case err != nil:
		return c, errors.New(text.Line(strings.Replace(err.Error(), ": -", ": --", 1)))
	case flags.NArg() > 0:
		return c, fmt.Errorf("%q is not a flag, and no program can be run here", text.Name(flags.Arg(0)))
	case c.theme != "" && !slices.Contains(theme.Names(""), c.theme):
		return c, fmt.Errorf("there is no theme %q", text.Name(c.theme))
	}
	c.room = text.Name(c.room)
	return c, nil
}
