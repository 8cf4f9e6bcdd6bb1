// Package output makes the restoring of a terminal the last thing that is written to it.
// tcell's Fini writes without its lock, so a picture still being written could garble or follow it.
package output

import (
	"sync"

	"github.com/gdamore/tcell/v2"
)

// A Screen lets one call at a time write to the terminal. Fini waits for the one in progress,
// and those that come after it do nothing.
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
