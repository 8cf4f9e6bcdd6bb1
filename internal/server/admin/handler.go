package admin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/history"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// A Verb is what a request asks for.
type Verb string

// The verbs.
const (
	Rooms   Verb = "rooms"
	Players Verb = "players"
	Bans    Verb = "bans"
	Scores  Verb = "scores"
	Recent  Verb = "recent"
	Reports Verb = "reports"
	Matches Verb = "matches"
	Seasons Verb = "seasons"
	// SeasonScores is apart from Scores, since a server that knows no seasons would give the present one.
	SeasonScores Verb = "season-scores"
	EndSeason    Verb = "end-season"
	Forget       Verb = "forget"
	Kick         Verb = "kick"
	Ban          Verb = "ban"
	Unban        Verb = "unban"
	Mute         Verb = "mute"
	Unmute       Verb = "unmute"
	Close        Verb = "close"
	Announce     Verb = "announce"
	Reload       Verb = "reload"
	Drain        Verb = "drain"
	Suspend      Verb = "suspend"
	Backup       Verb = "backup"
)

// A Request is one command.
type Request struct {
	Verb Verb `json:"verb"`
	// Target is a player, an address, a room, a season or a file.
	Target string `json:"target,omitempty"`
	// Text is a reason, or an announcement.
	Text string `json:"text,omitempty"`
	// For is how long a ban or a mute lasts. With 0 it has no end.
	For time.Duration `json:"for,omitempty"`
	// Address applies a ban or a mute to the player's address as well as to their key.
	Address bool `json:"address,omitempty"`
	// Last is how many matches to list.
	Last int `json:"last,omitempty"`
}

// A Reply has an error, a line that says what was done, or one of the lists.
type Reply struct {
	Error   string            `json:"error,omitempty"`
	Done    string            `json:"done,omitempty"`
	Rooms   []Room            `json:"rooms,omitempty"`
	Players []Player          `json:"players,omitempty"`
	Bans    []ledger.Ban      `json:"bans,omitempty"`
	Scores  []store.Row       `json:"scores,omitempty"`
	Seasons []store.SeasonRow `json:"seasons,omitempty"`
	Matches []history.Row     `json:"matches,omitempty"`
	recent.Records
	// Warning says what a list lacks, or a reload ignored.
	Warning string `json:"warning,omitempty"`
}

// Reloaded is what a reload left undone.
type Reloaded struct {
	// Waiting has the keys of the changed settings that need a restart.
	Waiting []string
	// Warnings are about what was ignored, such as a map with a mistake.
	Warnings []string
}

// A Handler carries out requests on a server.
type Handler struct {
	Server *server.Server
	Log    *slog.Logger
	// History is nil if the server has no data folder.
	History *history.History
	// Fleet, if set, asks the other servers, and returns those that did not answer too.
	Fleet func(recent.Query) (records recent.Records, silent []string)
	// Reload reads the settings again.
	Reload func() (Reloaded, error)
	// Drain begins to stop the server, and does not wait.
	Drain func()
	// Suspend begins to stop it too, and says what became of the rooms.
	Suspend func() (done string, err error)
	// Released ends once the server has stopped, and another can take its place.
	Released context.Context
}

var errNoStore = errors.New("this server keeps no scores; its log says why")

func (a Handler) handle(r Request) (reply Reply) {
	switch r.Verb {
	case Rooms:
		reply.Rooms = describeRooms(a.Server.Rooms())
	case Players:
		reply.Players = describePlayers(a.sessions())
	case Bans:
		reply.Bans = a.bans()
	case Recent, Reports:
		reply.Records, reply.Warning = a.recent(recent.Query{Reports: r.Verb == Reports})
	case Matches:
		if a.History == nil {
			return Reply{Error: "this server keeps no history; its log says why"}
		}
		var skipped error
		if reply.Matches, skipped = a.History.Latest(r.Last); skipped != nil {
			reply.Warning = skipped.Error()
		}
	case Scores, Seasons, SeasonScores:
		return a.readStore(r)
	case Reload:
		return a.reload()
	default:
		done, err := a.act(r)
		if err != nil {
			return Reply{Error: err.Error()}
		}
		a.Log.Info("admin", "detail", done)
		reply.Done = done
	}
	return reply
}

func (a Handler) readStore(r Request) (reply Reply) {
	var err error
	switch s := a.Server.Store(); {
	case s == nil:
		err = errNoStore
	case r.Verb == Seasons:
		reply.Seasons, err = s.Seasons()
	case r.Verb == SeasonScores:
		reply.Scores, err = s.SeasonRows(text.Name(r.Target))
	default:
		reply.Scores = s.Top(math.MaxInt, "")
	}
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return reply
}

func (a Handler) reload() Reply {
	left, err := a.Reload()
	if err != nil {
		return Reply{Error: err.Error()}
	}
	done := "reloaded the settings and the maps"
	if len(left.Waiting) > 0 {
		done += "; these changes wait for a restart: " + strings.Join(left.Waiting, ", ")
	}
	a.Log.Info("admin", "detail", done)
	return Reply{Done: done, Warning: strings.Join(left.Warnings, "\n")}
}

func (a Handler) endSeason(name string) (string, error) {
	if a.Server.Store() == nil {
		return "", errNoStore
	}
	if name = strings.TrimSpace(name); text.Name(name) != name {
		return "", fmt.Errorf("a season's name must be plain text of at most %d columns, such as %q", text.NameWidth, text.Name(name))
	}
	season, err := a.Server.Store().EndSeason(time.Now(), name)
	return fmt.Sprintf("a new season has begun; 'admin scores --season %q' prints the last one", season.Name), err
}

func (a Handler) act(r Request) (done string, err error) {
	if len(r.Text) > text.LineBytes {
		return "", fmt.Errorf("the text has %d bytes; the most is %d", len(r.Text), text.LineBytes)
	}
	r.Text = text.Line(r.Text)
	if slices.Contains([]Verb{Kick, Ban, Mute, Unban, Unmute, Forget}, r.Verb) {
		if r.Target = strings.TrimSpace(r.Target); r.Target == "" {
			return "", errors.New("give a name, session, id or address")
		}
	}
	switch r.Verb {
	case Forget:
		return a.forget(r.Target)
	case EndSeason:
		return a.endSeason(r.Target)
	case Kick:
		return a.kick(r)
	case Ban, Mute:
		return a.ban(r)
	case Unban, Unmute:
		return a.unban(r)
	case Close:
		found := false
		a.Server.WithHost(func(now time.Time, h *host.Host) { found = h.CloseRoom(now, r.Target, r.Text) })
		if !found {
			return "", fmt.Errorf("there is no room called %q; 'admin rooms' lists them", r.Target)
		}
		return "closed " + text.Name(r.Target), nil
	case Announce:
		if r.Text == "" {
			return "", errors.New("there is nothing to announce")
		}
		a.Server.WithHost(func(now time.Time, h *host.Host) { h.Announce(now, r.Text) })
		return "announced: " + r.Text, nil
	case Drain:
		a.Drain()
		return "draining: the server stops when its rounds have finished, or in a fleet moved", nil
	case Suspend:
		return a.Suspend()
	case Backup:
		return "copied the scores and bans to " + r.Target, a.backUp(r.Target)
	}
	return "", fmt.Errorf("the running server does not know %q; restart it to use this release", r.Verb)
}

func (a Handler) sessions() (sessions []host.SessionInfo) {
	a.Server.WithHost(func(_ time.Time, h *host.Host) { sessions = h.Sessions() })
	return sessions
}

func (a Handler) bans() (bans []ledger.Ban) {
	a.Server.WithHost(func(now time.Time, h *host.Host) { bans = h.Bans(now) })
	return bans
}

// backUp never replaces a file, which could be the store itself or the last good copy.
func (a Handler) backUp(path string) error {
	if a.Server.Store() == nil {
		return errNoStore
	}
	file, err := userfile.CreatePrivate(path)
	if err != nil {
		return fmt.Errorf("cannot make the backup: %w; name a new file where the server can write", err)
	}
	if err = errors.Join(a.Server.Store().Backup(file), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path)
		return fmt.Errorf("cannot make the backup: %w", err)
	}
	return nil
}
