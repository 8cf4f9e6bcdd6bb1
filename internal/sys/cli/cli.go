// Package cli gives the three commands the same flag handling, errors and exit statuses.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/alecthomas/kong"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// VersionFlag is embedded in each command's flags.
type VersionFlag struct {
	Version kong.VersionFlag `help:"Print the version."`
}

// A UsageError is a mistake on the command line that the parser could not see.
type UsageError struct{ error }

// Usage marks err as a mistake on the command line.
func Usage(err error) error { return UsageError{err} }

// Main parses the arguments into flags and calls the chosen command's Run method.
// It exits the process on failure.
func Main[Flags any](name, about string, flags *Flags) {
	parser := kong.Must(flags, kong.Name(name), kong.Description(about), kong.Vars{"version": name + " " + Version()})
	ctx, err := parser.Parse(os.Args[1:])
	if err != nil {
		err = Usage(err)
	} else {
		resolvePaths(ctx)
		err = ctx.Run()
	}
	if err == nil {
		return
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
	if errors.As(err, new(UsageError)) {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", name)
		os.Exit(exitUsage)
	}
	os.Exit(exitFailed)
}

// PrintJSON writes v to standard output as one line.
func PrintJSON[T any](v T) error { return json.NewEncoder(os.Stdout).Encode(v) }

// ShowStatus rewrites one line in place on standard error, if that is a terminal.
func ShowStatus(line string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprintf(os.Stderr, "\r%-79s\r", line)
	}
}
