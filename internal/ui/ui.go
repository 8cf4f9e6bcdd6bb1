// Package ui is the entry to the client's screens. They draw a player.View and send
// player.Command values, and know no wire message. All that they can do beyond the terminal
// comes in through [Options], and they keep no global state, so one process can serve many.
//
// Package shell runs the screen, and the pages are in home, session, settings, help and viewer.
package ui

import (
	"context"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/help"
	"github.com/snakewire/snakewire/internal/ui/home"
	"github.com/snakewire/snakewire/internal/ui/shell"
)

// What a caller of [Run] provides is defined in shell, where the pages can use it.
type (
	Options     = shell.Options
	Start       = shell.Start
	Dialer      = shell.Dialer
	Call        = shell.Call
	Session     = shell.Session
	Hosting     = shell.Hosting
	HostOptions = shell.HostOptions
	Access      = shell.Access
)

// Run shows the client on a screen that has been initialised. See [shell.Run].
func Run(ctx context.Context, screen tcell.Screen, o Options) error {
	return shell.Run(ctx, screen, o, shell.Screens{First: home.Show, Help: help.Show})
}

// Bound returns the options for a screen that is bound to one server, such as one served over
// SSH. It opens on that server's room list. It can neither dial out, host, nor touch a file,
// and its settings last until the player leaves. Of start, only the room, its mode, the
// passwords and Watch count.
func Bound(connect Dialer, settings prefs.Settings, start Start) Options {
	start.Address, start.Solo, start.LAN, start.Replay = "", false, false, nil
	return Options{Start: start, Settings: settings, Connect: connect, LowBandwidth: true, OneServer: true}
}
