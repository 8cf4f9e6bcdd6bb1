package terminal

import (
	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"github.com/snakewire/snakewire/internal/ui/locale"
)

// open ignores TERM and the locale, since a console is the same under any shell.
func open() (tcell.Tty, *terminfo.Terminfo, locale.Locale, error) {
	info, err := tcell.LookupTerminfo("xterm-truecolor")
	return new(console), info, locale.Locale{}, err
}

// Suspend does nothing: this system has no job control.
func (t *Terminal) Suspend() {}

func (t *Terminal) redrawOnContinue() (stop func()) { return func() {} }
