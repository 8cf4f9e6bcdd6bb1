package load

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/snakewire/snakewire/internal/format/text"

	"github.com/snakewire/snakewire/internal/sys/cli"
)

// gcPercent trades memory for the cores that the load shares with the server.
const gcPercent = 400

// RunCommand is Run for a process of its own. It stops at a signal, and prints the report.
func RunCommand(o Options, asJSON bool) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	o.Started = func(players int) {
		fmt.Fprintf(os.Stderr, "measuring %d players for %s\n", players, text.Duration(o.Duration))
	}
	report, err := Run(ctx, o)
	switch {
	case report.Players == 0:
	case asJSON:
		return cmp.Or(cli.PrintJSON(report), err)
	default:
		fmt.Println(report)
	}
	return err
}
