package shell

import (
	"context"

	"github.com/snakewire/snakewire/internal/ui/board"
)

// A SessionPage is the page of the open session. It gets these calls under other pages too.
type SessionPage interface {
	Page
	// Changed is the session's channel, and Update reads its view.
	Changed() <-chan struct{}
	Update()
	// Playing reports whether a match is on.
	Playing() bool
	// Pause pauses the match, if it can be paused.
	Pause()
	// UndoEscape takes back an Esc that turned out to be the start of an arrow key.
	UndoEscape()
	// WarnBeforeQuit reports whether it has opened a warning that the player must answer first.
	WarnBeforeQuit() bool
}

// Dial opens a session in the background, and gives the result to done on the screen's
// goroutine. It waits for the last session to close, which may hold the port, the ticket or
// the recorder.
func (a *App) Dial(ctx context.Context, dialer Dialer, call Call, done func(Session, error)) {
	a.goAfter(a.lastHangUp, func() {
		session, err := dialer(ctx, call)
		delivered := a.Post(func() { done(session, err) })
		if !delivered && err == nil {
			session.Close()
		}
	})
}

// HangUp closes a session in the background.
func (a *App) HangUp(session Session) { a.lastHangUp = a.goAfter(a.lastHangUp, session.Close) }

func (a *App) updateSession() {
	if a.Session == nil {
		return
	}
	select {
	case <-a.Session.Changed():
	default:
	}
	a.Session.Update()
	if a.Top() == a.Session && !board.Fits(a.Size()) {
		a.Session.Pause() // or the match would play on unseen
	}
}

// sessionChanged is nil, and so never ready, while there is no session.
func (a *App) sessionChanged() <-chan struct{} {
	if a.Session == nil {
		return nil
	}
	return a.Session.Changed()
}
