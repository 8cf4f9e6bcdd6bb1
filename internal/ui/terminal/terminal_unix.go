//go:build unix

package terminal

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"golang.org/x/term"

	"github.com/snakewire/snakewire/internal/ui/locale"
)

// stopTimeout is how long Suspend waits to be stopped. Without job control, it never is.
const stopTimeout = 200 * time.Millisecond

func open() (device tcell.Tty, info *terminfo.Terminfo, l locale.Locale, err error) {
	name := os.Getenv("TERM")
	if name == "dumb" {
		return nil, nil, l, errors.New("it cannot move its cursor; set TERM to xterm-256color, or use --headless")
	}
	if info, err = tcell.LookupTerminfo(name); err != nil {
		// A terminal too new for this machine's database is almost certainly like xterm.
		info, err = tcell.LookupTerminfo("xterm-256color")
	}
	if err != nil {
		return nil, nil, l, err
	}
	if device, err = tcell.NewDevTty(); err != nil {
		device, err = tcell.NewStdIoTty()
	}
	return device, info, locale.Of(os.Getenv), err
}

// Suspend does what Ctrl-Z does to any program, and returns after fg. Nothing may draw meanwhile.
func (t *Terminal) Suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	t.suspended.Store(true)
	_ = t.Screen.Suspend()
	// The whole job stops, as the shell expects: under "go run", that is two processes.
	_ = syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(stopTimeout):
	}
	if err := t.Screen.Resume(); err != nil {
		t.Fail(err)
	}
}

// redrawOnContinue restores raw mode and the picture after a stop that Suspend did not cause.
func (t *Terminal) redrawOnContinue() (stop func()) {
	in := int(os.Stdin.Fd())
	raw, err := term.GetState(in)
	if err != nil {
		return func() {}
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	go func() {
		for range continued {
			if t.suspended.Swap(false) {
				continue
			}
			_ = term.Restore(in, raw)
			_ = t.Screen.PostEvent(tcell.NewEventResize(t.Screen.Size()))
		}
	}()
	return func() {
		signal.Stop(continued)
		close(continued)
	}
}
