// Package widget draws tview's widgets in one screen's theme, and keeps players' text from
// being read as tview's style tags.
//
// tview.Styles and tview.Borders belong to the whole process, which may serve many screens,
// so they are never changed. The [Canvas] applies the theme to what tview draws instead.
package widget

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A Canvas is an off-screen buffer. tview clears each widget before it draws it, and tcell
// sends a cleared cell again even if it ends up the same. Flush passes on only real changes.
// Get is not overridden, so it reads the real screen.
type Canvas struct {
	tcell.Screen
	theme               *theme.Theme
	width, height       int
	cells               []cell
	cursor, shownCursor image.Point
	targets             []clickTarget
}

type cell struct {
	text  string
	style tcell.Style
	width int
}

type clickTarget struct {
	image.Rectangle
	click func()
}

var noCursor = image.Pt(-1, -1)

// NewCanvas returns a canvas for a screen.
func NewCanvas(screen tcell.Screen) *Canvas { return &Canvas{Screen: screen, shownCursor: noCursor} }

// Begin starts a picture in a theme. The caller must then fill the whole canvas.
func (c *Canvas) Begin(t *theme.Theme) {
	c.theme = t
	c.width, c.height = c.Screen.Size()
	if len(c.cells) != c.width*c.height {
		c.cells = make([]cell, c.width*c.height)
	}
	c.Deactivate()
}

// Whole returns the area of the whole canvas.
func (c *Canvas) Whole() Area { return Area{c, c.theme, 0, 0, c.width, c.height} }

// Deactivate removes the cursor and the click targets of what has been drawn so far.
func (c *Canvas) Deactivate() { c.cursor, c.targets = noCursor, c.targets[:0] }

// Release frees the cells until the next picture, while the board has the screen.
func (c *Canvas) Release() {
	c.Deactivate()
	c.cells, c.width, c.height = nil, 0, 0
}

// Fade dims what has been drawn so far, for a dialog to stand out.
func (c *Canvas) Fade() {
	t, faded := c.theme, map[tcell.Style]tcell.Style{}
	fade := func(colour tcell.Color) theme.RGB { return theme.RGB(colour.Hex()).Mix(t.Palette.Background, 0.55) }
	for i, at := range c.cells {
		style, known := faded[at.style]
		if !known {
			style = If(at.style == t.Selected, t.Dim, at.style)
			if fg, bg, _ := style.Decompose(); t.Depth == theme.TrueColour && fg.Valid() && bg.Valid() {
				style = t.Style(fade(fg), fade(bg))
			}
			faded[at.style] = style
		}
		c.cells[i].style = style
	}
}

// Flush copies the picture to the screen, and reports whether that changed anything.
func (c *Canvas) Flush() (changed bool) {
	for y := range c.height {
		for x := 0; x < c.width; {
			want := c.cells[y*c.width+x]
			if text, style, _ := c.Get(x, y); text != want.text || style != want.style {
				c.Screen.Put(x, y, want.text, want.style)
				changed = true
			}
			x += max(1, want.width)
		}
	}
	return c.FlushCursor() || changed
}

// FlushCursor moves the screen's cursor to the canvas's, and reports whether it had to.
func (c *Canvas) FlushCursor() bool {
	if c.cursor == c.shownCursor {
		return false
	}
	c.shownCursor = c.cursor
	c.Screen.ShowCursor(c.cursor.X, c.cursor.Y)
	return true
}

// Click runs the topmost click target at a cell, if there is one.
func (c *Canvas) Click(x, y int) {
	for _, t := range slices.Backward(c.targets) {
		if image.Pt(x, y).In(t.Rectangle) {
			c.targets = c.targets[:0] // they belong to a picture that is now out of date
			t.click()
			return
		}
	}
}

// These stand in for the methods of [tcell.Screen].
func (c *Canvas) Size() (width, height int) { return c.width, c.height }
func (c *Canvas) ShowCursor(x, y int)       { c.cursor = image.Pt(x, y) }
func (c *Canvas) HideCursor()               { c.cursor = noCursor }

// Put is how our own code draws. Unlike a screen's, it must be given a single character.
func (c *Canvas) Put(x, y int, char string, style tcell.Style) (rest string, width int) {
	width = 1
	if len(char) != 1 {
		width = uniseg.StringWidth(char)
	}
	if x < 0 || y < 0 || x >= c.width || y >= c.height || width == 0 {
		return "", width
	}
	i := y*c.width + x
	if x > 0 && c.cells[i-1].width > 1 { // half of a wide character cannot stay
		c.cells[i-1] = cell{" ", c.cells[i-1].style, 1}
	}
	c.cells[i] = cell{char, style, width}
	return "", width
}

// SetContent is how tview draws. It applies the theme, and undoes [literal] and [styleTag].
func (c *Canvas) SetContent(x, y int, primary rune, combining []rune, style tcell.Style) {
	switch fg, bg, _ := style.Decompose(); {
	case !fg.Valid() && bg.Valid(): // tview is clearing a widget to its own background
		style = c.theme.Text
	case fg.IsRGB() && c.theme.Depth != theme.TrueColour:
		style = style.Foreground(tcell.PaletteColor(int(fg.Hex())))
	}
	if primary == ' ' && len(combining) == 0 {
		c.Put(x, y, " ", style)
		return
	}
	char := c.theme.Plain(fromLiteral(string(primary) + string(combining)))
	theme.Print(c, x, y, If(c.theme.ASCII, 1, c.width-x), style, char)
}
