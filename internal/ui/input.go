package ui

import (
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/keys"
)

// splitWithin is how far apart a slow link may deliver the bytes of one arrow key.
const splitWithin = time.Second

// input is what earlier events mean for the next one.
type input struct {
	pasting bool
	buttons tcell.ButtonMask
	// escapedAt is when the last key came, if it was Esc.
	escapedAt time.Time
	// split is set after Esc and "[", when an arrow's last byte is to come.
	split bool
}

var arrows = map[game.Dir]tcell.Key{game.Up: tcell.KeyUp, game.Down: tcell.KeyDown, game.Left: tcell.KeyLeft, game.Right: tcell.KeyRight}

func press(key tcell.Key) *tcell.EventKey { return tcell.NewEventKey(key, 0, 0) }

func (a *app) handle(ev tcell.Event) {
	switch ev := ev.(type) {
	case *tcell.EventKey:
		a.handleKey(ev)
	case *tcell.EventMouse:
		a.handleMouse(ev)
	case *tcell.EventPaste:
		a.input.pasting = ev.Start()
	case *tcell.EventResize:
		a.due.sync = true
	case *tcell.EventError:
		a.quitting = true
	}
}

func (a *app) handleKey(ev *tcell.EventKey) {
	if ev = a.mendArrow(ev); ev == nil {
		return
	}
	switch key := ev.Key(); {
	case a.input.pasting && key != tcell.KeyCtrlC && (key != tcell.KeyRune || !a.top().typing()):
		// What is pasted is text, and never a command.
	case key == tcell.KeyCtrlC:
		a.quit()
	case key == tcell.KeyCtrlZ:
		a.suspend()
	case key == tcell.KeyCtrlL:
		a.due.sync = true
	case key == tcell.KeyCtrlJ:
		a.top().key(press(tcell.KeyEnter))
	default:
		a.top().key(ev)
	}
}

// mendArrow joins an arrow key that arrived as Esc, "[" and a letter, and takes back the
// pause that its Esc caused. It returns nil for the "[".
func (a *app) mendArrow(ev *tcell.EventKey) *tcell.EventKey {
	was := a.input
	a.input.escapedAt, a.input.split = time.Time{}, false
	switch letter := strings.IndexRune("ACBD", ev.Rune()); {
	case ev.Key() == tcell.KeyEscape:
		a.input.escapedAt = ev.When()
	case ev.Key() != tcell.KeyRune:
	case (ev.Rune() == '[' || ev.Rune() == 'O') && ev.When().Sub(was.escapedAt) < splitWithin:
		a.input.split = true
		return nil
	case was.split && letter >= 0:
		if a.visit != nil {
			a.visit.match.forgetEscape()
		}
		return press(arrows[game.Dirs()[letter]])
	}
	return ev
}

func (a *app) handleMouse(ev *tcell.EventMouse) {
	pressed := ev.Buttons() &^ a.input.buttons
	a.input.buttons = ev.Buttons() & (tcell.Button1 | tcell.Button2 | tcell.Button3)
	if v := a.visit; v != nil && a.top() == v && v.playing() {
		return
	}
	switch {
	case pressed&tcell.Button1 != 0:
		a.canvas.Click(ev.Position())
	case pressed&tcell.WheelUp != 0:
		a.top().key(press(tcell.KeyUp))
	case pressed&tcell.WheelDown != 0:
		a.top().key(press(tcell.KeyDown))
	}
}

// action returns what a key means in a situation.
func (a *app) action(scope keys.Scope, ev *tcell.EventKey) keys.Entry {
	entry, _ := a.Settings.Keys.Lookup(scope, keys.Of(ev))
	return entry
}

// inMenu turns the keys that steer into arrows, and Q into Esc.
func (a *app) inMenu(ev *tcell.EventKey) *tcell.EventKey {
	if ev.Key() != tcell.KeyRune || a.top().typing() {
		return ev
	}
	if keys.Of(ev) == "q" {
		return press(tcell.KeyEscape)
	}
	if arrow, steers := arrows[a.action(keys.Alone, ev).Dir]; steers {
		return press(arrow)
	}
	return ev
}

// suspend pauses a match that can wait, so that fg does not come back to a moving snake.
func (a *app) suspend() {
	a.due.suspend = a.Suspend != nil
	if v := a.visit; a.due.suspend && v != nil && a.top() == v && v.match.canPause() {
		v.match.showMenu()
	}
}

// quit warns a host whose guests are still there, once.
func (a *app) quit() {
	if v := a.visit; v != nil && v.guests() > 0 && a.top() != v.hostWarning {
		v.warnHost(func() { a.quitting = true })
		return
	}
	a.quitting = true
}
