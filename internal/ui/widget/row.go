package widget

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// A Row is one line of a list.
type Row struct {
	// ID keeps the cursor on the row when its place or its label changes. It defaults to Label.
	ID           string
	Label, Value string
	// Cells, if set, are drawn in place of the label and the value.
	Cells []Cell
	// Field, if set, is the value. Make it with [NewField].
	Field *Field
	// Help explains the row while it is selected.
	Help   string
	Choose func()
	// Adjust steps the value by 1 or -1.
	Adjust func(by int)
	// Skip marks a heading or a gap, which is dim and cannot be selected.
	Skip bool
}

// Gap is an empty row.
func Gap() Row { return Row{Skip: true} }

// Choice returns a row that steps a variable through some choices.
func Choice[T comparable](label, value, help string, variable *T, choices ...T) Row {
	return Row{Label: label, Value: value, Help: help, Adjust: func(by int) { *variable = Cycle(choices, *variable, by) }}
}

// Stepper returns a row that steps a number through a range.
func Stepper(label, value, help string, n, least, most int, set func(int)) Row {
	span := max(1, most-least+1)
	return Row{Label: label, Value: value, Help: help, Adjust: func(by int) { set(least + (min(n, most)-least+by+span)%span) }}
}

// Toggle returns a row that is on or off.
func Toggle(label, help string, on bool, set func(bool)) Row {
	return Row{Label: label, Value: If(on, "on", "off"), Help: help, Adjust: func(int) { set(!on) }}
}

// Cycle returns the choice beside the current one, and wraps around at the ends.
func Cycle[T comparable](choices []T, current T, by int) T {
	if len(choices) == 0 {
		return current
	}
	return choices[(max(0, slices.Index(choices, current))+by+len(choices))%len(choices)]
}

// A Cell is a column of a row.
type Cell struct {
	Text string
	// Style defaults to the row's.
	Style tcell.Style
	// Width is in columns, or negative to align right. Cells with none share what is left.
	Width int
}

// Columns are the widths of a table's cells.
type Columns []int

// Cells returns a row's cells, given a text for each column.
func (c Columns) Cells(texts ...string) (cells []Cell) {
	for i, width := range c {
		cells = append(cells, Cell{Text: texts[i], Width: width})
	}
	return cells
}

// Heading returns the row above a table.
func (c Columns) Heading(texts ...string) Row { return Row{Cells: c.Cells(texts...), Skip: true} }

// Table draws rows of cells that have no cursor.
func (a Area) Table(rows []Row) {
	var lines []string
	for _, row := range rows {
		lines = append(lines, a.taggedLine(tableCells(row.Cells, a.W), If(row.Skip, a.Theme.Dim, a.Theme.Text), true))
	}
	view := tview.NewTextView().SetDynamicColors(true).SetWrap(false).SetTextStyle(a.Theme.Text)
	a.Part(0, 0, a.W, len(rows)).Draw(view.SetText(strings.Join(lines, styleTag(a.Theme.Text)+"\n")))
}

// markWidth is the room for the cursor's mark, which shows where colours do not.
const markWidth = 2

// valueColumn returns the column at which the values of a list's rows line up.
func valueColumn(a Area, rows []Row) int {
	x := markWidth
	for _, row := range rows {
		if row.Value != "" || row.Field != nil {
			x = max(x, markWidth+a.Width(row.Label)+2)
		}
	}
	return x
}

// text returns the row as an item of a [tview.List]. The selected row takes the list's style.
func (r Row) text(a Area, valueX int, selected bool) string {
	a.W-- // the right margin
	t, label := a.Theme, Cell{Text: r.Label, Width: valueX - markWidth}
	cells := []Cell{{Text: If(selected, a.Glyph("▸", ">"), ""), Width: markWidth}}
	switch {
	case r.Cells != nil:
		cells = append(cells, tableCells(r.Cells, a.W-markWidth)...)
	case r.Adjust != nil:
		cells = append(cells, label, Cell{Text: a.Glyph("‹ ", "< "), Style: t.Dim},
			Cell{Text: r.Value, Style: t.Accent.Bold(false)}, Cell{Text: a.Glyph(" ›", " >"), Style: t.Dim})
	case r.Value != "":
		cells = append(cells, label, Cell{Text: r.Value, Style: t.Dim})
	default:
		cells = append(cells, Cell{Text: r.Label})
	}
	return a.taggedLine(cells, If(r.Skip, t.Dim, t.Text), !selected)
}

// tableCells gives each cell its width in a table, and puts a space after it.
func tableCells(cells []Cell, width int) (spaced []Cell) {
	// On a narrow screen the last columns are cut off, rather than the name.
	const leastShare = 8
	spare, shares := width+1, 0
	for _, c := range cells {
		spare -= max(c.Width, -c.Width) + 1
		shares += If(c.Width == 0, 1, 0)
	}
	for _, c := range cells {
		if c.Width == 0 {
			c.Width = max(leastShare, spare/shares)
		}
		spaced = append(spaced, c, Cell{Text: " "})
	}
	return spaced
}

// taggedLine joins cells into a line for tview, cut to the area's width. A cell with no width
// takes that of its text. This is the only place where text and tags meet.
func (a Area) taggedLine(cells []Cell, style tcell.Style, styled bool) (line string) {
	left, lastStyle := max(0, a.W), a.Theme.Text
	for _, c := range cells {
		width := min(cmp.Or(max(c.Width, -c.Width), a.Width(c.Text)), left)
		text, used := literal(a.Theme, c.Text, width)
		if used < a.Width(c.Text) {
			a.Clipped(c.Text)
		}
		padding := strings.Repeat(" ", width-used)
		if next := cmp.Or(c.Style, style); styled && next != lastStyle && strings.Trim(text, " ") != "" {
			line, lastStyle = line+styleTag(next), next
		}
		line += If(c.Width < 0, padding+text, text+padding)
		left -= width
	}
	return strings.TrimRight(line, " ")
}
