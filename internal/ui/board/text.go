package board

import (
	"image"
	"strings"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A span is text in one style. Unless it is solid, it takes the background that it finds.
type span struct {
	text        string
	fg, bg      rgb
	solid, bold bool
}

// A line is spans side by side.
type line []span

func (l line) width() (width int) {
	for _, s := range l {
		width += theme.Width(s.text)
	}
	return width
}

func (l line) padded() line { return append(append(line{{text: " "}}, l...), span{text: " "}) }

var arrowless = strings.NewReplacer("^", "'", "<", "(", ">", ")")

// say is how all words reach the canvas. In ASCII the four arrows mean the player's head
// alone, so words with a v in them are written in capitals.
func (c *canvas) say(text string, fg rgb) span {
	if c.theme.ASCII {
		if text = c.theme.Plain(text); strings.ContainsAny(text, "^<>") {
			text = arrowless.Replace(text)
		}
		if strings.Contains(text, "v") {
			text = strings.ToUpper(text)
		}
	}
	return span{text: text, fg: fg}
}

func (c *canvas) plain(text string) span { return c.say(text, c.palette.Text) }
func (c *canvas) dim(text string) span   { return c.say(text, c.palette.Dim) }

func (c *canvas) strong(text string, fg rgb) span {
	s := c.say(text, fg)
	s.bold = true
	return s
}

// badge is text on a colour.
func (c *canvas) badge(text string, bg rgb) span {
	return span{text: c.say(text, 0).text, fg: ink(bg), bg: bg, solid: true, bold: true}
}

// symbol chooses by what the screen can show. Consoles with few colours have few glyphs too.
func (c *canvas) symbol(rich, ascii string) string {
	if c.pixels {
		return rich
	}
	return ascii
}

// write draws up to width columns of a line, and returns the column after it.
func (c *canvas) write(x, y, width int, l line) int {
	end := x + width
	for _, part := range l {
		for cluster, w := range theme.Clusters(part.text) {
			if x+w > end {
				return x
			}
			for i := range w {
				if s := c.at(x+i, y); s != nil {
					bg := part.bg
					if !part.solid {
						bg = s.top.Mix(s.bottom, 0.5)
					}
					*s = spot{text: cluster, fg: part.fg, top: bg, bottom: bg, bold: part.bold, wide: w > 1 && i == 0, covered: i > 0, busy: s.busy}
				}
			}
			x += w
		}
	}
	return x
}

func (c *canvas) writeCentred(r image.Rectangle, y int, l line) {
	c.write(r.Min.X+max(0, r.Dx()-l.width())/2, y, r.Dx(), l)
}

// cut shortens text to at most width columns.
func cut(text string, width int) string {
	var out strings.Builder
	for cluster, w := range theme.Clusters(text) {
		if width -= w; width < 0 {
			break
		}
		out.WriteString(cluster)
	}
	return out.String()
}

// wrap breaks a line between words, and inside a word that is wider than a row.
func wrap(l line, width int) []line {
	rows, room := []line{nil}, width
	for _, part := range l {
		for word := range strings.SplitAfterSeq(part.text, " ") {
			if need := theme.Width(strings.TrimRight(word, " ")); need > room && need <= width {
				rows, room = append(rows, nil), width
			}
			for cluster, w := range theme.Clusters(word) {
				if w > room && cluster == " " {
					continue
				}
				if w > room && room < width {
					rows, room = append(rows, nil), width
				}
				piece := part
				piece.text, room = cluster, room-w
				rows[len(rows)-1] = append(rows[len(rows)-1], piece)
			}
		}
	}
	return rows
}

// message is all that a screen says when it has no match to show.
func (c *canvas) message(text string) {
	c.erase()
	rows := wrap(line{c.plain(text)}, c.w)
	for i, row := range rows {
		c.writeCentred(c.whole(), max(0, c.h-len(rows))/2+i, row)
	}
}

// box draws a border along the inside of r, and clears what it encloses.
func (c *canvas) box(r image.Rectangle, colour rgb) {
	c.fill(r, c.palette.Background)
	across, down := string(c.theme.Lines.Horizontal), string(c.theme.Lines.Vertical)
	c.outline(r, colour, [4]span{{text: across, fg: colour}, {text: down, fg: colour}, {text: across, fg: colour}, {text: down, fg: colour}})
}

// outline draws the corners of r in a colour, and its sides clockwise from the top.
func (c *canvas) outline(r image.Rectangle, colour rgb, sides [4]span) {
	put := func(x, y int, part span) {
		if s := c.at(x, y); s != nil {
			*s = spot{text: part.text, fg: part.fg, top: c.palette.Background, bottom: c.palette.Background}
		}
	}
	left, top, right, bottom := r.Min.X, r.Min.Y, r.Max.X-1, r.Max.Y-1
	for x := left; x < right; x++ {
		put(x, top, sides[0])
		put(x, bottom, sides[2])
	}
	for y := top; y < bottom; y++ {
		put(right, y, sides[1])
		put(left, y, sides[3])
	}
	lines := c.theme.Lines
	put(left, top, span{text: string(lines.TopLeft), fg: colour})
	put(right, top, span{text: string(lines.TopRight), fg: colour})
	put(left, bottom, span{text: string(lines.BottomLeft), fg: colour})
	put(right, bottom, span{text: string(lines.BottomRight), fg: colour})
}
