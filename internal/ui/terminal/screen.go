package terminal

import (
	"os"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/locale"
	"github.com/snakewire/snakewire/internal/ui/output"
)

// A screen is tcell's, with our reading of the locale, and the system's clipboard.
type screen struct {
	tcell.Screen
	locale locale.Locale
}

func newScreen() (tcell.Screen, error) {
	device, info, l, err := open()
	if err != nil {
		return nil, err
	}
	// tcell is to speak UTF-8 whatever the locale: the filter gives it that, and ASCII is part of it.
	_ = os.Setenv("LC_ALL", "C.UTF-8")
	s, err := tcell.NewTerminfoScreenFromTtyTerminfo(&tty{Tty: output.Tty{Tty: device}, filter: keys.NewFilter(l.Keyboard)}, info)
	return screen{s, l}, err
}

func (s screen) CharacterSet() string { return s.locale.CharacterSet() }

func (s screen) SetClipboard(text []byte) {
	s.Screen.SetClipboard(text)
	copyToSystem(string(text))
}

// A tty stands between tcell and the terminal, to keep both to the keys that tcell reads well.
type tty struct {
	tcell.Tty
	filter *keys.Filter
	unread []byte
}

func (t *tty) Read(p []byte) (int, error) {
	if len(t.unread) == 0 {
		n, err := t.Tty.Read(p)
		if err != nil {
			return 0, err
		}
		t.unread = t.filter.Mend(time.Now(), p[:n])
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

func (t *tty) Write(p []byte) (int, error) {
	if keys.SwitchesProtocol(p) {
		return len(p), nil
	}
	return t.Tty.Write(p)
}
