package sshd

import (
	"io"
	"sync"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/keys"
)

// A tty is the player's terminal, for writing. Keys reach the screen from a keyboard.
//
// It gathers what is printed until flush, since each SSH packet costs some 40 bytes of its
// own. Its screen's lock guards that.
type tty struct {
	send    func([]byte)
	drained chan struct{}
	drain   sync.Once

	printed []byte
}

// WindowSize keeps tcell's own cells to one, since a painter has the screen's.
func (*tty) WindowSize() (tcell.WindowSize, error) { return tcell.WindowSize{Width: 1, Height: 1}, nil }

func (*tty) NotifyResize(func()) {}
func (*tty) Start() error        { return nil }
func (*tty) Stop() error         { return nil }
func (*tty) Close() error        { return nil }

func (t *tty) Read([]byte) (int, error) {
	<-t.drained
	return 0, io.EOF
}

func (t *tty) Drain() error {
	t.drain.Do(func() { close(t.drained) })
	return nil
}

func (t *tty) Write(data []byte) (int, error) {
	if !keys.SwitchesProtocol(data) {
		t.printed = append(t.printed, data...)
	}
	return len(data), nil
}

func (t *tty) flush() {
	if len(t.printed) > 0 {
		t.send(t.printed)
	}
	t.printed = t.printed[:0]
}
