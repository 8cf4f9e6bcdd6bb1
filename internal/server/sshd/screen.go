package sshd

import (
	"cmp"
	"errors"
	"os"
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/gliderlabs/ssh"

	"github.com/snakewire/snakewire/internal/ui/locale"
	"github.com/snakewire/snakewire/internal/ui/output"
)

const (
	// The largest map fits in maxWidth by maxHeight.
	maxWidth, maxHeight = 200, 70
	// defaultTerm is what terminals that are newer than the list imitate.
	defaultTerm = "xterm-256color"
)

// clearTerminalEnv removes from the environment what tcell would apply to every player.
// It is done once, before any screen, and no session ever changes the process.
var clearTerminalEnv = sync.OnceFunc(func() {
	for _, name := range [...]string{"NO_COLOR", "COLORTERM", "TCELL_TRUECOLOR", "TCELL_ALTSCREEN", "LINES", "COLUMNS"} {
		_ = os.Unsetenv(name)
	}
	_ = os.Setenv("LC_ALL", "C.UTF-8")
})

// terminals are copies of tcell's own entries. A player's TERM goes no further than this
// map: tcell would run infocmp for a name that it lacks, and edit an entry for "-truecolor".
var terminals = sync.OnceValue(func() map[string]terminfo.Terminfo {
	known := map[string]terminfo.Terminfo{}
	for _, name := range terminfo.TerminfoNames() {
		if shared, err := terminfo.LookupTerminfo(name); err == nil && shared.SetCursor != "" {
			entry := *shared
			// 256 colours look much the same, in half the bytes.
			entry.SetFgRGB, entry.SetBgRGB, entry.SetFgBgRGB, entry.TrueColor = "", "", "", false
			entry.Columns, entry.Lines = 1, 1 // see tty.WindowSize
			// tcell lacks these for tmux and screen, which know them. The last cell must not scroll the screen.
			entry.DisableAutoMargin, entry.EnableAutoMargin = "\x1b[?7l", "\x1b[?7h"
			if entry.Colors <= 256 {
				known[name] = entry
			}
		}
	}
	return known
})

// A screen is a painter's, with the player's locale and NO_COLOR in place of the process's.
type screen struct {
	output.Screen
	locale   locale.Locale
	noColour bool
	// drawing is false while pictures are held back.
	drawing atomic.Bool
}

func newScreen(pty ssh.Pty, term termState, send func([]byte)) (*screen, error) {
	if pty.Term == "dumb" {
		return nil, errors.New("the game needs a terminal that can move its cursor, and TERM is dumb")
	}
	entry, known := terminals()[pty.Term]
	if !known {
		entry = terminals()[defaultTerm]
	}
	t := &tty{send: send, drained: make(chan struct{})}
	modes, err := tcell.NewTerminfoScreenFromTtyTerminfo(t, &entry)
	if err != nil {
		return nil, err
	}
	s := &screen{locale: locale.Of(term.getenv), noColour: term.getenv("NO_COLOR") != ""}
	s.Screen.Screen, s.Flush = output.NewPainter(modes, t, &entry), t.flush
	s.setSize(pty.Window)
	return s, s.Init()
}

func (s *screen) CharacterSet() string { return s.locale.CharacterSet() }

func (s *screen) Colors() int {
	if s.noColour {
		return 0
	}
	return s.Screen.Colors()
}

// setSize takes 0 for a client that does not know its size.
func (s *screen) setSize(w ssh.Window) {
	s.SetSize(min(cmp.Or(max(w.Width, 0), 80), maxWidth), min(cmp.Or(max(w.Height, 0), 24), maxHeight))
}

// redraw lets pictures through, and asks for a whole one.
func (s *screen) redraw() {
	s.drawing.Store(true)
	_ = s.PostEvent(tcell.NewEventResize(s.Size())) // with its queue full, it draws soon anyway
}

func (s *screen) Show() {
	if s.drawing.Load() {
		s.Screen.Show()
	}
}

func (s *screen) Sync() {
	if s.drawing.Load() {
		s.Screen.Sync()
	}
}
