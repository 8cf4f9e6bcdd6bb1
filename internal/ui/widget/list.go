package widget

import (
	"cmp"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// A List is a menu, a form or a table, shown by a [tview.List]. It asks for its rows before
// each key and each draw, so it needs no updating when what it shows changes.
type List struct {
	source func() []Row
	rows   []Row
	view   *tview.List
}

// NewList returns a list of the rows that source gives.
func NewList(source func() []Row) *List {
	return &List{source: source, view: tview.NewList().ShowSecondaryText(false).SetHighlightFullLine(true)}
}

// Len returns the number of rows.
func (l *List) Len() int {
	l.refresh()
	return len(l.rows)
}

// Selected returns the row that the cursor is on, or an empty one.
func (l *List) Selected() Row {
	if i := l.view.GetCurrentItem(); i < len(l.rows) {
		return l.rows[i]
	}
	return Row{}
}

// Select moves the cursor to the row with that ID, if there is one.
func (l *List) Select(id string) {
	l.refresh()
	l.selectID(id)
}

func (l *List) selectID(id string) {
	if i := slices.IndexFunc(l.rows, func(r Row) bool { return cmp.Or(r.ID, r.Label) == id }); i >= 0 && id != "" {
		l.view.SetCurrentItem(i)
	}
}

// refresh reads the rows again, and keeps the cursor on its row while others come and go.
func (l *List) refresh() {
	was, at := l.Selected(), l.view.GetCurrentItem()
	l.rows = l.source()
	if len(l.rows) != l.view.GetItemCount() {
		l.view.Clear()
		for range l.rows {
			l.view.AddItem("", "", 0, nil)
		}
		l.view.SetCurrentItem(at)
	}
	if !was.Skip {
		l.selectID(cmp.Or(was.ID, was.Label))
	}
	l.skipHeadings(tcell.KeyDown)
}

// skipHeadings moves the cursor on until it is on a row that can be selected.
func (l *List) skipHeadings(direction tcell.Key) {
	for i := 0; i < len(l.rows) && l.Selected().Skip; i++ {
		sendKey(l.view, Press(direction))
	}
}

// Key handles a key, and reports whether it meant anything here.
func (l *List) Key(ev *tcell.EventKey) bool {
	l.refresh()
	switch row, key := l.Selected(), ev.Key(); {
	case key == tcell.KeyUp || key == tcell.KeyBacktab:
		sendKey(l.view, ev)
		l.skipHeadings(tcell.KeyUp)
	case key == tcell.KeyDown || key == tcell.KeyTab || key == tcell.KeyPgUp || key == tcell.KeyPgDn:
		sendKey(l.view, ev)
		l.skipHeadings(tcell.KeyDown)
	case row.Field != nil && key != tcell.KeyEnter && key != tcell.KeyEscape:
		row.Field.Key(ev)
	case key == tcell.KeyEnter || key == tcell.KeyRune && ev.Rune() == ' ':
		l.choose(row)
	case key == tcell.KeyHome || key == tcell.KeyEnd:
		sendKey(l.view, ev)
	case row.Adjust != nil && (key == tcell.KeyLeft || key == tcell.KeyRight):
		row.Adjust(If(key == tcell.KeyLeft, -1, 1))
	default:
		return false
	}
	return true
}

func (l *List) choose(row Row) {
	switch {
	case row.Choose != nil:
		row.Choose()
	case row.Adjust != nil:
		row.Adjust(1)
	case row.Field != nil:
		l.Key(Press(tcell.KeyDown))
	}
}

// Draw shows the rows that fit. Without focus, it shows no cursor.
func (l *List) Draw(a Area, focus bool) {
	l.refresh()
	if len(l.rows) > a.H {
		defer l.drawScrollBar(a.Part(a.W-1, 0, 1, a.H))
		a.W--
	}
	current, valueX := l.view.GetCurrentItem(), valueColumn(a, l.rows)
	focus = focus && !l.Selected().Skip
	for i, row := range l.rows {
		l.view.SetItemText(i, row.text(a, valueX, focus && i == current), "")
	}
	first, _ := l.view.GetOffset()
	if !slices.ContainsFunc(l.rows[:min(current, len(l.rows))], func(r Row) bool { return !r.Skip }) {
		first = 0 // headings above the first choice come back into sight
	}
	l.view.SetOffset(max(0, min(first, len(l.rows)-a.H)), 0)
	a.Draw(l.view.SetMainTextStyle(a.Theme.Text).SetSelectedStyle(If(focus, a.Theme.Selected, a.Theme.Text)))

	first, _ = l.view.GetOffset()
	for i := first; i < min(len(l.rows), first+a.H); i++ {
		line := a.Part(0, i-first, a.W, 1)
		if field := l.rows[i].Field; field != nil {
			line.Part(valueX, 0, a.W, 1).Field(field, focus && i == current)
		}
		l.addClickTargets(line, i, valueX)
	}
}

// addClickTargets lets a click choose a row, and one on its left arrow lower its value.
func (l *List) addClickTargets(line Area, i, valueX int) {
	row := l.rows[i]
	if row.Skip {
		return
	}
	line.OnClick(func() {
		l.view.SetCurrentItem(i)
		if row.Field == nil {
			l.choose(row)
		}
	})
	if row.Adjust != nil {
		line.Part(valueX, 0, 2, 1).OnClick(func() {
			l.view.SetCurrentItem(i)
			row.Adjust(-1)
		})
	}
}

func (l *List) drawScrollBar(a Area) {
	first, _ := l.view.GetOffset()
	size := max(1, a.H*a.H/len(l.rows))
	top := first * (a.H - size) / (len(l.rows) - a.H)
	for y := range size {
		a.Print(0, top+y, a.Theme.Dim, a.Glyph("▐", "|"))
	}
}
