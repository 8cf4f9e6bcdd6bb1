// Package canvas is an off-screen buffer of terminal characters, drawn on as text or as
// pixels and then copied to a screen.
//
// A character holds either text or two square pixels, one above the other. So a pixel's x is
// its column, and its y is twice its row, or one more.
package canvas

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// The colours that no theme changes.
const (
	Black theme.RGB = 0
	White theme.RGB = 0xffffff
)

// A Canvas holds one picture. The zero value is ready for Reset.
type Canvas struct {
	// Theme is the one given to Reset, cut to 256 colours if LowBandwidth is set.
	Theme, given *theme.Theme
	Palette      *theme.Palette
	// Pixels is set where half blocks and blended colours can be shown.
	Pixels bool
	// LowBandwidth chooses what takes fewest bytes to send to the terminal.
	LowBandwidth bool
	W, H         int
	// Clip bounds all drawing.
	Clip image.Rectangle
	// Chars is the picture, row by row.
	Chars []Char
	// shown is what the last Flush left on screen, unless stale is set. tcell compares cells
	// too, but only after parsing each one's text, which can double the cost of a picture.
	shown []Char
	stale bool
	// clusters are the characters of several runes that have been drawn.
	clusters []string
}

// Reset readies the canvas for a picture, which must begin by covering all of it.
func (c *Canvas) Reset(w, h int, t *theme.Theme, lowBandwidth bool) {
	if t != c.given || lowBandwidth != c.LowBandwidth {
		c.given, c.LowBandwidth, c.stale = t, lowBandwidth, true
		if lowBandwidth {
			t = t.Fit(theme.Colours256, !t.ASCII)
		}
		c.Theme, c.Palette, c.Pixels = t, &t.Palette, HasPixels(t)
	}
	if c.W != w || c.H != h {
		c.W, c.H, c.Chars, c.shown, c.stale = w, h, make([]Char, w*h), make([]Char, w*h), true
	}
	if len(c.clusters) > maxClusters {
		c.clusters, c.stale = nil, true
	}
	c.Clip = c.Bounds()
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() image.Rectangle { return image.Rect(0, 0, c.W, c.H) }

// Clear fills the canvas with the background colour.
func (c *Canvas) Clear() { c.Fill(c.Bounds(), c.Palette.Background) }

// Fill replaces the characters in r with a colour.
func (c *Canvas) Fill(r image.Rectangle, colour theme.RGB) {
	c.fill(r, Char{top: colour, bottom: colour})
}

func (c *Canvas) fill(r image.Rectangle, with Char) {
	r = r.Intersect(c.Clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c.Chars[y*c.W+x] = with
		}
	}
}

// at returns nil outside the clip.
func (c *Canvas) at(x, y int) *Char {
	if !image.Pt(x, y).In(c.Clip) {
		return nil
	}
	return &c.Chars[y*c.W+x]
}

// Free reports whether a character is inside the clip and not occupied.
func (c *Canvas) Free(x, y int) bool {
	char := c.at(x, y)
	return char != nil && !char.is(occupied)
}

// Filled reports whether both pixels of a character have a colour.
func (c *Canvas) Filled(x, y int, colour theme.RGB) bool {
	char := c.at(x, y)
	return char != nil && char.top == colour && char.bottom == colour
}

func (char *Char) pixel(y int) *theme.RGB {
	if y&1 == 0 {
		return &char.top
	}
	return &char.bottom
}

// SetPixel gives a pixel a colour.
func (c *Canvas) SetPixel(x, y int, colour theme.RGB) {
	if char := c.at(x, y>>1); char != nil {
		*char.pixel(y) = colour
	}
}

// Tint moves a pixel toward a colour, by a share from 0 to 1.
func (c *Canvas) Tint(x, y int, colour theme.RGB, share float64) {
	if char := c.at(x, y>>1); char != nil && share > 0 {
		*char.pixel(y) = char.pixel(y).Mix(colour, share)
	}
}

// Paint is Tint for what takes part in play: it also removes text, and occupies the character.
func (c *Canvas) Paint(x, y int, colour theme.RGB, share float64) {
	if char := c.at(x, y>>1); char != nil && share > 0 {
		*char.pixel(y) = char.pixel(y).Mix(colour, share)
		*char = Char{content: occupied, top: char.top, bottom: char.bottom}
	}
}

// Stamp puts a glyph of one column on a character, over the background that it finds, and occupies it.
func (c *Canvas) Stamp(x, y int, glyph string, colour theme.RGB) {
	if char := c.at(x, y); char != nil {
		bg := char.top.Mix(char.bottom, 0.5)
		if glyph == "█" && !c.LowBandwidth { // some terminals leave a line between rows of this glyph
			glyph, bg = " ", colour
		}
		*char = Char{content: c.pack(glyph) | occupied, fg: colour, top: bg, bottom: bg}
	}
}

// Invalidate makes the next Flush copy every character.
func (c *Canvas) Invalidate() { c.stale = true }

// Flush copies to a screen the characters that have changed since the last Flush.
func (c *Canvas) Flush(screen tcell.Screen, left, top int) {
	for y := range c.H {
		row, shown := c.Chars[y*c.W:(y+1)*c.W], c.shown[y*c.W:(y+1)*c.W]
		for x := range row {
			char := &row[x]
			if char.is(covered) && (x == 0 || !row[x-1].is(wide)) || char.is(wide) && (x+1 == c.W || !row[x+1].is(covered)) {
				char.content &^= textBits | wide | covered // something has been drawn over its other half
			}
			if c.stale || *char != shown[x] {
				text, style := c.render(char)
				screen.Put(left+x, top+y, text, style)
			}
		}
	}
	c.Chars, c.shown, c.stale = c.shown, c.Chars, false
}

func (c *Canvas) render(char *Char) (string, tcell.Style) {
	text, fg, bg := c.text(char), char.fg, char.top
	switch {
	case text == "" && char.top != char.bottom && c.Pixels:
		text, fg, bg = "▀", char.top, char.bottom
	case text == "" || text == " " || char.is(covered):
		text, fg = " ", Black
	}
	style := c.Theme.Style(fg, bg)
	switch fewColours := c.Theme.Depth < theme.Colours256; {
	case fg == Black && c.LowBandwidth && !fewColours:
		style = style.Foreground(tcell.ColorBlack) // two digits on the wire, not eight
	case fewColours && (fg == c.Palette.Dim || fg == c.Palette.Border):
		style = style.Dim(true)
	case char.is(bold) && text != " " && (!fewColours || fg != Black): // bold black is grey on a console
		style = style.Bold(true)
	}
	return text, style
}

// HasPixels reports whether a theme can show half blocks and blended colours.
func HasPixels(t *theme.Theme) bool { return !t.ASCII && t.Depth >= theme.Colours256 }
