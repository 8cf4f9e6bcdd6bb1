package export

import (
	"image"
	"iter"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// The last picture stays for a moment, so that a loop has a visible end. The standings stay longer.
const lastShown, standingsShown = time.Second, 3 * time.Second

// A cell is one character of the screen.
type cell struct {
	text   string
	width  int
	fg, bg theme.RGB
	bold   bool
}

// A change is a cell that differs from the picture before.
type change struct {
	at image.Point
	cell
}

// A picture is on screen from one time to another. Its changes are valid until the next is drawn.
type picture struct {
	from, to time.Duration
	changes  []change
}

// A film draws a replay on a virtual clock.
type film struct {
	replay   *replay.Replay
	options  Options
	size     image.Point
	screen   tcell.SimulationScreen
	renderer board.Renderer
	shown    []cell
	changes  []change
}

// start is any time but the zero one, which means "never".
var start = time.Unix(0, 0)

func newFilm(r *replay.Replay, o Options) *film {
	if o.Size == (Size{}) {
		o.Size = sizeFor(r.Play(start).View(start).Match.State.Map)
	}
	f := &film{replay: r, options: o, size: image.Pt(o.Size.Columns, o.Size.Rows), screen: tcell.NewSimulationScreen("UTF-8")}
	_ = f.screen.Init() // it fails only for an unknown charset
	f.screen.SetSize(f.size.X, f.size.Y)
	f.shown = make([]cell, f.size.X*f.size.Y)
	return f
}

// sizeFor returns the smallest terminal, from 80 columns up, that shows the whole map.
func sizeFor(m *game.Map) Size {
	const border, belowField = 2, 1
	size := Size{2*m.Width() + border, m.Height() + border + belowField}
	if size.Columns > maxSize.Columns/2 || size.Rows > maxSize.Rows/2 {
		size = Size{m.Width() + border, (m.Height()+1)/2 + border + belowField}
	}
	return Size{max(size.Columns, 80), max(size.Rows, 20)}
}

// pictures yields one for each tick, or with everyPhase as many as a terminal would get.
func (f *film) pictures(everyPhase bool) iter.Seq[picture] {
	return func(yield func(picture) bool) {
		p, now := f.replay.Play(start), start
		p.Seek(start, f.options.From)
		end := start.Add(f.options.To - p.Position())
		for now.Before(end) {
			p.View(now)
			next := deadline.Earliest(p.Wake(), end)
			if everyPhase {
				next = deadline.Earliest(next, f.draw(p, now, false))
			} else {
				f.draw(p, next.Add(-1), false) // by then each snake has slid into its cell
			}
			if !yield(picture{now.Sub(start), next.Sub(start), f.changes}) {
				return
			}
			now = next
		}
		f.draw(p, end, false)
		p.Step(end, 0)
		if yield(picture{end.Sub(start), end.Sub(start) + lastShown, f.changes}) && p.Ended() {
			f.draw(p, end.Add(lastShown), true)
			yield(picture{end.Sub(start) + lastShown, end.Sub(start) + lastShown + standingsShown, f.changes})
		}
	}
}

// draw sets f.changes, and returns when the board next wants drawing.
func (f *film) draw(p *replay.Playback, now time.Time, standings bool) (again time.Time) {
	o := board.Options{Theme: f.options.Theme, Banner: "Snakewire", Speed: 1, Standings: standings}
	if len(f.replay.Mine) > 0 {
		o.Follow, o.Following = f.replay.Mine[0], true
	}
	again = f.renderer.Draw(f.screen, now, p.View(now), o)
	f.changes = f.changes[:0]
	for y := range f.size.Y {
		row := f.shown[y*f.size.X:][:f.size.X]
		for x := 0; x < len(row); x += row[x].width {
			text, style, width := f.screen.Get(x, y)
			fg, bg, attributes := style.Decompose()
			c := cell{text, min(width, len(row)-x), theme.RGB(fg.Hex()), theme.RGB(bg.Hex()), attributes&tcell.AttrBold != 0}
			if c != row[x] {
				clear(row[x:][:c.width]) // what a wide character covers must be sent again after it
				row[x], f.changes = c, append(f.changes, change{image.Pt(x, y), c})
			}
		}
	}
	return again
}
