package output

import (
	"fmt"

	"github.com/gdamore/tcell/v2"
)

const paletteSize = 256

// A look is a tcell.Style in six bytes. A colour is its number in the palette plus one, or 0 for the default.
type look struct {
	fg, bg     uint16
	attributes uint16
}

func lookOf(style tcell.Style, colours int) look {
	fg, bg, attributes := style.Decompose()
	return look{colourNumber(fg, colours), colourNumber(bg, colours), uint16(attributes)}
}

func colourNumber(c tcell.Color, colours int) uint16 {
	colours = min(colours, paletteSize)
	if !c.Valid() || colours == 0 {
		return 0
	}
	if c >= tcell.PaletteColor(colours) {
		c = tcell.FindColor(c, palette[1:1+colours])
	}
	return uint16(c-tcell.PaletteColor(0)) + 1
}

func (l look) style() tcell.Style {
	return tcell.StyleDefault.Foreground(palette[l.fg]).Background(palette[l.bg]).Attributes(tcell.AttrMask(l.attributes))
}

func (l look) parameters() style {
	s := style{fg: fgParameters[l.fg], bg: bgParameters[l.bg]}
	for n, attribute := range [...]tcell.AttrMask{
		1: tcell.AttrBold, 2: tcell.AttrDim, 3: tcell.AttrItalic, 4: tcell.AttrUnderline, 7: tcell.AttrReverse, 9: tcell.AttrStrikeThrough,
	} {
		if tcell.AttrMask(l.attributes)&attribute != 0 {
			s.attributes |= 1 << n
		}
	}
	return s
}

// These are indexed by a look's colour.
var (
	palette      = table(tcell.PaletteColor)
	fgParameters = table(func(n int) []byte { return colourParameters(30, n) })
	bgParameters = table(func(n int) []byte { return colourParameters(40, n) })
)

func table[T tcell.Color | []byte](entry func(n int) T) (t [1 + paletteSize]T) {
	for n := range paletteSize {
		t[1+n] = entry(n)
	}
	return t
}

// colourParameters is for the layer whose black has the given code.
func colourParameters(black, n int) []byte {
	switch {
	case n < 8:
		return fmt.Append(nil, black+n)
	case n < 16:
		return fmt.Append(nil, black+60+n-8)
	}
	return fmt.Append(nil, black+8, ";5;", n)
}
