// Package board draws a match on a terminal. It lays the screen out, then has package field
// draw the playing field and package hud draw what surrounds it. It reads a [player.View],
// and knows no wire message and no key.
package board

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/field"
	"github.com/snakewire/snakewire/internal/ui/board/hud"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// Options are the player's choices. Only Theme must be set.
type Options = picture.Options

// A Renderer draws on one screen. It remembers what it drew, to animate what changes.
// The zero value is ready.
type Renderer struct {
	context picture.Context
	field   field.Renderer
}

// Invalidate makes the next Draw repaint every cell. Call it when anything else has drawn
// on the screen or cleared it since the last Draw.
func (r *Renderer) Invalidate() { r.context.Invalidate() }

// Draw updates the cells of screen that have changed, and does not show it. It returns when
// to draw again if no new view comes first, or the zero time if the picture is still.
func (r *Renderer) Draw(screen tcell.Screen, now time.Time, view player.View, o Options) (again time.Time) {
	c := &r.context
	w, h := screen.Size()
	c.Reset(w, h, o.Theme, o.LowBandwidth)
	switch {
	case !Fits(w, h):
		c.Message(fmt.Sprintf("Terminal too small: it is %dx%d, and play needs %dx%d.", w, h, minColumns, minRows))
	case view.Match == nil && view.Status == player.Reconnecting:
		c.Message("Reconnecting…")
	case view.Match == nil:
		c.Message("Joining the match…")
	default:
		c.Begin(now, view, o, layOut(&c.Canvas, view, o.Big))
		r.field.Draw(c)
		hud.Draw(c)
		again = c.NextDraw
	}
	c.Flush(screen, 0, 0)
	return again
}

// Preview draws a map in the middle of a box, as large as fits.
func Preview(screen tcell.Screen, x, y, w, h int, m *game.Map, t *theme.Theme) {
	if w <= 0 || h <= 0 {
		return
	}
	var c canvas.Canvas
	c.Reset(w, h, t, false)
	c.Clear()
	if m != nil {
		field.Preview(&c, m)
	}
	c.Flush(screen, x, y)
}
