package host

import (
	"cmp"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// DefaultName is the name of a server that has been given none.
const DefaultName = "Snakewire"

// Options are a server's choices. The zero value is a server with no open rooms.
type Options struct {
	Name string
	// Greeting is the message of the day.
	Greeting string
	// Password, if set, is asked of everyone who connects.
	Password string
	// Allowed, unless it is empty, has the only players who get in besides the Moderators.
	Allowed, Moderators map[ledger.PlayerID]bool
	NoChat              bool
	// Remember is how long visits and reports are kept.
	Remember time.Duration
	// History asks for [Effects.History], and Replays for the frames in it.
	History, Replays bool
	// PlayerHosted is set for a game inside a client. Callers from outside need its invite, and
	// quick play leads to the host's room.
	PlayerHosted bool
	// LAN gives every tick a minimum wait.
	LAN  bool
	Maps []*game.Map
	// Defaults are suggested for new rooms.
	Defaults  lobby.Settings
	OpenRooms []OpenRoom
	Limits    access.Limits
	// Rules is [feature.Rules] unless a test sets it.
	Rules   feature.Table
	Without sender.Without
}

// An OpenRoom is always in the list, runs itself, and gets a copy whenever it is full.
type OpenRoom struct {
	Name     string
	Password string
	Settings lobby.Settings
	// Rotation is played after Settings, a match each, in a loop.
	Rotation []lobby.Settings
}

// StandardRooms returns the open rooms of a server that is configured with no others:
// "arena", and "carousel", which goes through the other modes on built-in maps.
func StandardRooms(defaults lobby.Settings) []OpenRoom {
	entry := func(mode game.Mode, board string) lobby.Settings {
		s := defaults.WithMode(mode)
		s.Map, s.Seats, s.Fill = board, lobby.DefaultSeats, min(defaults.Fill, lobby.DefaultSeats)
		return s
	}
	arena := defaults.WithMode(game.Arena)
	arena.Seats = max(arena.Seats, arena.Fill)
	open := game.DefaultMap().Name()
	return []OpenRoom{
		{Name: "arena", Settings: arena},
		{Name: "carousel", Settings: entry(game.Classic, "pillars"), Rotation: []lobby.Settings{
			entry(game.Trails, open), entry(game.Royale, "cross"), entry(game.Classic, "portals"), entry(game.Royale, open),
		}},
	}
}

func (o Options) withDefaults() Options {
	if len(o.Maps) == 0 {
		o.Maps = []*game.Map{game.DefaultMap()}
	}
	if o.Rules == nil {
		o.Rules = feature.Rules
	}
	o.Name = cmp.Or(o.Name, DefaultName)
	o.Defaults = cmp.Or(o.Defaults, lobby.DefaultSettings(game.Classic))
	return o
}

func (o Options) check() error {
	if len(o.Maps) > netproto.MaxMaps {
		return fmt.Errorf("there are %d maps; the most is %d", len(o.Maps), netproto.MaxMaps)
	}
	if err := o.Defaults.Check(); err != nil {
		return err
	}
	for _, open := range o.OpenRooms {
		if _, err := o.newLobby(open, open.Name); err != nil {
			return fmt.Errorf("room %q: %w", open.Name, err)
		}
	}
	return nil
}

func (o Options) newLobby(open OpenRoom, name string) (*lobby.Room, error) {
	return lobby.NewRoom(lobby.Options{Name: name, Password: open.Password, Settings: open.Settings, Rotation: open.Rotation, Maps: o.Maps, Open: true})
}
