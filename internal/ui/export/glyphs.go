package export

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	// The size of a character, in pixels, and of the font that fills it.
	cellWidth, cellHeight = 8, 16
	fontSize, baseline    = 13.3, 12
	// inkLevels is how many shades a letter's edge has, with none and full. More make a larger file.
	inkLevels = 3
)

type glyphKey struct {
	text string
	bold bool
}

// glyphs turns characters into pixels, each once.
type glyphs struct {
	faces map[bool]font.Face // by boldness
	masks map[glyphKey][]uint8
}

func newGlyphs() (*glyphs, error) {
	g := &glyphs{faces: map[bool]font.Face{}, masks: map[glyphKey][]uint8{}}
	for bold, file := range map[bool][]byte{false: gomono.TTF, true: gomonobold.TTF} {
		parsed, err := opentype.Parse(file)
		if err != nil {
			return nil, err
		}
		if g.faces[bold], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72}); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// mask returns the level of ink in each of a cell's pixels, row by row.
func (g *glyphs) mask(c cell) []uint8 {
	key := glyphKey{c.text, c.bold}
	if mask := g.masks[key]; len(mask) == c.width*cellWidth*cellHeight {
		return mask
	}
	ink := image.NewAlpha(image.Rect(0, 0, c.width*cellWidth, cellHeight))
	if inside := shapeOf([]rune(c.text)[0]); inside != nil {
		fill(ink, inside)
	} else {
		(&font.Drawer{Dst: ink, Src: image.Opaque, Face: g.faces[c.bold], Dot: fixed.P(0, baseline)}).DrawString(c.text)
	}
	for i, alpha := range ink.Pix {
		ink.Pix[i] = uint8(math.Round(float64(alpha) * (inkLevels - 1) / 0xff))
	}
	g.masks[key] = ink.Pix
	return ink.Pix
}

// fill takes nine samples of each pixel.
func fill(ink *image.Alpha, inside shape) {
	for y := range cellHeight {
		for x := range cellWidth {
			hits := 0
			for i := range 9 {
				if inside(float64(x)+float64(i%3*2+1)/6, float64(y)+float64(i/3*2+1)/6) {
					hits++
				}
			}
			ink.SetAlpha(x, y, color.Alpha{uint8(hits * 0xff / 9)})
		}
	}
}
