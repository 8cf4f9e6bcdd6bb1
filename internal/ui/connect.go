package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// maxAddress fits the longest host name with a port.
	maxAddress = 260
	// quickDial is a wait too short to tell of.
	quickDial = 200 * time.Millisecond
)

// askAddress is the page behind "Join a server".
func (a *app) askAddress() {
	field := addressField()
	page := a.newSheet("Join a server", func() []menu.Row {
		rows := []menu.Row{menu.Gap(), a.addressRow(field, nil)}
		if len(a.History.Servers) > 0 {
			rows = append(rows, menu.Gap(), menu.Row{Label: "Recent servers", Skip: true})
		}
		for _, address := range a.History.Servers {
			rows = append(rows, menu.Row{Label: address, Choose: func() { a.connect(address, nil) }})
		}
		return rows
	})
	a.push(page)
}

func addressField() *menu.Field {
	field := menu.NewField("", maxAddress)
	field.Placeholder = "host, or host:port"
	return field
}

func (a *app) addressRow(field *menu.Field, then func(*visit)) menu.Row {
	return menu.Row{Label: "Address", Field: field, Help: "Ask whoever runs the server. The port is 7777 unless they say otherwise.", Choose: func() {
		if address := strings.TrimSpace(field.Text()); address != "" {
			a.connect(address, then)
		} else {
			a.warn("Type the server's address first.")
		}
	}}
}

// connect visits a server, and calls then, if set, before anything of it is shown.
func (a *app) connect(address string, then func(*visit)) {
	call := a.call()
	if call.Address = address; address == a.Start.Address {
		call.Password = a.Start.ServerPassword
	}
	a.dial(a.Connect, call, func(v *visit) {
		if address != "" {
			a.remember(func(h *prefs.History) { h.Visited(address) })
		}
		if then != nil && !v.session.Resumed() {
			then(v)
		}
	})
}

func (a *app) call() Call {
	colour := uint8(game.Colours)
	if a.Settings.Colour > 0 {
		colour = uint8(a.Settings.Colour - 1)
	}
	return Call{Name: a.playerName(), Colour: colour, Recorder: a.Recorder}
}

// dial opens a session behind a dialog, which the player can close to give up.
func (a *app) dial(dialer Dialer, call Call, then func(*visit)) {
	ctx, cancel := context.WithCancel(a.ctx)
	waiting := a.dialog("Connecting", "Calling "+cmp.Or(call.Address, "the server")+"…")
	waiting.hints = []menu.Hint{{Key: "Esc", Does: "give up", Click: func() { a.dismiss(waiting) }}}
	waiting.hiddenUntil, waiting.closed = time.Now().Add(quickDial), cancel
	hungUp := a.hungUp
	a.spawn(func() {
		if hungUp != nil {
			<-hungUp // the last session may hold the port, the ticket or the recorder
		}
		session, err := dialer(ctx, call)
		arrived := a.post(func() {
			wanted := ctx.Err() == nil
			a.dismiss(waiting)
			switch {
			case wanted && err == nil:
				a.open(session, then)
			case wanted:
				a.refused(err, call, func(call Call) { a.dial(dialer, call, then) })
			case err == nil:
				a.hangUp(session)
			}
		})
		if !arrived && err == nil {
			session.Close()
		}
	})
}

// hangUp says goodbye without making the screen wait for the answer.
func (a *app) hangUp(session Session) { a.hungUp = a.after(a.hungUp, session.Close) }

// refused asks for what would get the call through, or else says why it failed.
func (a *app) refused(err error, call Call, retry func(Call)) {
	var refusal lobby.Refusal
	var changed *trust.ChangedError
	switch {
	case errors.As(err, &refusal) && refusal.Code == lobby.WrongServerPassword:
		a.askPassword(refusal.Text, lobby.MaxPassword, func(password string) {
			call.Password = password
			retry(call)
		})
	case errors.As(err, &changed):
		call.Accept = &changed.New
		a.dialog("The server's key has changed", fmt.Sprintf(
			"%s was set up anew, or someone is posing as it. Go on only if its host confirms the new key.\n\nWas %v\nNow %v",
			changed.Address, changed.Old, changed.New),
			a.option("Stay away", nil), a.option("Trust the new key and connect", func() { retry(call) }))
	default:
		a.fail("Cannot connect", err)
	}
}
