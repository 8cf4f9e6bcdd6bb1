// Package output mends what tcell writes to a terminal. It shortens each picture, keeps the screen
// clean around characters of doubtful width, and makes the restoring of the terminal the last write.
// A [Painter] does tcell's drawing at less cost.
package output

import (
	"sync"

	"github.com/gdamore/tcell/v2"
)

// A Screen lets one call at a time write to the terminal. Fini waits for the one in progress,
// and those that come after it do nothing: tcell's Fini writes without its lock, so a picture
// still being written could garble or follow it.
type Screen struct {
	tcell.Screen
	// Flush, if set, follows each call that may have written, before the next begins.
	Flush func()

	writing  sync.Mutex
	finished bool
}

func (s *Screen) write(call func()) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.finished {
		return
	}
	call()
	if s.Flush != nil {
		s.Flush()
	}
}

func (s *Screen) try(call func() error) (err error) {
	s.write(func() { err = call() })
	return err
}

// Put has the cells after a character sent again, if a terminal may draw it wider than we do, as
// tmux 3.3 does an emoji with a skin tone. What spilled over is then covered.
func (s *Screen) Put(x, y int, text string, style tcell.Style) (rest string, width int) {
	rest, width = s.Screen.Put(x, y, text, style)
	end := x + mostColumns(text[:len(text)-len(rest)])
	for x += width; x < end; x++ {
		s.LockRegion(x, y, 1, 1, false) // unlocking marks a cell as changed
		next, _, _ := s.Get(x, y)
		end = max(end, x+mostColumns(next))
	}
	return rest, width
}

func (s *Screen) Show()          { s.write(s.Screen.Show) }
func (s *Screen) Sync()          { s.write(s.Screen.Sync) }
func (s *Screen) EnablePaste()   { s.write(s.Screen.EnablePaste) }
func (s *Screen) DisableMouse()  { s.write(s.Screen.DisableMouse) }
func (s *Screen) Beep() error    { return s.try(s.Screen.Beep) }
func (s *Screen) Suspend() error { return s.try(s.Screen.Suspend) }
func (s *Screen) Resume() error  { return s.try(s.Screen.Resume) }

func (s *Screen) SetClipboard(data []byte) { s.write(func() { s.Screen.SetClipboard(data) }) }

func (s *Screen) EnableMouse(flags ...tcell.MouseFlags) {
	s.write(func() { s.Screen.EnableMouse(flags...) })
}

func (s *Screen) Fini() {
	s.write(func() {
		s.finished = true
		s.Screen.Fini()
	})
}
