package shell

import (
	"fmt"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/snakewire/snakewire/internal/ui/widget"
)

// A Page is a screen, or a dialog over one. Most are a [ListPage] or a [Dialog]. It must be a pointer.
type Page interface {
	// Draw is called after each event. A page that moves by itself calls [App.RedrawAt].
	Draw(whole widget.Area)
	Key(ev *tcell.EventKey)
	// Typing reports whether letters are text at the moment.
	Typing() bool
	// Close is called when the page has left the stack.
	Close()
}

// A layer is a page as an item of [tview.Pages].
type layer struct {
	*tview.Box
	page   Page
	canvas *widget.Canvas
}

func (l layer) Draw(tcell.Screen) {
	l.canvas.Deactivate()
	l.page.Draw(l.canvas.Whole())
}

func pageName(p Page) string { return fmt.Sprintf("%p", p) }

// Top returns the page that gets the keys.
func (a *App) Top() Page {
	_, front := a.pages.GetFrontPage()
	return front.(layer).page
}

// Push opens a page over the others.
func (a *App) Push(p Page) {
	a.pages.AddPage(pageName(p), layer{tview.NewBox(), p, a.canvas}, false, true)
	a.showTop()
}

// Remove closes one page, wherever it is in the stack.
func (a *App) Remove(p Page) {
	a.pages.RemovePage(pageName(p))
	a.showTop()
	p.Close()
}

// Pop closes the top page.
func (a *App) Pop() { a.Remove(a.Top()) }

// PopTo closes the pages above one.
func (a *App) PopTo(p Page) {
	for a.pages.GetPageCount() > 0 && a.Top() != p {
		a.Pop()
	}
}

// Dismiss closes a page and those above it, if it is still open.
func (a *App) Dismiss(p Page) {
	if p != nil && a.pages.HasPage(pageName(p)) {
		a.PopTo(p)
		a.Pop()
	}
}

// showTop shows the top page and, if that is a dialog, the nearest page under it that is not.
func (a *App) showTop() {
	a.canvas.Deactivate()
	covered := false
	for i, name := range a.pages.GetPageNames(false) {
		_, dialog := a.pages.GetPage(name).(layer).page.(*Dialog)
		a.pages.HidePage(name)
		if i == 0 || !dialog && !covered {
			a.pages.ShowPage(name)
		}
		covered = covered || !dialog
	}
}
