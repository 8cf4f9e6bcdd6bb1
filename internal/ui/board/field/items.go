package field

import (
	"image"
	"math"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// itemStyles has each kind of item at each size. In a bitmap, # is its colour and o the floor's.
var itemStyles = [...]struct {
	// mark is the item as text, and symbol stands for its bitmap in the legend.
	mark, symbol string
	small, large []string
}{
	game.Food:   {mark: "()"},
	game.Grow:   {"+5", "+", []string{" # ", "###", " # "}, []string{" ### ", "##o##", "#ooo#", "##o##", " ### "}},
	game.Shrink: {"/2", "−", []string{"   ", "###", "   "}, []string{" ### ", "#####", "#ooo#", "#####", " ### "}},
	game.Ghost:  {picture.GhostMark, "∩", []string{"###", "###", "# #"}, []string{" ### ", "#o#o#", "#####", "#####", "# # #"}},
}

func itemColour(p *theme.Palette, kind game.ItemKind) theme.RGB {
	return [...]theme.RGB{p.Food, p.Grow, p.Shrink, p.Ghost}[kind]
}

func (r *Renderer) drawItems() {
	for _, item := range r.State.Items {
		style, colour := &itemStyles[item.Kind], itemColour(r.Palette, item.Kind)
		switch at, asText := r.Corner(item.At), !r.Pixels || r.Scale == 2; {
		case !r.InView(item.At) || r.guessedTaken(item.At):
		case asText && item.Kind == game.Food:
			r.writeCell(item.At, occupying(r.Bold(r.Glyph("● ", style.mark), colour)))
		case asText:
			r.writeCell(item.At, occupying(r.Badge(style.mark, colour)))
		case r.Scale == 1 && item.Kind == game.Food && r.Free(at.X, at.Y>>1): // smaller than any part of a snake
			r.Stamp(at.X, at.Y>>1, [...]string{"▘", "▖"}[at.Y&1], colour)
		case r.Scale == 1:
			r.Paint(at.X, at.Y, colour, 1)
		case item.Kind == game.Food:
			r.paintFruit(item.At)
		case r.Scale == 3:
			r.paintBitmap(item.At, style.small, colour)
		default:
			r.paintBitmap(item.At, style.large, colour)
		}
	}
}

func (r *Renderer) paintFruit(p game.Point) {
	at, side := r.Corner(p), max(3, r.bodyWidth())
	middle := float64(side-1) / 2
	for i := range side * side {
		x, y := i%side, i/side
		r.Paint(at.X+x, at.Y+y, r.Palette.Food, float64(side)/2+0.45-math.Hypot(float64(x)-middle, float64(y)-middle))
	}
	r.Tint(at.X+side/3, at.Y+(side-1)/3, canvas.White, 0.4)
	r.Tint(at.X+side/2+1, at.Y-1, r.Palette.Good, 0.8)
}

func (r *Renderer) paintBitmap(p game.Point, rows []string, colour theme.RGB) {
	at, inset := r.Corner(p), (r.Scale-len(rows))>>1
	for y, row := range rows {
		for x, pixel := range row {
			switch pixel {
			case '#':
				r.Paint(at.X+inset+x, at.Y+inset+y, colour, 1)
			case 'o':
				r.Paint(at.X+inset+x, at.Y+inset+y, r.Palette.Floor, 1)
			}
		}
	}
}

// portalStyle returns the colour and the letter that the two ends of a pair share.
func (r *Renderer) portalStyle(pair int) (theme.RGB, string) {
	colours := [...]theme.RGB{r.Palette.Accent, r.Palette.Ghost, r.Palette.Text}
	return colours[pair%len(colours)], string(rune('A' + pair))
}

func (r *Renderer) drawPortals() {
	for pair, ends := range r.State.Map.Layout().Portals {
		colour, letter := r.portalStyle(pair)
		for _, p := range ends {
			switch at := r.Corner(p); {
			case !r.InView(p) || r.State.Wall(p):
			case r.Scale == 1:
				r.Paint(at.X, at.Y, colour, 0.7)
			case !r.Pixels || r.Scale < 4:
				r.drawSmallPortal(p, letter, colour)
			default:
				r.drawLargePortal(p, letter, colour)
			}
		}
	}
}

// drawSmallPortal draws a letter between two posts. In the smallest cell that holds text, the
// left post stands in the next cell, and gives way to whatever is there.
func (r *Renderer) drawSmallPortal(p game.Point, letter string, colour theme.RGB) {
	if slices.ContainsFunc(r.Living, func(s *picture.Snake) bool { return slices.Contains(s.Body, p) }) {
		return // it would show around the body
	}
	at := r.CharsOf(p).Min.Add(image.Pt((r.Scale-1)/2, (r.Scale-1)/4))
	if r.Free(at.X-1, at.Y) {
		r.Stamp(at.X-1, at.Y, r.Glyph("▐", "["), colour)
	}
	mark := r.Bold(letter, colour)
	if r.Pixels {
		mark.Bg, mark.Opaque = r.Palette.Floor.Mix(colour, 0.22), true
	}
	r.Write(at.X, at.Y, 1, occupying(mark))
	r.Stamp(at.X+1, at.Y, r.Glyph("▌", "]"), colour)
}

// drawCaptions says what the pickups and portals are, where each is a single pixel.
func (r *Renderer) drawCaptions() {
	caption := func(p game.Point, text string, colour theme.RGB) {
		at, width := r.CharsOf(p).Min, len(text)
		for _, offset := range [...]image.Point{{1, 0}, {-width, 0}, {0, 1}, {0, -1}} {
			if at := at.Add(offset); r.InView(p) && r.Free(at.X, at.Y) && r.Free(at.X+width-1, at.Y) {
				r.Write(at.X, at.Y, width, occupying(r.Bold(text, colour)))
				return
			}
		}
	}
	for _, item := range r.State.Items {
		if item.Kind != game.Food {
			caption(item.At, itemStyles[item.Kind].mark, itemColour(r.Palette, item.Kind))
		}
	}
	for pair, ends := range r.State.Map.Layout().Portals {
		colour, letter := r.portalStyle(pair)
		for _, p := range ends {
			if !r.State.Wall(p) {
				caption(p, letter, colour)
			}
		}
	}
}

// drawLargePortal draws a letter in a ring, with a bright part that goes round.
func (r *Renderer) drawLargePortal(p game.Point, letter string, colour theme.RGB) {
	cx, cy := r.centre(p)
	angle, radius := 0.0, float64(r.Scale)/2+0.2
	if r.Effects {
		angle = float64(r.State.Tick) * 0.6
	}
	r.eachPixelWithin(p, radius+1, func(x, y int, distance float64) {
		shine := 0.7 + 0.3*math.Cos(math.Atan2(float64(y)-cy, float64(x)-cx)-angle)
		r.Tint(x, y, colour, min(1, 1.3-1.5*math.Abs(distance-radius))*shine)
	})
	r.Write(int(cx+0.5), int(cy)>>1, 1, r.Bold(letter, colour))
}

// Legend explains the pickups and portals that the match has. It keeps as many as fit, and is nil with none.
func Legend(c *picture.Context, width int) (l canvas.Line) {
	for _, kind := range []game.ItemKind{game.Grow, game.Shrink, game.Ghost} {
		if c.State.Rules.Pickups && (kind == game.Ghost || !c.State.Rules.Mode.KeepsTail()) {
			style, colour := &itemStyles[kind], itemColour(c.Palette, kind)
			mark := style.mark
			if c.Pixels && c.Scale > 2 {
				mark = style.symbol
			}
			l = append(l, c.Bold(mark, colour), c.Dim(" "+kind.String()+" "))
		}
	}
	if len(c.State.Map.Layout().Portals) > 0 {
		l = append(l, c.Bold("[A]", c.Palette.Accent), c.Dim(" portal "))
	}
	for ; len(l) > 0; l = l[:len(l)-2] {
		if l.Width() <= width {
			return l
		}
	}
	return nil
}
