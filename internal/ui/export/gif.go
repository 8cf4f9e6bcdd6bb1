package export

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

const (
	// A GIF with no shared palette has a header of 13 bytes, and ends in one.
	gifHeader, gifTrailer = 13, ";"
	// loopForever is the extension that image/gif writes for a file of several frames.
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTimeUnit = 10 * time.Millisecond
)

// encodeGIF writes each picture as its changed pixels on a transparent frame. image/gif wants all
// frames at once, at 150 MB a minute, so each is encoded as a file of its own and they are joined.
func encodeGIF(w io.Writer, _ string, size image.Point, pictures iter.Seq[picture]) error {
	glyphs, err := newGlyphs()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	shown := newBackdrop(size)
	for p := range pictures {
		file.Reset()
		if err := gif.EncodeAll(&file, &gif.GIF{
			Config: image.Config{Width: size.X * cellWidth, Height: size.Y * cellHeight},
			Image:  []*image.Paletted{paint(p.changes, glyphs, shown)},
			// Rounding the times, and not their difference, keeps a long film in step.
			Delay:    []int{int(p.to/gifTimeUnit - p.from/gifTimeUnit)},
			Disposal: []byte{gif.DisposalNone},
		}); err != nil {
			return err
		}
		header, frame := file.Next(gifHeader), bytes.TrimSuffix(file.Bytes(), []byte(gifTrailer))
		if p.from == 0 {
			frame = bytes.Join([][]byte{header, []byte(loopForever), frame}, nil)
		}
		if _, err := w.Write(frame); err != nil {
			return err
		}
	}
	_, err = io.WriteString(w, gifTrailer)
	return err
}

func (c change) bounds() image.Rectangle {
	return image.Rect(0, 0, c.width*cellWidth, cellHeight).Add(image.Pt(c.at.X*cellWidth, c.at.Y*cellHeight))
}

func paint(changes []change, glyphs *glyphs, shown backdrop) *image.Paletted {
	bounds := image.Rectangle{}
	for _, c := range changes {
		bounds = bounds.Union(c.bounds())
	}
	if bounds.Empty() {
		bounds = image.Rect(0, 0, 1, 1)
	}
	frame := image.NewPaletted(bounds, nil)
	colours := palette{color.Palette{color.Transparent}, map[theme.RGB]uint8{}}
	// Plain colours go first. If the palette fills, only the soft edges of letters are approximate.
	for _, c := range changes {
		colours.index(c.bg)
		colours.index(c.fg)
	}
	for _, c := range changes {
		box, mask := c.bounds(), glyphs.mask(c.cell)
		var shades [inkLevels]theme.RGB
		for ink := range shades {
			shades[ink] = c.bg.Mix(c.fg, float64(ink)/(inkLevels-1))
		}
		for i, ink := range mask {
			if x, y := box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx(); shown.update(x, y, shades[ink]) {
				frame.SetColorIndex(x, y, colours.index(shades[ink]))
			}
		}
	}
	frame.Palette = colours.list
	return frame
}

// A backdrop has the pixels that the frames so far have left, row by row.
type backdrop struct {
	width  int
	pixels []theme.RGB
}

const unpainted theme.RGB = 1 << 24

func newBackdrop(size image.Point) backdrop {
	return backdrop{size.X * cellWidth, slices.Repeat([]theme.RGB{unpainted}, size.X*cellWidth*size.Y*cellHeight)}
}

// update sets a pixel, and reports whether it had another colour.
func (b backdrop) update(x, y int, colour theme.RGB) (changed bool) {
	pixel := &b.pixels[y*b.width+x]
	changed, *pixel = *pixel != colour, colour
	return changed
}

// A palette is one frame's colours. The first is transparent.
type palette struct {
	list    color.Palette
	indexes map[theme.RGB]uint8
}

func (p *palette) index(c theme.RGB) uint8 {
	index, ok := p.indexes[c]
	if ok {
		return index
	}
	colour := color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}
	if len(p.list) < 256 {
		index, p.list = uint8(len(p.list)), append(p.list, colour)
	} else {
		index = uint8(1 + p.list[1:].Index(colour))
	}
	p.indexes[c] = index
	return index
}
