package shell

import (
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// splitArrowWindow is how far apart a slow link may deliver the bytes of one arrow key.
const splitArrowWindow = time.Second

// inputState is what earlier events mean for the next one.
type inputState struct {
	paste   paste
	buttons tcell.ButtonMask
	// escapedAt is when the last key came, if it was Esc.
	escapedAt time.Time
	// inArrow is set after Esc and "[", when an arrow's last byte is to come.
	inArrow bool
	// typedAt is when the last key came, if it was part of a line of text.
	typedAt time.Time
}

var arrows = map[game.Dir]tcell.Key{game.Up: tcell.KeyUp, game.Down: tcell.KeyDown, game.Left: tcell.KeyLeft, game.Right: tcell.KeyRight}

func (a *App) handle(ev tcell.Event) {
	switch ev := ev.(type) {
	case *tcell.EventKey:
		a.noteActivity()
		a.handleKey(ev)
	case *tcell.EventMouse:
		a.noteActivity()
		a.handleMouse(ev)
	case *tcell.EventPaste:
		a.input.paste = paste{open: ev.Start()}
	case *tcell.EventResize:
		a.pending.sync = true
	case *tcell.EventError:
		a.Exit()
	}
}

// noteActivity tells a session that cares of any key or click, whichever page it is for.
func (a *App) noteActivity() {
	if s, cares := a.Session.(interface{ Active() }); cares {
		s.Active()
	}
}

func (a *App) handleKey(ev *tcell.EventKey) {
	ev = a.joinSplitArrow(ev)
	if ev == nil {
		return
	}
	ev = keys.Plain(ev, a.Top().Typing())
	switch key := ev.Key(); {
	case key == tcell.KeyCtrlC:
		a.Quit()
	case a.input.paste.open:
		a.pasteKey(ev)
	case a.typesIntoNothing(ev):
	case key == tcell.KeyCtrlZ:
		a.suspend()
	case key == tcell.KeyCtrlL:
		a.pending.sync = true
	case key == tcell.KeyCtrlJ:
		a.press(tcell.KeyEnter)
	default:
		a.Top().Key(ev)
	}
}

func (a *App) press(key tcell.Key) { a.Top().Key(widget.Press(key)) }

// joinSplitArrow joins an arrow key that arrived as Esc, "[" and a letter, and takes back the
// pause that its Esc caused. It returns nil for the "[".
func (a *App) joinSplitArrow(ev *tcell.EventKey) *tcell.EventKey {
	was := a.input
	a.input.escapedAt, a.input.inArrow = time.Time{}, false
	letter := strings.IndexRune("ACBD"+"xvrt"+"8624", ev.Rune()) // the keypad's, as sent and as mended
	switch {
	case ev.Key() == tcell.KeyEscape:
		a.input.escapedAt = ev.When()
	case ev.Key() != tcell.KeyRune:
	case (ev.Rune() == '[' || ev.Rune() == 'O') && ev.When().Sub(was.escapedAt) < splitArrowWindow:
		a.input.inArrow = true
		return nil
	case was.inArrow && letter >= 0:
		if a.Session != nil {
			a.Session.UndoEscape()
		}
		return widget.Press(arrows[game.Dirs()[letter%4]])
	}
	return ev
}

func (a *App) handleMouse(ev *tcell.EventMouse) {
	pressed := ev.Buttons() &^ a.input.buttons
	a.input.buttons = ev.Buttons() & (tcell.Button1 | tcell.Button2 | tcell.Button3)
	switch {
	case a.Top() == a.Session && a.Session.Playing(): // the wheel must not steer
	case pressed&tcell.Button1 != 0:
		a.input.typedAt = time.Time{}
		a.canvas.Click(ev.Position())
	case pressed&tcell.WheelUp != 0:
		a.press(tcell.KeyUp)
	case pressed&tcell.WheelDown != 0:
		a.press(tcell.KeyDown)
	}
}

// Binding returns what a key is bound to in a scope, or the zero entry.
func (a *App) Binding(scope keymap.Scope, ev *tcell.EventKey) keymap.Entry {
	entry, _ := a.Settings.Keys.Lookup(scope, keys.Of(ev))
	return entry
}

// MenuKey translates the keys that steer into arrows, and Q into Esc.
func (a *App) MenuKey(ev *tcell.EventKey) *tcell.EventKey {
	if ev.Key() != tcell.KeyRune || a.Top().Typing() {
		return ev
	}
	if keys.Of(ev).InLatin() == "q" {
		return widget.Press(tcell.KeyEscape)
	}
	if arrow, steers := arrows[a.Binding(keymap.Alone, ev).Dir]; steers {
		return widget.Press(arrow)
	}
	return ev
}

// suspend pauses a match that can wait, so that fg does not come back to a moving snake.
func (a *App) suspend() {
	a.pending.suspend = a.Suspend != nil
	if a.pending.suspend && a.Top() == a.Session {
		a.Session.Pause()
	}
}
