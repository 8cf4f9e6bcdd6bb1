package ui

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/menu"
)

const (
	// Menus need this much. A match makes do with what it has.
	leastWidth, leastHeight = 36, 12
	// Menus grow no larger than this, since the eye would have too far to go.
	pageWidth, pageHeight = 120, 36
	// wide is the least width for two columns.
	wide = 70

	toastFor = 5 * time.Second
	// animationStep is the time between two pictures of a menu that moves.
	animationStep = 50 * time.Millisecond
)

// A fullScreen page can draw a match straight to the terminal, past the canvas and tview.
type fullScreen interface {
	// drawBoard reports false if the page shows no match at the moment.
	drawBoard(screen tcell.Screen, now time.Time) (again time.Time, drawn bool)
}

// draw makes the next picture. It returns the work of sending it, which may block and is
// nil if there is nothing to send, and when to draw again.
func (a *app) draw(now time.Time) (write func(), again time.Time) {
	var changed bool
	if a.due.sync {
		a.onScreen = nil
	}
	if board, ok := a.top().(fullScreen); ok {
		again, changed = board.drawBoard(a.screen, now)
	}
	if changed {
		a.canvas.Cover()
		a.canvas.FlushCursor()
	} else {
		again = a.drawPages(now)
		changed = a.canvas.Flush()
		a.onScreen = nil
	}
	if a.due.suspend {
		a.onScreen = nil
	}
	if now.Before(a.toast.until()) {
		again = deadline.Earliest(again, a.toast.until())
	}

	due, mouse := a.due, !a.Settings.NoMouse
	if a.due = (duties{}); !changed && due == a.due {
		return nil, again
	}
	return func() { a.write(due, mouse) }, again
}

// render draws a board, and repaints all of it unless the screen still holds its last picture.
func (a *app) render(r *board.Renderer, screen tcell.Screen, now time.Time, view player.View, o board.Options) time.Time {
	if a.onScreen != r || screen != a.screen {
		r.Invalidate()
	}
	a.onScreen = r
	return r.Draw(screen, now, a.withToast(view, now), o)
}

// duties are what the next write to the terminal must do, besides showing the picture.
type duties struct{ sync, bell, suspend, modes bool }

// write runs on the goroutine that may block.
func (a *app) write(due duties, mouse bool) {
	if due.suspend {
		a.Suspend()
		// The screen comes back empty. A resize makes the picture be drawn again.
		_ = a.screen.PostEvent(tcell.NewEventResize(a.screen.Size()))
		return
	}
	if due.modes {
		if a.screen.EnablePaste(); mouse {
			a.screen.EnableMouse(tcell.MouseButtonEvents)
		} else {
			a.screen.DisableMouse()
		}
	}
	if due.bell {
		_ = a.screen.Beep()
	}
	if due.sync {
		a.screen.Sync()
	} else {
		a.screen.Show()
	}
}

// drawPages draws the top page, over the nearest one that is not a dialog if it is one.
func (a *app) drawPages(now time.Time) (again time.Time) {
	whole := a.canvas.Begin(a.theme)
	if whole.W < leastWidth || whole.H < leastHeight {
		whole.Paragraph(0, a.theme.Warning, fmt.Sprintf("Make the terminal at least %d×%d. Ctrl-C quits.", leastWidth, leastHeight))
		return again
	}
	if _, over := a.top().(*dialog); over {
		under := len(a.pages) - 1
		for ; over; _, over = a.pages[under].(*dialog) {
			under--
		}
		again = a.pages[under].draw(whole, now)
		a.canvas.Cover()
	}
	return deadline.Earliest(again, a.top().draw(whole, now))
}

// A toast is a line that shows for a few seconds.
type toast struct {
	text    string
	at      time.Time
	warning bool
	// news answers no key. It stays for longer, and through the start of a match.
	news bool
}

func (t toast) until() time.Time { return t.at.Add(pick(t.news, 2*toastFor, toastFor)) }

func (a *app) tell(text string) { a.toast = toast{text: text, at: time.Now()} }
func (a *app) warn(text string) { a.toast = toast{text: text, at: time.Now(), warning: true} }

// news is nil, and so never ready, until the last has been shown to its end.
func (a *app) news() <-chan string {
	if a.toast.news && time.Now().Before(a.toast.until()) {
		return nil
	}
	return a.News
}

// frame draws a page's heading, and returns the room between that and its foot.
func (a *app) frame(whole menu.Area, title, status string) (body, foot menu.Area) {
	area := whole.Middle(min(whole.W-2, pageWidth), pageHeight)
	x := area.Print(1, 0, a.theme.Dim, "snakewire  ")
	x = area.Print(x, 0, a.theme.Accent, title)
	area.Part(x+2, 0, area.W-x-3, 1).Right(0, a.theme.Dim, status)
	area.Rule(1, "")
	top := 2
	if area.H > 24 {
		top++
	}
	return area.Part(0, top, area.W, area.H-top-footRows), area.Below(area.H - footRows)
}

const footRows = 3

// drawFoot shows the toast, or else some help, above the hints.
func (a *app) drawFoot(foot menu.Area, now time.Time, help string, hints ...menu.Hint) {
	style := a.theme.Dim
	if now.Before(a.toast.until()) {
		if help, style = a.toast.text, a.theme.Good; a.toast.warning {
			style = a.theme.Warning
		}
	}
	lines := foot.Wrap(help)
	lines = lines[:min(len(lines), footRows-1)]
	for i, line := range lines {
		foot.Centre(footRows-1-len(lines)+i, style, line)
	}
	foot.Hints(footRows-1, hints...)
}

// columns splits a body in two. On a narrow screen the second has no width.
func columns(body menu.Area, first int) (left, right menu.Area) {
	if body.W < wide {
		return body, body.Part(0, 0, 0, 0)
	}
	return body.Part(0, 0, first, body.H), body.Part(first+2, 0, body.W, body.H)
}
