package shell

import (
	"cmp"
	"context"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
)

// A Session is a connection to a server. Only Close may block.
type Session interface {
	Changed() <-chan struct{}
	View() player.View
	Send(player.Command)
	// Press, Boost and Emote take which player at this keyboard it is, from 0.
	Press(n int, dir game.Dir)
	Boost(n int)
	Emote(n int, emote uint8)
	// Resumed reports whether a ticket has put the player back in a room.
	Resumed() bool
	// Invite returns one to the server, with no room in it.
	Invite() invite.Invite
	Close()
}

// A Call holds the parameters of a connection: who is connecting, and to where.
type Call struct {
	// Address may be an invite, and then must not be shown or stored.
	Address string
	Name    string
	// Colour is [game.Colours] for any.
	Colour uint8
	// Password is the server's.
	Password string
	// Accept is a changed key that the player has chosen to trust.
	Accept *trust.Fingerprint
	// Recorder is for the session to feed, so that a death can be replayed.
	Recorder player.Recorder
	// Hosting is for [Options.Host].
	Hosting HostOptions
}

// Callee names what is being called, in words that are safe to show.
func (c Call) Callee() string {
	if invite.Resembles(c.Address) {
		return "the invite's game"
	}
	return cmp.Or(c.Address, "the server")
}

// A Dialer opens a session, and returns once the server has accepted it. Its errors are shown as they are.
type Dialer func(context.Context, Call) (Session, error)

// Start says where to begin. The zero value is the title screen.
type Start struct {
	Address string
	// Room is entered at once, and made in Mode if there is none.
	Room string
	// Mode also sets that of a Solo game. With nil, a new room is classic.
	Mode                     *game.Mode
	Password, ServerPassword string
	Watch, Solo, LAN         bool
	// BigScreen shows rooms as for a projector. It goes with Watch.
	BigScreen bool
	// Boost turns that rule on, wherever Mode counts.
	Boost bool
	// WaitFor is that setting of a room that is made.
	WaitFor int
	// Cup is the number of matches of a room that is made, or of a Solo game.
	Cup int
	// Host, if set, hosts a game at once.
	Host *HostOptions
	// Stage, if set, is played alone.
	Stage *stage.Stage
	// Replay is played, and then the program ends.
	Replay *replay.Replay
}

// InMode returns settings with the mode, the boost, the cup and the wait that were asked for, if any.
func (s Start) InMode(settings lobby.Settings) lobby.Settings {
	settings.Rules.Boost = settings.Rules.Boost || s.Boost
	if s.Cup > 0 {
		settings = settings.WithCup(s.Cup)
	}
	if s.WaitFor > 0 {
		settings.WaitFor, settings.Seats = s.WaitFor, max(settings.Seats, s.WaitFor)
	}
	if s.Mode == nil {
		return settings
	}
	return settings.WithMode(*s.Mode)
}

// NewRoom returns the settings of a room that is made on a server.
func (s Start) NewRoom(server player.Server) lobby.Settings {
	settings := server.Defaults.WithMode(game.Classic)
	settings.FitMap = server.Cups
	return s.InMode(settings)
}

// Options say what a screen may do. The menus leave out a feature whose function is nil.
type Options struct {
	Start    Start
	Settings prefs.Settings
	History  prefs.History
	Record   record.Record
	// Name is the player's while the settings have none.
	Name string
	// PlayerID returns what servers know the player by, or nothing for a guest.
	PlayerID func() string
	// Problems are shown first, such as a broken settings file.
	Problems []error
	// News carries warnings from outside the screen. They are shown one at a time.
	News <-chan string
	// Bot is set when one steers, and then no best or result is kept. The dialers give it to their sessions.
	Bot          bots.Bot
	LowBandwidth bool

	// Connect reaches the server at the call's address.
	Connect Dialer
	// Offline starts a private server.
	Offline Dialer
	// Host starts a server that others can join. Its session is a [Hosting].
	Host Dialer
	// Browse is [lan.Browse].
	Browse func(context.Context, func([]lan.Game)) error
	// Replays lists recent matches, and OpenReplay reads one of them. They go together.
	Replays    func() ([]replay.Entry, error)
	OpenReplay func(path string) (*replay.Replay, error)
	// Recorder stays the caller's to close. With nil, only the last death is kept, in memory.
	Recorder *replay.Recorder
	// ThemeDir holds the player's own themes. If it is empty, no file is read.
	ThemeDir string
	// These three are called one at a time, off the screen's goroutine.
	SaveSettings func(change func(*prefs.Settings)) error
	SaveHistory  func(change func(*prefs.History)) error
	SaveRecord   func(change func(*record.Record)) error
	// Suspend is what Ctrl-Z does. It returns when the program is back.
	Suspend func()
	// OneServer is set when Connect always reaches the same server, whatever the address.
	OneServer bool
}
