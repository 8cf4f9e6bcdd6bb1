package ui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// An app is one screen's state.
type app struct {
	Options
	screen tcell.Screen
	canvas *menu.Canvas
	theme  *theme.Theme
	// pages is a stack, with the title screen at the bottom.
	pages []page
	// visit is nil while there is no session.
	visit *visit
	toast toast
	input input
	// onScreen is the renderer whose last picture the screen still holds, or nil.
	onScreen *board.Renderer

	due      duties
	quitting bool

	ctx     context.Context
	cancel  context.CancelFunc
	tasks   chan func()
	failed  chan error
	working sync.WaitGroup
	// These close when the latest save, and the latest goodbye, are done.
	saved, hungUp <-chan struct{}
}

// A page is a screen, or a dialog over one.
type page interface {
	// draw returns when the picture will next change by itself, or the zero time.
	draw(whole menu.Area, now time.Time) (again time.Time)
	key(ev *tcell.EventKey)
	// typing reports whether letters are text at the moment.
	typing() bool
	// close is called as the page leaves the stack.
	close()
}

func newApp(ctx context.Context, screen tcell.Screen, o Options) *app {
	a := &app{Options: o, screen: screen, canvas: menu.NewCanvas(screen), tasks: make(chan func()), failed: make(chan error, 1)}
	a.ctx, a.cancel = context.WithCancel(ctx)
	a.due.modes = true
	if a.History.Version == 0 {
		a.History = prefs.NewHistory()
	}
	return a
}

// begin opens the first screen.
func (a *app) begin() {
	problems := errors.Join(a.Problems...)
	if err := a.useTheme(a.Settings.Theme); err != nil {
		problems = errors.Join(problems, err, a.useTheme(theme.Default))
	}
	a.push(newTitle(a))
	if problems == nil {
		a.start()
		return
	}
	a.dialog("Starting on defaults", problems.Error(), a.option("Go on", a.start))
}

func (a *app) start() {
	switch s := a.Start; {
	case s.Replay != nil:
		a.watch(s.Replay).closed = func() { a.quitting = true }
	case s.Solo && a.Offline != nil:
		last := a.History.Offline
		a.playOffline(prefs.OfflineOf(s.InMode(last.Settings()), last.Players))
	case s.LAN && a.Browse != nil:
		a.findLAN()
	case a.bound || s.Address != "" && a.Connect != nil:
		a.connect(s.Address, func(v *visit) { v.begin(s) })
	}
}

func (a *app) close() {
	a.popTo(nil)
	a.cancel()
	a.working.Wait()
}

func (a *app) top() page { return a.pages[len(a.pages)-1] }

func (a *app) push(p page) {
	a.pages = append(a.pages, p)
	a.canvas.Cover()
}

func (a *app) pop() {
	p := a.top()
	a.pages = a.pages[:len(a.pages)-1]
	a.canvas.Cover()
	p.close()
}

// popTo closes the pages above one.
func (a *app) popTo(p page) {
	for len(a.pages) > 0 && a.top() != p {
		a.pop()
	}
}

// dismiss closes a page and those above it, if it is still open.
func (a *app) dismiss(p page) {
	if slices.Contains(a.pages, p) {
		a.popTo(p)
		a.pop()
	}
}

func (a *app) useTheme(name string) error {
	t, err := theme.Load(name, a.ThemeDir)
	if err == nil {
		a.theme = t.For(a.screen)
	}
	return err
}

func (a *app) playerName() string { return cmp.Or(a.Settings.Name, a.Name, "player") }

// set changes the settings in force and those on disk, which differ where a flag overrides one.
func (a *app) set(change func(*prefs.Settings)) {
	if change(&a.Settings); a.SaveSettings != nil {
		a.saved = a.after(a.saved, func() {
			if err := a.SaveSettings(change); err != nil {
				a.post(func() { a.warn(sentence(err.Error())) })
			}
		})
	}
}

// remember adds to the history. A file that cannot be written has been told of at the
// start, or is in a read-only home, and neither is worth a word after every game.
func (a *app) remember(change func(*prefs.History)) {
	if change(&a.History); a.SaveHistory != nil {
		a.saved = a.after(a.saved, func() { _ = a.SaveHistory(change) })
	}
}

func (a *app) ring() { a.due.bell = a.due.bell || a.Settings.Bell }
