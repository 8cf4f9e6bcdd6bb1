package sshd

import (
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/gliderlabs/ssh"

	"github.com/snakewire/snakewire/internal/ui/locale"
	"github.com/snakewire/snakewire/internal/ui/output"
)

const (
	// The largest map fits in maxWidth by maxHeight. A cell costs some 200 bytes.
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
			// The alternate character set is never entered, so it need not be left for each style.
			if strings.Contains(entry.AttrOff, reset) || strings.Contains(entry.AttrOff, "\x1b[0") {
				entry.AttrOff = reset
			}
			if entry.Colors <= 256 {
				known[name] = entry
			}
		}
	}
	return known
})

// A screen is tcell's, with the player's locale and NO_COLOR in place of the process's.
type screen struct {
	output.Screen
	tty      *tty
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
	s := &screen{tty: &tty{send: send, drained: make(chan struct{})}, locale: locale.Of(term.getenv), noColour: term.getenv("NO_COLOR") != ""}
	s.tty.setSize(pty.Window)
	s.Flush = s.tty.flush
	var err error
	if s.Screen.Screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(s.tty, &entry); err != nil {
		return nil, err
	}
	return s, s.Init()
}

func (s *screen) CharacterSet() string { return s.locale.CharacterSet() }

func (s *screen) Colors() int {
	if s.noColour {
		return 0
	}
	return s.Screen.Colors()
}

// resize draws on the caller's goroutine, where a panic can be recovered, and not on tcell's.
func (s *screen) resize(window ssh.Window) {
	s.tty.setSize(window)
	s.Sync()
}

// startDrawing lets pictures through, and asks for a whole one as a resize does.
func (s *screen) startDrawing() {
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
