package widget

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// An Area is a rectangle of a canvas. Its methods count from its own corner, draw nothing
// outside it, and are safe with any text.
type Area struct {
	Canvas     *Canvas
	Theme      *theme.Theme
	X, Y, W, H int
}

// Part returns a rectangle, clipped to the area.
func (a Area) Part(x, y, w, h int) Area {
	x, y = min(max(x, 0), a.W), min(max(y, 0), a.H)
	a.X, a.Y, a.W, a.H = a.X+x, a.Y+y, max(0, min(w, a.W-x)), max(0, min(h, a.H-y))
	return a
}

// Middle returns a rectangle of at most the given size, in the middle.
func (a Area) Middle(w, h int) Area { return a.Part((a.W-w)/2, (a.H-h)/2, w, h) }

// Below returns the area from row y down.
func (a Area) Below(y int) Area { return a.Part(0, y, a.W, a.H) }

// Draw has a tview widget fill the area.
func (a Area) Draw(widget tview.Primitive) {
	widget.SetRect(a.X, a.Y, a.W, a.H)
	widget.Draw(a.Canvas)
}

// OnClick makes the area a target for the mouse.
func (a Area) OnClick(click func()) {
	a.Canvas.targets = append(a.Canvas.targets, clickTarget{image.Rect(a.X, a.Y, a.X+a.W, a.Y+a.H), click})
}

// Width returns the columns that a text takes in this area's theme.
func (a Area) Width(text string) int { return theme.Width(a.Theme.Plain(text)) }

// Glyph chooses between a symbol and what stands for it on a terminal that may lack it.
func (a Area) Glyph(fancy, plain string) string {
	return If(a.Theme.ASCII || a.Theme.Depth < theme.Colours256, plain, fancy)
}

// Print draws one line, and returns the column after it.
func (a Area) Print(x, y int, style tcell.Style, text string) int {
	if x < 0 || y < 0 || y >= a.H {
		return x
	}
	if a.Width(text) > a.W-x {
		a.Clipped(text)
	}
	return x + theme.Print(a.Canvas, a.X+x, a.Y+y, a.W-x, style, a.Theme.Plain(text))
}

// Centre prints in the middle of a row.
func (a Area) Centre(y int, style tcell.Style, text string) {
	a.Print(max(0, (a.W-a.Width(text))/2), y, style, text)
}

// Paragraph prints text over as many rows as it needs, and returns the row after them.
func (a Area) Paragraph(y int, style tcell.Style, text string) int {
	for _, line := range a.Wrap(text) {
		if y >= a.H {
			a.Clipped(line)
		}
		a.Print(0, y, style, line)
		y++
	}
	return y
}

// Wrap breaks text into lines that fit, between words where it can.
func (a Area) Wrap(text string) (lines []string) {
	for paragraph := range strings.Lines(text) {
		safe, _ := literal(a.Theme, paragraph, math.MaxInt)
		for _, line := range tview.WordWrap(safe, a.W) {
			lines = append(lines, fromLiteral(strings.TrimRight(line, " ")))
		}
	}
	return lines
}

// Block paints the area in one colour, or with the character plain in an ASCII theme.
func (a Area) Block(colour theme.RGB, plain string) {
	t := a.Theme
	char, style := " ", t.Style(t.Palette.Text, colour)
	if t.ASCII || t.Depth < theme.Colours256 {
		char, style = If(t.ASCII, plain, "█"), t.Style(colour, t.Palette.Background)
	}
	for y := range a.H {
		a.Print(0, y, style, strings.Repeat(char, a.W))
	}
}

// Rule draws a line across a row, with a title in it unless that is empty.
func (a Area) Rule(y int, title string) {
	a.Print(0, y, a.Theme.Border, strings.Repeat(string(a.Theme.Lines.Horizontal), a.W))
	a.printTitle(y, title)
}

func (a Area) printTitle(y int, title string) {
	if title != "" {
		a.Part(0, 0, a.W-2, a.H).Print(2, y, a.Theme.Accent, " "+title+" ")
	}
}

// Box clears the area and draws a border around it, and returns the inside.
func (a Area) Box(title string) Area {
	box := tview.NewBox().SetBorder(true).SetBorderStyle(a.Theme.Border)
	box.SetRect(a.X, a.Y, a.W, a.H)
	from, to := tview.Borders, a.Theme.Lines
	box.Draw(runeMapper{a.Canvas, map[rune]rune{
		from.TopLeft: to.TopLeft, from.Horizontal: to.Horizontal, from.TopRight: to.TopRight,
		from.BottomLeft: to.BottomLeft, from.Vertical: to.Vertical, from.BottomRight: to.BottomRight,
	}})
	a.printTitle(0, title)
	return a.Part(1, 1, a.W-2, a.H-2)
}

// A runeMapper is a screen that draws some runes as others.
type runeMapper struct {
	tcell.Screen
	runes map[rune]rune
}

func (m runeMapper) SetContent(x, y int, r rune, combining []rune, style tcell.Style) {
	m.Screen.SetContent(x, y, cmp.Or(m.runes[r], r), combining, style)
}

// A Hint says what a key does. With Click, it is a button too.
type Hint struct {
	Key, Does string
	Click     func()
}

// Hints prints as many hints as fit in the middle of a row.
func (a Area) Hints(y int, hints ...Hint) {
	const gap = 3
	width := -gap
	for i, h := range hints {
		w := gap + a.Width(h.Key+" "+h.Does)
		if width+w > a.W {
			hints = hints[:i]
			break
		}
		width += w
	}
	x := (a.W - width) / 2
	for _, h := range hints {
		end := a.Print(a.Print(x, y, a.Theme.Text.Bold(true), h.Key), y, a.Theme.Dim, " "+h.Does)
		if h.Click != nil {
			a.Part(x, y, end-x, 1).OnClick(h.Click)
		}
		x = end + gap
	}
}
