package output

import (
	"runtime"
	"sync"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
)

// A stalled terminal holds up Show until it is released.
type stalled struct {
	tcell.Screen
	showing, released chan struct{}
	written           []string
}

func (s *stalled) Show() {
	close(s.showing)
	<-s.released
	s.written = append(s.written, "picture")
}

func (s *stalled) Sync() { s.written = append(s.written, "whole picture") }
func (s *stalled) Fini() { s.written = append(s.written, "restore") }

func TestRestoringWaitsForThePictureInHandAndIsLast(t *testing.T) {
	terminal := &stalled{showing: make(chan struct{}), released: make(chan struct{})}
	screen := &Screen{Screen: terminal}
	var calls sync.WaitGroup
	calls.Go(screen.Show)
	<-terminal.showing
	calls.Go(screen.Fini)
	for range 1000 {
		runtime.Gosched() // a Fini that did not wait would get ahead
	}
	close(terminal.released)
	calls.Wait()
	screen.Sync()
	assert.Equal(t, []string{"picture", "restore"}, terminal.written)
}
