package canvas

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A Span is text in one style.
type Span struct {
	Text string
	// Bg is used if Opaque is set. Otherwise the text takes the background that it finds.
	Fg, Bg       theme.RGB
	Opaque, Bold bool
	// Occupies is set for what takes part in play, which a label must not hide.
	Occupies bool
}

// Space is one blank column.
var Space = Span{Text: " "}

// A Line is spans side by side.
type Line []Span

// Width returns the columns that the line takes.
func (l Line) Width() (width int) {
	for _, s := range l {
		width += theme.Width(s.Text)
	}
	return width
}

// Padded returns the line with a space at each end.
func (l Line) Padded() Line { return slices.Concat(Line{Space}, l, Line{Space}) }

var replaceArrows = strings.NewReplacer("^", "'", "<", "(", ">", ")")

// Text returns words in a colour. All words pass through it, because in ASCII only the player's
// head may be drawn as ^, >, v or <. Text with a v in it is then written in capitals.
func (c *Canvas) Text(text string, fg theme.RGB) Span {
	if c.Theme.ASCII {
		text = replaceArrows.Replace(c.Theme.Plain(text))
		if strings.Contains(text, "v") {
			text = strings.ToUpper(text)
		}
	}
	return Span{Text: text, Fg: fg}
}

// Plain and Dim return words in the theme's two colours for text.
func (c *Canvas) Plain(text string) Span { return c.Text(text, c.Palette.Text) }
func (c *Canvas) Dim(text string) Span   { return c.Text(text, c.Palette.Dim) }

// Bold returns bold words in a colour.
func (c *Canvas) Bold(text string, fg theme.RGB) Span {
	return Span{Text: c.Plain(text).Text, Fg: fg, Bold: true}
}

// Badge returns bold words on a colour.
func (c *Canvas) Badge(text string, bg theme.RGB) Span {
	return Span{Text: c.Plain(text).Text, Fg: Contrast(bg), Bg: bg, Opaque: true, Bold: true}
}

// Contrast returns black or white, whichever is easier to read on a background.
func Contrast(bg theme.RGB) theme.RGB {
	if bg.Luma() > 90 {
		return Black
	}
	return White
}

// Glyph chooses by what the screen can show. Consoles with few colours have few glyphs too.
func (c *Canvas) Glyph(unicode, ascii string) string {
	if c.Pixels {
		return unicode
	}
	return ascii
}

// Write draws up to width columns of text, and returns the column after it.
func (c *Canvas) Write(x, y, width int, spans ...Span) int {
	end := x + width
	for _, s := range spans {
		for cluster, w := range theme.Clusters(s.Text) {
			if x+w > end {
				return x
			}
			for i := range w {
				if char := c.at(x+i, y); char != nil {
					bg := s.Bg
					if !s.Opaque {
						bg = char.top.Mix(char.bottom, 0.5)
					}
					flags := bold.when(s.Bold) | wide.when(w > 1 && i == 0) | covered.when(i > 0) | occupied.when(s.Occupies || char.is(occupied))
					*char = Char{content: c.pack(cluster) | flags, fg: s.Fg, top: bg, bottom: bg}
				}
			}
			x += w
		}
	}
	return x
}

// WriteCentred draws lines from row y down, each in the middle of r's columns.
func (c *Canvas) WriteCentred(r image.Rectangle, y int, lines ...Line) {
	for i, l := range lines {
		c.Write(r.Min.X+max(0, r.Dx()-l.Width())/2, y+i, r.Dx(), l...)
	}
}

// Message clears the canvas and writes text in the middle.
func (c *Canvas) Message(text string) {
	c.Clear()
	rows := Line{c.Plain(text)}.Wrap(c.W)
	c.WriteCentred(c.Bounds(), max(0, c.H-len(rows))/2, rows...)
}

// Truncate shortens text to at most width columns.
func Truncate(text string, width int) string {
	var out strings.Builder
	for cluster, w := range theme.Clusters(text) {
		width -= w
		if width < 0 {
			break
		}
		out.WriteString(cluster)
	}
	return out.String()
}

// Wrap breaks the line between words, and inside a word that is wider than a row.
func (l Line) Wrap(width int) []Line {
	rows, free := []Line{nil}, width
	for _, s := range l {
		for word := range strings.SplitAfterSeq(s.Text, " ") {
			if need := theme.Width(strings.TrimRight(word, " ")); need > free && need <= width {
				rows, free = append(rows, nil), width
			}
			for cluster, w := range theme.Clusters(word) {
				if w > free && cluster == " " {
					continue
				}
				if w > free && free < width {
					rows, free = append(rows, nil), width
				}
				s.Text, free = cluster, free-w
				rows[len(rows)-1] = append(rows[len(rows)-1], s)
			}
		}
	}
	return rows
}

// Box clears r and draws a border along its inside.
func (c *Canvas) Box(r image.Rectangle, colour theme.RGB) {
	c.Fill(r, c.Palette.Background)
	c.Border(r, colour, [4]Span{})
}

// Border draws a line along the inside of r. The sides go clockwise from the top, and one
// that is set is repeated in place of the line.
func (c *Canvas) Border(r image.Rectangle, colour theme.RGB, sides [4]Span) {
	put := func(x, y, w, h int, s Span) {
		c.fill(image.Rect(x, y, x+w, y+h), Char{content: c.pack(s.Text), fg: s.Fg, top: c.Palette.Background, bottom: c.Palette.Background})
	}
	line := func(glyph rune) Span { return Span{Text: string(glyph), Fg: colour} }
	left, top, right, bottom, lines := r.Min.X, r.Min.Y, r.Max.X-1, r.Max.Y-1, c.Theme.Lines
	put(left, top, r.Dx(), 1, cmp.Or(sides[0], line(lines.Horizontal)))
	put(right, top, 1, r.Dy(), cmp.Or(sides[1], line(lines.Vertical)))
	put(left, bottom, r.Dx(), 1, cmp.Or(sides[2], line(lines.Horizontal)))
	put(left, top, 1, r.Dy(), cmp.Or(sides[3], line(lines.Vertical)))
	put(left, top, 1, 1, line(lines.TopLeft))
	put(right, top, 1, 1, line(lines.TopRight))
	put(left, bottom, 1, 1, line(lines.BottomLeft))
	put(right, bottom, 1, 1, line(lines.BottomRight))
}
