package board

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

type rgb = theme.RGB

const (
	black rgb = 0
	white rgb = 0xffffff
)

// A canvas is a screen in the making. Each spot is one character of the terminal: either
// text, or two square pixels, one above the other.
type canvas struct {
	theme   *theme.Theme
	palette *theme.Palette
	// pixels is set where half blocks and blended colours can be shown.
	pixels bool
	// thrifty chooses the colours that take fewest bytes.
	thrifty bool
	w, h    int
	// clip bounds all drawing.
	clip  image.Rectangle
	spots []spot
	// shown is what the last flush left on screen, unless stale is set.
	shown  []spot
	stale  bool
	screen tcell.Screen
	// given is the theme as it came, before thrift took colours from it.
	given *theme.Theme
}

type spot struct {
	// text is empty for pixels. Its background is top.
	text            string
	fg, top, bottom rgb
	bold            bool
	// wide text covers the next spot too.
	wide, covered bool
	// busy marks a snake, a wall or an item, which a label must not hide.
	busy bool
}

// reset readies the canvas for a picture, which must begin by covering all of it.
func (c *canvas) reset(w, h int, t *theme.Theme, thrifty bool) {
	if t != c.given || thrifty != c.thrifty {
		c.given, c.thrifty, c.stale = t, thrifty, true
		if thrifty {
			t = t.Fit(theme.Colours256, !t.ASCII)
		}
		c.theme, c.palette, c.pixels = t, &t.Palette, !t.ASCII && t.Depth >= theme.Colours256
	}
	if c.w != w || c.h != h {
		c.w, c.h, c.spots, c.shown, c.stale = w, h, make([]spot, w*h), make([]spot, w*h), true
	}
	c.clip = c.whole()
}

func (c *canvas) erase() { c.fill(c.whole(), c.palette.Background) }

func (c *canvas) whole() image.Rectangle { return image.Rect(0, 0, c.w, c.h) }

// at returns nil outside the clip.
func (c *canvas) at(x, y int) *spot {
	if !image.Pt(x, y).In(c.clip) {
		return nil
	}
	return &c.spots[y*c.w+x]
}

func (c *canvas) fill(r image.Rectangle, colour rgb) {
	r = r.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.spots[y*c.w+r.Min.X : y*c.w+r.Max.X]
		for i := range row {
			row[i] = spot{top: colour, bottom: colour}
		}
	}
}

// pixel returns the pixel in column x and half row y, and its spot, or nil outside the clip.
func (c *canvas) pixel(x, y int) (*rgb, *spot) {
	switch s := c.at(x, y>>1); {
	case s == nil:
		return nil, nil
	case y&1 == 0:
		return &s.top, s
	default:
		return &s.bottom, s
	}
}

// tint moves a pixel toward a colour, by a share from 0 to 1.
func (c *canvas) tint(x, y int, colour rgb, share float64) {
	if p, _ := c.pixel(x, y); p != nil && share > 0 {
		*p = p.Mix(colour, share)
	}
}

// paint is tint for what takes part in play: it replaces text, and keeps labels off.
func (c *canvas) paint(x, y int, colour rgb, share float64) {
	if p, s := c.pixel(x, y); p != nil && share > 0 {
		*p = p.Mix(colour, share)
		*s = spot{top: s.top, bottom: s.bottom, busy: true}
	}
}

// occupy keeps labels off an area.
func (c *canvas) occupy(r image.Rectangle) {
	r = r.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c.spots[y*c.w+x].busy = true
		}
	}
}

// ink returns the colour of text on a solid background.
func ink(on rgb) rgb {
	if on.Luma() > 90 {
		return black
	}
	return white
}

// probeEvery is the narrowest thing that another hand can draw and be sure to be noticed.
const probeEvery = 13

// stillShown reports whether the screen has what the last flush left on it, as it does
// unless a menu has come between. Reading all of it back would double the cost of a picture.
func (c *canvas) stillShown(screen tcell.Screen, left, top int) bool {
	for y := range c.h {
		for x := y * 5 % probeEvery; x < c.w; x += probeEvery {
			text, style := c.look(&c.shown[y*c.w+x])
			if hasText, hasStyle, _ := screen.Get(left+x, top+y); hasText != text || hasStyle != style {
				return false
			}
		}
	}
	return true
}

// flush copies the canvas to a screen, and sets only the cells that differ.
func (c *canvas) flush(screen tcell.Screen, left, top int) {
	untouched := !c.stale && screen == c.screen && c.stillShown(screen, left, top)
	c.screen, c.stale = screen, false
	for y := range c.h {
		row, shown := c.spots[y*c.w:(y+1)*c.w], c.shown[y*c.w:(y+1)*c.w]
		for x := range row {
			s := &row[x]
			if s.covered && (x == 0 || !row[x-1].wide) || s.wide && (x+1 == c.w || !row[x+1].covered) {
				s.text, s.wide, s.covered = "", false, false // something has been drawn over its other half
			}
			if !untouched || *s != shown[x] {
				text, style := c.look(s)
				screen.Put(left+x, top+y, text, style)
			}
		}
	}
	c.spots, c.shown = c.shown, c.spots
}

func (c *canvas) look(s *spot) (string, tcell.Style) {
	text, fg, bg := s.text, s.fg, s.top
	switch {
	case text == "" && s.top != s.bottom && c.pixels:
		text, fg, bg = "▀", s.top, s.bottom
	case text == "" || text == " " || s.covered:
		text, fg = " ", black
	}
	style := c.theme.Style(fg, bg)
	switch few := c.theme.Depth < theme.Colours256; {
	case fg == black && c.thrifty && !few:
		style = style.Foreground(tcell.ColorBlack) // two digits on the wire, not eight
	case few && (fg == c.palette.Dim || fg == c.palette.Border):
		style = style.Dim(true)
	case s.bold && text != " " && (!few || fg != black): // bold black is grey on a console
		style = style.Bold(true)
	}
	return text, style
}
