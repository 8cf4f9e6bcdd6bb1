package shell

import (
	"time"

	"github.com/gdamore/tcell/v2"
)

// typingPause is longer than the gaps between the letters of a line.
const typingPause = 700 * time.Millisecond

// paste is the text that is being pasted.
type paste struct {
	open bool
	// begun is set once there has been text, and spaced while line breaks or tabs have followed it.
	begun, spaced bool
}

// pasteKey gives a field what is pasted as one line, with no line break at its ends. It is never a command.
func (a *App) pasteKey(ev *tcell.EventKey) {
	p := &a.input.paste
	switch key := ev.Key(); {
	case !a.Top().Typing():
	case key == tcell.KeyEnter || key == tcell.KeyCtrlJ || key == tcell.KeyTab:
		p.spaced = p.begun
	case key == tcell.KeyRune:
		if p.spaced {
			a.Top().Key(tcell.NewEventKey(tcell.KeyRune, ' ', 0))
		}
		p.begun, p.spaced = true, false
		a.Top().Key(ev)
	}
}

// typesIntoNothing reports whether a key belongs to a line whose field has closed by itself, as
// when a match starts or the server goes. The player has not noticed, so it must not be a command.
func (a *App) typesIntoNothing(ev *tcell.EventKey) bool {
	in, key := &a.input, ev.Key()
	inLine := key == tcell.KeyRune || key == tcell.KeyBackspace
	stray := !a.Top().Typing() && ev.When().Sub(in.typedAt) < typingPause && (inLine || key == tcell.KeyEnter)
	in.typedAt = time.Time{}
	if inLine && (stray || a.Top().Typing()) {
		in.typedAt = ev.When()
	}
	return stray
}
