package session

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// connectingDelay is how long a dial may take before the player is told of it.
const connectingDelay = 200 * time.Millisecond

// Connect opens a session with a server. Unless the player is put back in a room that they
// were in, it enters the room of an invite or else calls then, if set, before anything is shown.
func Connect(a *shell.App, address string, then func(*Page)) {
	call := newCall(a)
	call.Address = address
	if address == a.Start.Address {
		call.Password = a.Start.ServerPassword
	}
	dial(a, a.Connect, call, func(s *Page) {
		if address != "" && !invite.Resembles(address) {
			a.ChangeHistory(func(h *prefs.History) { h.Visited(address) })
		}
		if s.conn.Resumed() {
			return
		}
		if invited, ok := s.conn.(shell.Invited); ok && invited.InvitedTo() != nil && (address != a.Start.Address || a.Start.Room == "") {
			s.acceptInvite(*invited.InvitedTo())
		} else if then != nil {
			then(s)
		}
	})
}

func newCall(a *shell.App) shell.Call {
	colour := widget.If(a.Settings.Colour > 0, a.Settings.Colour-1, game.Colours)
	return shell.Call{Name: a.PlayerName(), Colour: uint8(colour), Recorder: a.Recorder}
}

// dial opens a session behind a dialog, which the player can close to give up.
func dial(a *shell.App, dialer shell.Dialer, call shell.Call, then func(*Page)) {
	ctx, cancel := context.WithCancel(a.Context)
	waiting := a.ShowDialog("Connecting", "Calling "+call.Callee()+"…")
	waiting.Escape, waiting.HiddenUntil, waiting.OnClose = "give up", time.Now().Add(connectingDelay), cancel
	a.Dial(ctx, dialer, call, func(conn shell.Session, err error) {
		wanted := ctx.Err() == nil
		a.Dismiss(waiting)
		switch {
		case wanted && err == nil:
			open(a, call, conn, then)
		case wanted:
			dialFailed(a, err, call, func(call shell.Call) { dial(a, dialer, call, then) })
		case err == nil:
			a.HangUp(conn)
		}
	})
}

// dialFailed asks for what would let a retry succeed, or else shows the error.
func dialFailed(a *shell.App, err error, call shell.Call, retry func(shell.Call)) {
	var refusal lobby.Refusal
	var changed *trust.ChangedError
	switch {
	case errors.As(err, &refusal) && refusal.Code == lobby.WrongServerPassword:
		a.AskPassword(refusal.Text, func(password string) {
			call.Password = password
			retry(call)
		})
	case errors.As(err, &refusal) && refusal.Code == lobby.NotListed:
		a.ShowID("This server is for its members. To become one, give its host your id. ")
	case errors.As(err, &changed):
		call.Accept = &changed.New
		a.ShowDialog("The server's key has changed", fmt.Sprintf(
			"%s was set up anew, or someone is posing as it. Go on only if its host confirms the new key.\n\nWas %v\nNow %v",
			changed.Address, changed.Old, changed.New),
			a.Button("Stay away", nil), a.Button("Trust the new key and connect", func() { retry(call) }))
	default:
		a.ShowError("Cannot connect", err.Error())
	}
}
