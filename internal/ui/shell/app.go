// Package shell runs one screen: its event loop, its stack of pages, its dialogs and its
// toasts. The pages themselves are in other packages, which act through an [App].
package shell

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// Screens are the pages that the shell opens by itself.
type Screens struct {
	// First pushes the page that stays at the bottom of the stack.
	First func(*App)
	// Help opens the page of keys.
	Help func(*App) *ListPage
}

// An App is one screen's state. Only the screen's goroutine may use it, except for [App.Post].
type App struct {
	Options
	Theme *theme.Theme
	// Session is nil while there is no session.
	Session SessionPage
	// Context ends when Run does.
	Context context.Context

	screens Screens
	screen  tcell.Screen
	canvas  *widget.Canvas
	pages   *tview.Pages
	toast   toast
	input   inputState
	exiting bool

	pending  pendingOutput
	redrawAt time.Time
	pacer    pacer
	// boardOnScreen is the renderer whose last picture the screen still holds, or nil.
	boardOnScreen *board.Renderer

	tasks   chan func()
	panics  chan error
	workers sync.WaitGroup
	// These are closed once the latest save, and the latest HangUp, have finished.
	lastSave, lastHangUp <-chan struct{}
	// recordFailed belongs to the goroutine that is saving.
	recordFailed bool
}

// UseTheme loads a theme and fits it to the screen.
func (a *App) UseTheme(name string) error {
	t, err := theme.Load(name, a.ThemeDir)
	if err == nil {
		a.Theme = t.For(a.screen)
	}
	return err
}

// Size returns the size of the screen.
func (a *App) Size() (width, height int) { return a.screen.Size() }

// PlayerName returns the name to play under.
func (a *App) PlayerName() string { return cmp.Or(a.Settings.Name, a.Name, "player") }

// ChangeSettings changes the settings in use and those on disk, which differ where a flag overrides one.
func (a *App) ChangeSettings(change func(*prefs.Settings)) {
	noMouse := a.Settings.NoMouse
	change(&a.Settings)
	a.pending.modes = a.pending.modes || a.Settings.NoMouse != noMouse
	if a.SaveSettings != nil {
		a.lastSave = a.goAfter(a.lastSave, func() {
			if err := a.SaveSettings(change); err != nil {
				a.Post(func() { a.Warn(widget.Sentence(err.Error())) })
			}
		})
	}
}

// ChangeHistory changes the history and saves it. A failure is not shown: the file was either
// reported at the start or is in a read-only home, and a warning after every game would not help.
func (a *App) ChangeHistory(change func(*prefs.History)) {
	change(&a.History)
	if a.SaveHistory != nil {
		a.lastSave = a.goAfter(a.lastSave, func() { _ = a.SaveHistory(change) })
	}
}

// Ring sounds the bell, if the player has it on.
func (a *App) Ring() { a.pending.bell = a.pending.bell || a.Settings.Bell }

// Copy asks the terminal to put text on the clipboard (OSC 52). It may not obey.
func (a *App) Copy(text string) { a.pending.clipboard = text }

// Quit ends Run, unless the session first has a warning to show.
func (a *App) Quit() {
	if a.Session == nil || !a.Session.WarnBeforeQuit() {
		a.Exit()
	}
}

// Exit ends Run with no question asked.
func (a *App) Exit() { a.exiting = true }
