package shell

import (
	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// A ListPage is the usual page: a heading, a list, and maybe something beside it.
// Its exported fields other than List are optional.
type ListPage struct {
	app   *App
	title string
	List  *widget.List
	// Status is shown at the right of the heading.
	Status func() string
	// Side draws beside the list, if the screen is wide enough.
	Side func(widget.Area)
	// Intro is a paragraph above the list, and Note one under it.
	Intro string
	Note  func() string
	// OnKey sees a key before the list does, and reports whether it has used it.
	OnKey   func(*tcell.EventKey) bool
	OnClose func()
}

// NewListPage returns a page that is not yet open.
func (a *App) NewListPage(title string, rows func() []widget.Row) *ListPage {
	return &ListPage{app: a, title: title, List: widget.NewList(rows)}
}

// ShowList opens a page of the rows that a function gives.
func (a *App) ShowList(title string, rows func() []widget.Row) *ListPage {
	p := a.NewListPage(title, rows)
	a.Push(p)
	return p
}

func (p *ListPage) Draw(whole widget.Area) {
	a, status := p.app, ""
	if p.Status != nil {
		status = p.Status()
	}
	body, footer := DrawHeader(whole, p.title, status)
	if p.Side != nil && body.W >= TwoColumnWidth {
		var side widget.Area
		body, side = Split(body, ListWidth)
		p.Side(side)
	}
	if p.Intro != "" {
		intro := body.Part(2, 0, body.W-4, body.H/4)
		body = body.Below(min(intro.Paragraph(0, a.Theme.Good, p.Intro), intro.H) + 1)
	}
	p.List.Draw(body, true)
	if p.Note != nil {
		body.Part(2, p.List.Len()+1, body.W-4, body.H).Paragraph(0, a.Theme.Dim, p.Note())
	}
	a.DrawFooter(footer, p.List.Selected().Help, a.ListHints(footer, p.List, "back")...)
}

func (p *ListPage) Key(ev *tcell.EventKey) {
	if p.OnKey != nil && p.OnKey(ev) {
		return
	}
	back := p.app.ListKey(p.List, ev)
	if back {
		p.app.Pop()
	}
}

func (p *ListPage) Typing() bool { return p.List.Selected().Field != nil }

func (p *ListPage) Close() {
	if p.OnClose != nil {
		p.OnClose()
	}
}

// ShowHelp opens the page of keys.
func (a *App) ShowHelp() { a.screens.Help(a) }

// ListKey gives a key to a list or opens the help, and reports whether it means "go back".
func (a *App) ListKey(list *widget.List, ev *tcell.EventKey) (back bool) {
	ev = a.MenuKey(ev)
	used := list.Key(ev)
	if !used && a.Binding(keymap.Room, ev).Action == keymap.Help {
		a.ShowHelp()
	}
	return ev.Key() == tcell.KeyEscape
}

// ListHints say what the keys do on the selected row, and what Esc does.
func (a *App) ListHints(area widget.Area, list *widget.List, escape string) (hints []widget.Hint) {
	row := list.Selected()
	if row.Choose != nil {
		hints = append(hints, widget.Hint{Key: "Enter", Does: "choose", Click: row.Choose})
	}
	if row.Adjust != nil {
		hints = append(hints, widget.Hint{Key: area.Glyph("←→", "Left/Right"), Does: "change"})
	}
	if !row.Skip {
		hints = append(hints, widget.Hint{Key: area.Glyph("↑↓", "Up/Down"), Does: "move"})
	}
	if escape != "" {
		hints = append(hints, a.escapeHint(escape))
	}
	return hints
}

func (a *App) escapeHint(does string) widget.Hint {
	return widget.Hint{Key: "Esc", Does: does, Click: func() { a.press(tcell.KeyEscape) }}
}

// Hint names an action's key as the player has bound it.
func (a *App) Hint(action keymap.Action, does string, click func()) widget.Hint {
	return widget.Hint{Key: a.Settings.Keys.Hint(action), Does: does, Click: click}
}
