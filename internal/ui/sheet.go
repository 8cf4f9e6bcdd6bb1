package ui

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
)

// A sheet is the usual page: a heading, a list, and maybe something beside it.
type sheet struct {
	app   *app
	title string
	list  *menu.List
	// The rest is optional.
	status func() string
	// side draws beside the list, which is then listWidth wide.
	side func(menu.Area)
	// intro is a paragraph above the list, and note one under it.
	intro  string
	note   func() string
	hints  []menu.Hint
	onKey  func(*tcell.EventKey) bool
	closed func()
}

const listWidth = 36

func (a *app) newSheet(title string, rows func() []menu.Row) *sheet {
	return &sheet{app: a, title: title, list: menu.NewList(rows)}
}

func (s *sheet) draw(whole menu.Area, now time.Time) (again time.Time) {
	a, status := s.app, ""
	if s.status != nil {
		status = s.status()
	}
	body, foot := a.frame(whole, s.title, status)
	if s.side != nil {
		var side menu.Area
		if body, side = columns(body, listWidth); side.W > 0 {
			s.side(side)
		}
	}
	if s.intro != "" {
		intro := body.Part(2, 0, body.W-4, body.H/4)
		body = body.Below(min(intro.Paragraph(0, a.theme.Good, s.intro), intro.H) + 1)
	}
	s.list.Draw(body, true)
	if s.note != nil {
		body.Part(2, s.list.Len()+1, body.W-4, body.H).Paragraph(0, a.theme.Dim, s.note())
	}
	a.drawFoot(foot, now, s.list.Selected().Help, append(a.listHints(foot, s.list, "back"), s.hints...)...)
	return again
}

func (s *sheet) key(ev *tcell.EventKey) {
	if s.onKey != nil && s.onKey(ev) {
		return
	}
	if s.app.listKey(s.list, ev) {
		s.app.dismiss(s)
	}
}

func (s *sheet) typing() bool { return s.list.Selected().Field != nil }

func (s *sheet) close() {
	if s.closed != nil {
		s.closed()
	}
}

// listKey gives a key to a list or opens the help, and reports whether it means "go back".
func (a *app) listKey(list *menu.List, ev *tcell.EventKey) (back bool) {
	if ev = a.inMenu(ev); !list.Key(ev) && a.action(keys.Room, ev).Action == keys.Help {
		a.showHelp()
	}
	return ev.Key() == tcell.KeyEscape
}

// listHints tell what the keys do on the selected row, and what Esc does.
func (a *app) listHints(area menu.Area, list *menu.List, escape string) (hints []menu.Hint) {
	row := list.Selected()
	if row.Choose != nil {
		hints = append(hints, menu.Hint{Key: "Enter", Does: "choose", Click: row.Choose})
	}
	if row.Adjust != nil {
		hints = append(hints, menu.Hint{Key: area.Glyph("←→", "Left/Right"), Does: "change"})
	}
	if !row.Skip {
		hints = append(hints, menu.Hint{Key: area.Glyph("↑↓", "Up/Down"), Does: "move"})
	}
	if escape != "" {
		hints = append(hints, menu.Hint{Key: "Esc", Does: escape, Click: func() { a.top().key(press(tcell.KeyEscape)) }})
	}
	return hints
}

// hint names an action's key as the player has it.
func (a *app) hint(action keys.Action, does string, click func()) menu.Hint {
	return menu.Hint{Key: a.Settings.Keys.Hint(action), Does: does, Click: click}
}
