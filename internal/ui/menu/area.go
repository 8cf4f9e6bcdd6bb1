package menu

import (
	"image"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// An Area is a rectangle of a canvas. Its methods count from its own corner, and draw
// nothing outside it.
type Area struct {
	Canvas     *Canvas
	Theme      *theme.Theme
	X, Y, W, H int
}

// Part returns what lies inside the area of a rectangle.
func (a Area) Part(x, y, w, h int) Area {
	x, y = min(max(x, 0), a.W), min(max(y, 0), a.H)
	a.X, a.Y, a.W, a.H = a.X+x, a.Y+y, max(0, min(w, a.W-x)), max(0, min(h, a.H-y))
	return a
}

// Middle returns a rectangle of at most the given size, in the middle.
func (a Area) Middle(w, h int) Area { return a.Part((a.W-w)/2, (a.H-h)/2, w, h) }

// Below returns the area from row y down.
func (a Area) Below(y int) Area { return a.Part(0, y, a.W, a.H) }

// Fill paints the whole area with a style's background.
func (a Area) Fill(style tcell.Style) {
	for y := range a.H {
		for x := range a.W {
			a.Canvas.Put(a.X+x, a.Y+y, " ", style)
		}
	}
}

// OnClick makes the area a target for the mouse.
func (a Area) OnClick(click func()) {
	a.Canvas.targets = append(a.Canvas.targets, target{image.Rect(a.X, a.Y, a.X+a.W, a.Y+a.H), click})
}

// Width returns the columns that a text takes in this area's theme.
func (a Area) Width(text string) int { return theme.Width(a.Theme.Plain(text)) }

// Glyph chooses between a symbol and what stands for it on a terminal that may lack it.
func (a Area) Glyph(fancy, plain string) string {
	if a.Theme.ASCII || a.Theme.Depth < theme.Colours256 {
		return plain
	}
	return fancy
}

// Print draws any text safely, and returns the column after it.
func (a Area) Print(x, y int, style tcell.Style, text string) int {
	if x < 0 || y < 0 || y >= a.H {
		return x
	}
	return x + theme.Print(a.Canvas, a.X+x, a.Y+y, a.W-x, style, a.Theme.Plain(text))
}

// Centre prints in the middle of a row.
func (a Area) Centre(y int, style tcell.Style, text string) {
	a.Print(max(0, (a.W-a.Width(text))/2), y, style, text)
}

// Right prints at the end of a row.
func (a Area) Right(y int, style tcell.Style, text string) {
	a.Print(max(0, a.W-a.Width(text)), y, style, text)
}

// Paragraph prints text over as many rows as it needs, and returns the row after them.
func (a Area) Paragraph(y int, style tcell.Style, text string) int {
	for _, line := range a.Wrap(text) {
		a.Print(0, y, style, line)
		y++
	}
	return y
}

// Wrap breaks text into lines that fit, between words where it can.
func (a Area) Wrap(text string) (lines []string) {
	for paragraph := range strings.Lines(a.Theme.Plain(text)) {
		line, width := "", 0
		for cluster, w := range theme.Clusters(paragraph) {
			if line, width = line+cluster, width+w; width <= a.W {
				continue
			}
			cut := strings.LastIndexByte(line, ' ')
			if cut <= 0 {
				cut = len(line) - len(cluster)
			}
			lines, line = append(lines, line[:cut]), strings.TrimLeft(line[cut:], " ")
			width = theme.Width(line)
		}
		lines = append(lines, line)
	}
	return lines
}

// Rule draws a line across a row, with a title in it unless that is empty.
func (a Area) Rule(y int, title string) {
	a.Print(0, y, a.Theme.Border, strings.Repeat(string(a.Theme.Lines.Horizontal), a.W))
	if title != "" {
		a.Part(0, 0, a.W-2, a.H).Print(2, y, a.Theme.Accent, " "+title+" ")
	}
}

// Frame clears the area and draws a border around it, and returns the inside.
func (a Area) Frame(title string) Area {
	lines, style := a.Theme.Lines, a.Theme.Border
	a.Fill(a.Theme.Background)
	a.Rule(0, title)
	a.Rule(a.H-1, "")
	for y := range a.H {
		left, right := lines.Vertical, lines.Vertical
		switch y {
		case 0:
			left, right = lines.TopLeft, lines.TopRight
		case a.H - 1:
			left, right = lines.BottomLeft, lines.BottomRight
		}
		a.Print(0, y, style, string(left))
		a.Print(a.W-1, y, style, string(right))
	}
	return a.Part(1, 1, a.W-2, a.H-2)
}

// A Hint tells of a key. With Click, it is a button too.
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
