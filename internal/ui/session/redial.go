package session

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// redialFor outlasts a reboot of the server's machine.
	redialFor   = 2 * time.Minute
	redialEvery = time.Second
	// redialTimeout ends a dial that gets no answer, since TCP's own retries grow far apart.
	redialTimeout = 6 * time.Second
)

// A redial is the wait for a server that has gone away, or that has lost our session.
type redial struct {
	*shell.Dialog
	app   *shell.App
	until time.Time
}

// serverWasLost reports whether a session ended in a way that a new one may mend.
func serverWasLost(err error) bool {
	refusal, _ := errors.AsType[lobby.Refusal](err)
	return errors.Is(err, player.ErrServerGone) || refusal.Code == lobby.SessionGone
}

// redial dials the session's server until it is back, and then offers the room that we were in.
func (s *Page) redial(room *player.Room) {
	a := s.app
	ctx, cancel := context.WithTimeout(a.Context, redialFor)
	r := &redial{Dialog: a.ShowDialog("The server has gone away", ""), app: a, until: time.Now().Add(redialFor)}
	r.Escape, r.HiddenUntil, r.OnClose, r.Text = "give up", time.Now().Add(connectingDelay), cancel, r.text
	a.Dial(ctx, keepDialling(a.Connect), s.call, func(conn shell.Session, err error) {
		wanted := !errors.Is(ctx.Err(), context.Canceled)
		a.Dismiss(r.Dialog)
		back := func(next *Page) {
			next.party = s.party
			if room != nil && !next.conn.Resumed() {
				next.offerRoom(room, s.password)
			}
		}
		switch {
		case wanted && err == nil:
			open(a, s.call, conn, back)
		case wanted:
			dialFailed(a, err, s.call, func(call shell.Call) { dial(a, a.Connect, call, back) })
		case err == nil:
			a.HangUp(conn)
		}
	})
}

func (r *redial) text() string {
	r.app.RedrawAt(time.Now().Add(time.Second / 4))
	return "It may be restarting. Dialling again… " + text.Countdown(time.Until(r.until))
}

// keepDialling returns a dialer that tries until the server answers, or its context ends.
func keepDialling(dialer shell.Dialer) shell.Dialer {
	return func(ctx context.Context, call shell.Call) (shell.Session, error) {
		for {
			attempt, cancel := context.WithTimeout(ctx, redialTimeout)
			conn, err := dialer(attempt, call)
			cancel()
			if err == nil || errors.As(err, new(lobby.Refusal)) || errors.As(err, new(*trust.ChangedError)) {
				return conn, err
			}
			if !wait.Sleep(ctx, redialEvery) {
				return nil, fmt.Errorf("the server did not come back within %s; ask its host, or try again later", text.Duration(redialFor))
			}
		}
	}
}

// offerRoom asks whether to enter a room like the one that the server has lost. The first of
// its players to say yes makes it again, with the same settings and password.
func (s *Page) offerRoom(room *player.Room, password string) {
	a := s.app
	again := func(password string) player.Command {
		if room.Open {
			return &player.Join{Room: room.Name, Party: s.party}
		}
		return &player.Create{Room: room.Name, OrJoin: true, Password: password, Party: s.party, Settings: room.Settings}
	}
	a.ShowDialog("The server is back", "It no longer has your seat in "+room.Name+".",
		a.Button("Join "+room.Name+" again", func() { s.enter(password, again) }), a.Button("Show the rooms", nil))
}
