package sshd

import (
	"cmp"
	"io"
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
	"github.com/gliderlabs/ssh"

	"github.com/snakewire/snakewire/internal/ui/keys"
)

// A tty is the player's terminal, for writing. Keys reach the screen from a keyboard.
//
// It gathers what tcell prints until flush, since each SSH packet costs some 40 bytes of its
// own. Its screen's lock guards that.
type tty struct {
	send    func([]byte)
	size    atomic.Pointer[tcell.WindowSize]
	drained chan struct{}
	drain   sync.Once

	printed []byte
	hidden  bool // the cursor
}

// setSize takes 0 for a client that does not know its size.
func (t *tty) setSize(w ssh.Window) {
	t.size.Store(&tcell.WindowSize{Width: min(cmp.Or(max(w.Width, 0), 80), maxWidth), Height: min(cmp.Or(max(w.Height, 0), 24), maxHeight)})
}

func (t *tty) WindowSize() (tcell.WindowSize, error) { return *t.size.Load(), nil }
func (*tty) NotifyResize(func())                     {}
func (*tty) Start() error                            { return nil }
func (*tty) Stop() error                             { return nil }
func (*tty) Close() error                            { return nil }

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
	picture := t.compact(t.printed)
	if len(picture) > 0 {
		t.send(picture)
	}
	t.printed = nil
}
