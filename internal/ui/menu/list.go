package menu

import (
	"cmp"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// A List is a menu, a form or a table. It asks for its rows anew each time, so it always
// shows things as they are.
type List struct {
	source func() []Row
	rows   []Row
	list   *tview.List
}

// NewList returns a list of the rows that source gives.
func NewList(source func() []Row) *List {
	return &List{source: source, list: tview.NewList().ShowSecondaryText(false)}
}

// Len returns the number of rows.
func (l *List) Len() int {
	l.refresh()
	return len(l.rows)
}

// Selected returns the row that the cursor is on, or an empty one.
func (l *List) Selected() Row {
	if i := l.list.GetCurrentItem(); i < len(l.rows) {
		return l.rows[i]
	}
	return Row{}
}

// Select moves the cursor to the row with that ID, if there is one.
func (l *List) Select(id string) {
	l.refresh()
	l.find(id)
}

func (l *List) find(id string) {
	if i := slices.IndexFunc(l.rows, func(r Row) bool { return cmp.Or(r.ID, r.Label) == id }); i >= 0 && id != "" {
		l.list.SetCurrentItem(i)
	}
}

// refresh keeps the cursor on its row while others come and go.
func (l *List) refresh() {
	was, at := l.Selected(), l.list.GetCurrentItem()
	if l.rows = l.source(); len(l.rows) != l.list.GetItemCount() {
		l.list.Clear()
		for range l.rows {
			l.list.AddItem("", "", 0, nil)
		}
		l.list.SetCurrentItem(at)
	}
	if !was.Skip {
		l.find(cmp.Or(was.ID, was.Label))
	}
	l.settle(tcell.KeyDown)
}

// settle moves the cursor on from a row that it may not rest on.
func (l *List) settle(way tcell.Key) {
	for range l.rows {
		if !l.Selected().Skip {
			return
		}
		l.pass(tcell.NewEventKey(way, 0, 0))
	}
}

func (l *List) pass(ev *tcell.EventKey) { l.list.InputHandler()(ev, func(tview.Primitive) {}) }

// Key handles a key, and reports whether it meant anything here.
func (l *List) Key(ev *tcell.EventKey) bool {
	l.refresh()
	row := l.Selected()
	switch key := ev.Key(); {
	case key == tcell.KeyUp || key == tcell.KeyBacktab:
		l.pass(ev)
		l.settle(tcell.KeyUp)
	case key == tcell.KeyDown || key == tcell.KeyTab || key == tcell.KeyPgUp || key == tcell.KeyPgDn:
		l.pass(ev)
		l.settle(tcell.KeyDown)
	case key == tcell.KeyEnter:
		l.choose(row)
	case key == tcell.KeyEscape:
		return false
	case row.Field != nil:
		row.Field.Key(ev)
	case key == tcell.KeyRune && ev.Rune() == ' ':
		l.choose(row)
	case key == tcell.KeyHome || key == tcell.KeyEnd:
		l.pass(ev)
	case key == tcell.KeyLeft && row.Adjust != nil:
		row.Adjust(-1)
	case key == tcell.KeyRight && row.Adjust != nil:
		row.Adjust(1)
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
		l.Key(tcell.NewEventKey(tcell.KeyDown, 0, 0))
	}
}

// Draw paints the rows that fit. Without focus, it shows no cursor.
func (l *List) Draw(a Area, focus bool) {
	l.refresh()
	if len(l.rows) > a.H {
		defer l.drawScrollBar(a.Part(a.W-1, 0, 1, a.H))
		a.W--
	}
	first, _ := l.list.GetOffset()
	if !slices.ContainsFunc(l.rows[:min(l.list.GetCurrentItem(), len(l.rows))], func(r Row) bool { return !r.Skip }) {
		first = 0 // headings above the first choice come back into sight
	}
	l.list.SetOffset(max(0, min(first, len(l.rows)-a.H)), 0)
	l.list.SetRect(a.X, a.Y, a.W, a.H)
	l.list.Draw(a.Canvas)
	a.Fill(a.Theme.Background)
	first, _ = l.list.GetOffset()

	labels := 0
	for _, row := range l.rows {
		if row.Value != "" || row.Field != nil {
			labels = max(labels, a.Width(row.Label))
		}
	}
	for i := first; i < min(len(l.rows), first+a.H); i++ {
		row, line := l.rows[i], a.Part(0, i-first, a.W, 1)
		after := func(do func()) func() {
			return func() {
				l.list.SetCurrentItem(i)
				do()
			}
		}
		if !row.Skip {
			line.OnClick(after(func() {
				if row.Field == nil {
					l.choose(row)
				}
			}))
		}
		if less := row.draw(line, labels, focus && !row.Skip && i == l.list.GetCurrentItem()); row.Adjust != nil {
			less.OnClick(after(func() { row.Adjust(-1) }))
		}
	}
}

func (l *List) drawScrollBar(a Area) {
	first, _ := l.list.GetOffset()
	size := max(1, a.H*a.H/len(l.rows))
	top := first * (a.H - size) / (len(l.rows) - a.H)
	for y := range size {
		a.Print(0, top+y, a.Theme.Dim, a.Glyph("▐", "|"))
	}
}
