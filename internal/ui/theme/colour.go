package theme

import (
	"fmt"
	"strconv"

	"github.com/gdamore/tcell/v2"
)

// An RGB is a colour, as 0xRRGGBB.
type RGB uint32

func (c RGB) split() (r, g, b int) { return int(c >> 16 & 0xff), int(c >> 8 & 0xff), int(c & 0xff) }

// Mix returns c moved toward another colour, by a share from 0 to 1.
func (c RGB) Mix(toward RGB, share float64) RGB {
	n := int(min(max(share, 0), 1) * 256)
	r, g, b := c.split()
	tr, tg, tb := toward.split()
	return RGB((r+(tr-r)*n/256)<<16 | (g+(tg-g)*n/256)<<8 | (b + (tb-b)*n/256))
}

// Luma returns how light the colour looks, from 0 to 255.
func (c RGB) Luma() int {
	r, g, b := c.split()
	return (299*r + 587*g + 114*b) / 1000
}

// UnmarshalText reads "#rrggbb" or "#rgb".
func (c *RGB) UnmarshalText(text []byte) error {
	digits := text
	if len(text) == 4 {
		digits = []byte{text[0], text[1], text[1], text[2], text[2], text[3], text[3]}
	}
	if len(digits) == 7 && digits[0] == '#' {
		if n, err := strconv.ParseUint(string(digits[1:]), 16, 24); err == nil {
			*c = RGB(n)
			return nil
		}
	}
	return fmt.Errorf("%q is not a colour; write one as \"#3ddc84\"", text)
}

// A Depth is how many colours a screen has.
type Depth uint8

// The depths.
const (
	NoColour Depth = iota
	Colours8
	Colours256
	TrueColour
)

func depthOf(colours int) Depth {
	switch {
	case colours > 256:
		return TrueColour
	case colours == 256:
		return Colours256
	case colours >= 8:
		return Colours8
	}
	return NoColour
}

// Colour returns the nearest colour that the screen has.
func (t *Theme) Colour(c RGB) tcell.Color {
	switch t.Depth {
	case TrueColour:
		return tcell.NewHexColor(int32(c))
	case Colours256:
		return tcell.PaletteColor(nearestOf256(c))
	case Colours8:
		return tcell.PaletteColor(t.nearestOf8(c))
	}
	return tcell.ColorDefault
}

// nearestOf256 leaves out the first 16, which each terminal sets as it likes.
func nearestOf256(c RGB) int {
	r, g, b := c.split()
	level := func(v int) (index, value int) {
		if v < 48 {
			return 0, 0
		}
		index = max(1, (v-35)/40)
		return index, 55 + 40*index
	}
	distance := func(x, y, z int) int { return (r-x)*(r-x) + (g-y)*(g-y) + (b-z)*(b-z) }
	ri, rv := level(r)
	gi, gv := level(g)
	bi, bv := level(b)
	step := min(max((c.Luma()-3)/10, 0), 23)
	if grey := 8 + 10*step; distance(grey, grey, grey) <= distance(rv, gv, bv) {
		return 232 + step
	}
	return 16 + 36*ri + 6*gi + bi
}

// nearestOf8 goes by hue, since by distance most pastel colours would be white. A grey
// becomes the background or its opposite, so that nothing meant to show is lost.
func (t *Theme) nearestOf8(c RGB) int {
	const black, red, yellow, white, greyChroma = 0, 1, 3, 7, 64
	r, g, b := c.split()
	high, low := max(r, g, b), min(r, g, b)
	if high-low < greyChroma {
		if t.standsOut(c) == (t.Palette.Background.Luma() < 128) {
			return white
		}
		return black
	}
	index := 0
	for bit, v := range [...]int{r, g, b} {
		if 9*(v-low) > 5*(high-low) || bit == 1 && high == r && 5*(v-low) > 2*(high-low) {
			index |= 1 << bit // orange counts as yellow: red is for food and danger
		}
	}
	if index == yellow && t.Palette.Background.Luma() >= 128 {
		return red // yellow on white cannot be read
	}
	return index
}

func (t *Theme) standsOut(c RGB) bool {
	const visible = 40
	d := c.Luma() - t.Palette.Background.Luma()
	return max(d, -d) > visible
}
