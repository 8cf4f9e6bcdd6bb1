package shell

import (
	"fmt"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// Menus need this much room. The board has a minimum of its own.
const minWidth, minHeight = 36, 12

// A boardPage can show a match. While it is on top, it draws straight to the screen and not
// through tview and the canvas, so that only the cells that changed are set.
type boardPage interface {
	// DrawBoard reports false if the page shows no match at the moment.
	DrawBoard(screen tcell.Screen) (drawn bool)
}

// pendingOutput is what the next write to the terminal must do, besides showing the picture.
type pendingOutput struct {
	sync, bell, suspend, modes bool
	clipboard                  string
}

// RedrawAt asks, during a draw, for another at that time. The zero time asks for none.
func (a *App) RedrawAt(t time.Time) { a.redrawAt = deadline.Earliest(a.redrawAt, t) }

// Animated reports whether menus may move by themselves.
func (a *App) Animated() bool { return !a.Settings.ReducedMotion && !a.LowBandwidth }

// draw makes the next picture. It returns the work of sending it, which may block and is
// nil if there is nothing to send.
func (a *App) draw() (write func()) {
	pending, mouse := a.pending, !a.Settings.NoMouse
	a.pending, a.redrawAt = pendingOutput{}, time.Time{}
	if a.toast.showing() {
		a.RedrawAt(a.toast.until())
	}
	if pending.sync {
		a.boardOnScreen = nil
	}
	changed := a.drawTop()
	if pending.suspend {
		a.boardOnScreen = nil
	}
	if !changed && pending == (pendingOutput{}) {
		return nil
	}
	a.pacer.started = widget.If(pending.suspend, time.Time{}, time.Now())
	return func() { a.write(pending, mouse) }
}

func (a *App) drawTop() (changed bool) {
	if page, ok := a.Top().(boardPage); ok && page.DrawBoard(a.screen) {
		a.canvas.Release()
		a.canvas.FlushCursor()
		return true
	}
	a.canvas.Begin(a.Theme)
	if whole := a.canvas.Whole(); whole.W < minWidth || whole.H < minHeight {
		whole.Draw(tview.NewBox())
		whole.Paragraph(0, a.Theme.Warning, fmt.Sprintf("Make the terminal at least %d×%d. Ctrl-C quits.", minWidth, minHeight))
	} else {
		whole.Draw(a.pages)
	}
	a.boardOnScreen = nil
	return a.canvas.Flush()
}

// RenderBoard draws a match with the player's theme and settings, and the toast as a notice.
// It repaints every cell unless the screen still holds this renderer's last picture.
func (a *App) RenderBoard(screen tcell.Screen, r *board.Renderer, view player.View, o board.Options) {
	if a.boardOnScreen != r || screen != a.screen {
		r.Invalidate()
	}
	a.boardOnScreen = r
	o.Theme, o.LowBandwidth = a.Theme, a.LowBandwidth
	o.ReducedMotion = a.Settings.ReducedMotion || a.pacer.behind(time.Now())
	if a.toast.showing() {
		view.Notices = append(slices.Clip(view.Notices), player.Notice{At: a.toast.at, Text: a.toast.text})
	}
	a.RedrawAt(r.Draw(screen, time.Now(), view, o))
}

// write runs on the goroutine that may block.
func (a *App) write(pending pendingOutput, mouse bool) {
	if pending.suspend {
		a.Suspend()
		// The screen comes back empty. A resize makes the picture be drawn again.
		_ = a.screen.PostEvent(tcell.NewEventResize(a.screen.Size()))
		return
	}
	if pending.modes {
		a.screen.EnablePaste()
		if mouse {
			a.screen.EnableMouse(tcell.MouseButtonEvents)
		} else {
			a.screen.DisableMouse()
		}
	}
	if pending.clipboard != "" {
		a.screen.SetClipboard([]byte(pending.clipboard))
	}
	if pending.bell {
		_ = a.screen.Beep()
	}
	if pending.sync {
		a.screen.Sync()
	} else {
		a.screen.Show()
	}
}
