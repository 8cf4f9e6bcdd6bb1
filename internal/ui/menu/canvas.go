// Package menu has the parts that screens other than the match are made of: a canvas,
// areas of it to write in, and lists and text fields built on tview's.
//
// tview keeps the selection, the scrolling and the editing. It is never given a player's
// text to print, since it would look for tags in it.
package menu

import (
	"image"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A Canvas is a screen that can be painted over and over. Only the end result reaches the
// terminal, so clearing it and drawing the same again sends nothing.
type Canvas struct {
	tcell.Screen
	theme         *theme.Theme
	width, height int
	cells         []cell
	cursor, shown image.Point
	targets       []target
}

type cell struct {
	text  string
	style tcell.Style
	width int
}

// A target is a part of the picture that can be clicked.
type target struct {
	image.Rectangle
	click func()
}

var noCursor = image.Pt(-1, -1)

// NewCanvas returns a canvas for a screen.
func NewCanvas(screen tcell.Screen) *Canvas { return &Canvas{Screen: screen, shown: noCursor} }

// Begin clears the canvas, and returns the whole of it.
func (c *Canvas) Begin(t *theme.Theme) Area {
	c.theme = t
	if c.width, c.height = c.Screen.Size(); len(c.cells) != c.width*c.height {
		c.cells = make([]cell, c.width*c.height)
	}
	c.Fill(' ', t.Background)
	c.Cover()
	return Area{c, t, 0, 0, c.width, c.height}
}

// Cover makes what has been drawn so far a backdrop, with no cursor and nothing to click.
func (c *Canvas) Cover() { c.cursor, c.targets = noCursor, c.targets[:0] }

// Fade pushes what has been drawn so far into the background, for a dialog to stand out.
func (c *Canvas) Fade() {
	t, faded := c.theme, map[tcell.Style]tcell.Style{}
	fade := func(colour tcell.Color) theme.RGB { return theme.RGB(colour.Hex()).Mix(t.Palette.Background, 0.55) }
	for i, at := range c.cells {
		style, known := faded[at.style]
		if !known {
			if style = at.style; style == t.Selected {
				style = t.Dim
			}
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
			if text, style, _ := c.Screen.Get(x, y); text != want.text || style != want.style {
				c.Screen.Put(x, y, want.text, want.style)
				changed = true
			}
			x += want.width
		}
	}
	return c.FlushCursor() || changed
}

// FlushCursor moves the screen's cursor to the canvas's, and reports whether it had to.
func (c *Canvas) FlushCursor() bool {
	if c.cursor == c.shown {
		return false
	}
	c.shown = c.cursor
	c.Screen.ShowCursor(c.cursor.X, c.cursor.Y)
	return true
}

// Click does what a click on a cell means, if anything.
func (c *Canvas) Click(x, y int) {
	for i := len(c.targets) - 1; i >= 0; i-- {
		if t := c.targets[i]; image.Pt(x, y).In(t.Rectangle) {
			c.targets = c.targets[:0] // they belong to a picture that is now out of date
			t.click()
			return
		}
	}
}

// Size is [tcell.Screen.Size].
func (c *Canvas) Size() (width, height int) { return c.width, c.height }

// ShowCursor is [tcell.Screen.ShowCursor].
func (c *Canvas) ShowCursor(x, y int) { c.cursor = image.Pt(x, y) }

// HideCursor is [tcell.Screen.HideCursor].
func (c *Canvas) HideCursor() { c.cursor = noCursor }

// Fill is [tcell.Screen.Fill].
func (c *Canvas) Fill(r rune, style tcell.Style) {
	filled := cell{string(r), style, 1}
	for i := range c.cells {
		c.cells[i] = filled
	}
}

// Put is [tcell.Screen.Put].
func (c *Canvas) Put(x, y int, text string, style tcell.Style) (rest string, width int) {
	if width = 1; len(text) != 1 {
		text, rest, width, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	}
	if x < 0 || y < 0 || x >= c.width || y >= c.height || width == 0 {
		return rest, width
	}
	put := cell{text, style, width}
	if c.theme.ASCII && (len(text) > 1 || text[0] >= utf8.RuneSelf) {
		put = cell{"?", style, 1}
	}
	i := y*c.width + x
	if x > 0 && c.cells[i-1].width > 1 { // half of a wide character cannot stay
		c.cells[i-1] = cell{" ", c.cells[i-1].style, 1}
	}
	c.cells[i] = put
	return rest, width
}

// SetContent is [tcell.Screen.SetContent].
func (c *Canvas) SetContent(x, y int, primary rune, combining []rune, style tcell.Style) {
	if primary == ' ' && len(combining) == 0 {
		c.Put(x, y, " ", style)
		return
	}
	c.Put(x, y, string(primary)+string(combining), style)
}

// Get is [tcell.Screen.Get].
func (c *Canvas) Get(x, y int) (text string, style tcell.Style, width int) {
	if x < 0 || y < 0 || x >= c.width || y >= c.height {
		return "", style, 0
	}
	at := c.cells[y*c.width+x]
	return at.text, at.style, at.width
}

// GetContent is [tcell.Screen.GetContent], which tview calls.
func (c *Canvas) GetContent(x, y int) (primary rune, combining []rune, style tcell.Style, width int) {
	text, style, width := c.Get(x, y)
	primary, size := utf8.DecodeRuneInString(text)
	return primary, []rune(text[size:]), style, width
}
