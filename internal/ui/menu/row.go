package menu

import "github.com/gdamore/tcell/v2"

// A Row is one line of a list.
type Row struct {
	// ID keeps the cursor on the row when its place or its label changes. It defaults to Label.
	ID           string
	Label, Value string
	// Cells, if set, are drawn in place of the label and the value.
	Cells []Cell
	// Field, if set, is the value.
	Field *Field
	// Help explains the row while it is selected.
	Help   string
	Choose func()
	// Adjust steps the value by 1 or -1.
	Adjust func(by int)
	// Skip marks a heading or a gap, on which the cursor does not rest.
	Skip bool
}

// Gap is an empty row.
func Gap() Row { return Row{Skip: true} }

// A Cell is a column of a row.
type Cell struct {
	Text  string
	Style tcell.Style
	// Width is in columns, or negative for text at the right. Cells with none share what is left.
	Width int
}

// margin is the room for the cursor's mark, which shows where colours do not.
const margin = 2

// draw returns where the arrow that lowers the value is.
func (r Row) draw(a Area, labels int, selected bool) (less Area) {
	label, value, arrows := a.Theme.Text, a.Theme.Accent.Bold(false), a.Theme.Dim
	if r.Adjust == nil || r.Skip {
		value = a.Theme.Dim
	}
	if r.Skip {
		label = a.Theme.Dim
	}
	if selected {
		label, value, arrows = a.Theme.Selected, a.Theme.Selected, a.Theme.Selected
		a.Fill(label)
		a.Print(0, 0, label, a.Glyph("▸", ">"))
	}
	a = a.Part(margin, 0, a.W-margin-1, 1)
	if r.Cells != nil {
		drawCells(a, r.Cells, selected)
		return less
	}
	a.Print(0, 0, label, r.Label)
	a = a.Part(labels+2*min(labels, 1), 0, a.W, 1)
	switch {
	case r.Field != nil:
		a.W++ // the margin too, or a scrap of the highlight would show past the field
		r.Field.Draw(a, selected)
	case r.Adjust != nil:
		x := a.Print(0, 0, arrows, a.Glyph("‹ ", "< "))
		a.Print(a.Print(x, 0, value, r.Value), 0, arrows, a.Glyph(" ›", " >"))
		return a.Part(0, 0, x, 1)
	default:
		a.Print(0, 0, value, r.Value)
	}
	return less
}

func drawCells(a Area, cells []Cell, selected bool) {
	spare, shares := a.W+1, 0
	for _, c := range cells {
		if spare -= max(c.Width, -c.Width) + 1; c.Width == 0 {
			shares++
		}
	}
	// On a narrow screen the last columns are cut off, rather than the name.
	const leastShare = 8
	x := 0
	for _, c := range cells {
		width := max(c.Width, -c.Width)
		if width == 0 {
			width = max(leastShare, spare/shares)
		}
		if selected {
			c.Style = a.Theme.Selected
		}
		if column := a.Part(x, 0, width, 1); c.Width < 0 {
			column.Right(0, c.Style, c.Text)
		} else {
			column.Print(0, 0, c.Style, c.Text)
		}
		x += width + 1
	}
}

// Cells draws a row of a table that is not in a list.
func (a Area) Cells(y int, cells []Cell) { drawCells(a.Part(0, y, a.W, 1), cells, false) }
