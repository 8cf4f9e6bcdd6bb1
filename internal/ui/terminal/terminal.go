// Package terminal takes over the process's own terminal, and gives it back however the
// program ends.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/ui/output"
)

// restoreTimeout is how long a terminal that has stopped reading may hold up the exit.
const restoreTimeout = time.Second

// A Terminal is the screen of a running program.
type Terminal struct {
	Screen tcell.Screen
	stop   context.CancelCauseFunc
	// suspended is set when the next SIGCONT ends a stop that Suspend caused.
	suspended atomic.Bool
}

// Run calls program with the terminal. Its context ends on SIGINT, SIGTERM or SIGHUP, and
// after [Terminal.Fail]. A panic in program comes back as an error, with its stack.
func Run(program func(context.Context, *Terminal) error) (err error) {
	in := int(os.Stdin.Fd())
	cooked, err := term.GetState(in)
	if err != nil || !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("there is no terminal to draw on: run it in one (with ssh, add -t), or use --headless")
	}
	failed, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	ctx, stopSignals := signal.NotifyContext(failed, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopSignals()

	screen, err := newScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fmt.Errorf("cannot use this terminal (TERM=%s): %w", os.Getenv("TERM"), err)
	}
	t := &Terminal{Screen: &output.Screen{Screen: screen}, stop: fail}
	crash.Guard(func() {
		defer t.redrawOnContinue()()
		err = program(ctx, t)
	}, t.Fail)
	restore(t.Screen)
	_ = term.Restore(in, cooked)
	return errors.Join(err, context.Cause(failed))
}

// Fail ends the program with an error, which is printed once the terminal is restored. It
// is where other goroutines send a panic that they have recovered.
func (t *Terminal) Fail(err error) { t.stop(err) }

// restore ends the screen, and gives up on a terminal that has stopped reading.
func restore(screen tcell.Screen) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		screen.Fini()
	}()
	select {
	case <-done:
	case <-time.After(restoreTimeout):
	}
}
