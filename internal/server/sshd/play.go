package sshd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/gliderlabs/ssh"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// firstDrawDelay hides the screens that flash past on the way in, each of which would be sent whole.
	firstDrawDelay = 100 * time.Millisecond
	// resizeEvery bounds the full redraws that a window being dragged costs.
	resizeEvery = 200 * time.Millisecond
	// frameWait covers the other players' commits, which the frame waits for, and halves the pictures.
	frameWait = 15 * time.Millisecond
	// farewellWait is for a last message that is still in the pipe when the server stops.
	farewellWait = 200 * time.Millisecond
)

// play returns once the terminal is restored.
func (c *clientConn) play(session ssh.Session, pty ssh.Pty, caller host.Caller, cmd command) error {
	screen, err := newScreen(pty, c.term, func(picture []byte) {
		c.withStallTimeout(func() { _, _ = session.Write(picture) }) // a failure also ends the connection
	})
	if err != nil {
		return err
	}
	defer screen.Fini()
	defer c.end(nil) // which starts the timeout for Fini
	limit := c.server.options.Limits.Idle
	idle := time.AfterFunc(limit, func() { c.end(fmt.Errorf("no key was pressed for %s", text.Duration(limit))) })
	defer idle.Stop()
	typed := func() {
		if idle.Stop() {
			idle.Reset(limit)
		}
	}
	keys := newKeyboard(screen.locale)
	c.spawn(func() { keys.post(c.playing, screen) })
	c.spawn(func() {
		if err := keys.read(c.playing, session, typed); err != nil {
			c.end(err)
		}
	})
	c.spawn(func() { c.followWindow(screen) })

	settings := prefs.Settings{Name: text.Name(session.User()), Theme: cmd.theme}
	start := ui.Start{Room: cmd.room, Watch: cmd.watch, ServerPassword: cmd.secret.Password()}
	options := ui.Bound(c.dialer(caller), settings, start)
	options.PlayerID = func() string { return string(ledger.IDOf(caller.Key)) }
	if err := ui.Run(c.playing, screen, options); err != nil {
		c.onPanic(err)
	}
	return nil
}

func (c *clientConn) followWindow(screen *screen) {
	time.Sleep(firstDrawDelay)
	screen.redraw()
	for window := range wait.Each(c.playing, c.term.resized) {
		screen.setSize(window)
		screen.redraw()
		time.Sleep(resizeEvery)
	}
}

// dialer reaches the game's server through a pipe, so that its password, bans and limits
// apply to this player as to any other.
func (c *clientConn) dialer(caller host.Caller) ui.Dialer {
	pipe := func(context.Context) (net.Conn, error) {
		ours, theirs := net.Pipe()
		c.server.options.Attach(theirs, caller)
		return ours, nil
	}
	return func(ctx context.Context, call ui.Call) (ui.Session, error) {
		connected, err := client.Connect(ctx, client.Options{
			Address: "the server", Name: call.Name, Colour: call.Colour, Password: call.Password,
			Recorder: call.Recorder, Dial: pipe, FrameWait: frameWait, OnPanic: c.onPanic,
		})
		if err == nil {
			return sshSession{connected, c, invite.ResemblesSecret(call.Password)}, nil
		}
		// Someone who is refused, as by a ban, needs no screen.
		if refusal, ok := errors.AsType[lobby.Refusal](err); ok && refusal.Code != lobby.WrongServerPassword {
			c.end(err)
		}
		return nil, err
	}
}

// An sshSession reports the SSH link, in place of the pipe's.
type sshSession struct {
	*client.Client
	conn    *clientConn
	invited bool
}

func (r sshSession) View() player.View {
	view := r.Client.View()
	view.Link.Transport, view.Link.RTT = "ssh", time.Duration(r.conn.rtt.Load())
	return view
}

// Close keeps a stopping server's last words, to print them once the screen has gone.
func (r sshSession) Close() {
	why := r.Overview().Err
	if why == nil && r.conn.server.stopped.Err() != nil {
		ctx, cancel := context.WithTimeout(context.Background(), farewellWait)
		defer cancel()
		why = r.Await(ctx, func(player.View) bool { return false }, nil)
	}
	if refusal, ok := errors.AsType[lobby.Refusal](why); ok && refusal.Code == lobby.ShuttingDown {
		r.conn.farewell.Store(&refusal)
	}
	r.Client.Close()
}

// Invite leads to the game's own port, since the pipe has neither an address nor a key.
func (r sshSession) Invite() invite.Invite {
	i := r.conn.server.options.Invite(r.conn.conn.LocalAddr().(*net.TCPAddr).AddrPort().Addr().Unmap())
	i.ServerSecret = r.Client.Invite().ServerSecret
	return i
}

// InvitedTo takes an invited guest to quick play, which in a game that a player hosts is their room.
func (r sshSession) InvitedTo() *player.Join {
	if !r.invited {
		return nil
	}
	return new(player.Join)
}
