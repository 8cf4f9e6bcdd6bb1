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
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// settleFor hides the screens that flash past on the way in, each of which would be sent whole.
	settleFor = 100 * time.Millisecond
	// resizeEvery bounds the full redraws that a window being dragged costs.
	resizeEvery = 200 * time.Millisecond
)

// play returns once the visitor has their terminal back.
func (v *visit) play(session ssh.Session, pty ssh.Pty, caller host.Caller, asked command) error {
	screen, err := newScreen(pty, v.wishes, func(picture []byte) {
		v.promptly(func() { _, _ = session.Write(picture) }) // a failure also ends the visit
	})
	if err != nil {
		return err
	}
	defer screen.Fini()
	defer v.end(nil) // which sets the time that Fini has
	limit := v.server.options.Limits.Idle
	idle := time.AfterFunc(limit, func() { v.end(fmt.Errorf("no key was pressed for %v", limit)) })
	defer idle.Stop()
	typed := func() {
		if idle.Stop() {
			idle.Reset(limit)
		}
	}
	keys := newKeyboard()
	v.spawn(func() { keys.post(v.over, screen) })
	v.spawn(func() {
		if err := keys.read(v.over, session, typed); err != nil {
			v.end(err)
		}
	})
	v.spawn(func() { v.followWindow(screen) })

	settings := prefs.Settings{Name: text.Name(session.User()), Theme: asked.theme}
	if err := ui.Run(v.over, screen, ui.Bound(v.dialer(caller), settings, ui.Start{Room: asked.room, Watch: asked.watch})); err != nil {
		v.crash(err)
	}
	return nil
}

func (v *visit) followWindow(screen *screen) {
	time.Sleep(settleFor)
	screen.unveil()
	for {
		select {
		case <-v.over.Done():
			return
		case window := <-v.wishes.resized:
			screen.resize(window)
			time.Sleep(resizeEvery)
		}
	}
}

// dialer reaches the game's server through a pipe, so that its password, bans and limits
// meet this visitor as they do any other.
func (v *visit) dialer(caller host.Caller) ui.Dialer {
	pipe := func(context.Context) (net.Conn, error) {
		ours, theirs := net.Pipe()
		v.server.options.Attach(theirs, caller)
		return ours, nil
	}
	return func(ctx context.Context, call ui.Call) (ui.Session, error) {
		c, err := client.Connect(ctx, client.Options{
			Address: "the server", Name: call.Name, Colour: call.Colour, Password: call.Password,
			Recorder: call.Recorder, Dial: pipe, OnPanic: v.crash,
		})
		if err == nil {
			return relayed{c, v}, nil
		}
		// Someone who is turned away, as by a ban, has no more use for a screen.
		if refusal := (lobby.Refusal{}); errors.As(err, &refusal) && refusal.Code != lobby.WrongServerPassword {
			v.end(err)
		}
		return nil, err
	}
}

// A relayed session shows the link that the visitor feels, in place of the pipe's.
type relayed struct {
	*client.Client
	visit *visit
}

func (r relayed) View() player.View {
	view := r.Client.View()
	view.Link.Transport, view.Link.RTT = "ssh", time.Duration(r.visit.rtt.Load())
	return view
}
