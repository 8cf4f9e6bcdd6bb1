package series

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/format/text"
)

// looksLikeAddress also matches a host and port whose http:// was forgotten, so that the error is about that.
var looksLikeAddress = regexp.MustCompile(`://|:\d`)

// An Entrant is a bot in a series. It plays several games at once.
type Entrant struct {
	// Name is what the results call it.
	Name string
	// snakeName is what other bots and replays call it. It is never a whole URL, which may hold a secret.
	snakeName string
	newBot    func(seed uint64) bots.Bot
	remote    *remote // in place of newBot, for a Battlesnake
}

// A player is an entrant's part in one game.
type player interface {
	bots.Bot
	// forfeits reports whether the bot has stopped answering.
	forfeits() bool
	leave()
}

type localPlayer struct{ bots.Bot }

func (localPlayer) forfeits() bool { return false }
func (localPlayer) leave()         {}

// Local enters a Go bot. Each game gets its own from newBot, which is called concurrently.
func Local(name string, newBot func(seed uint64) bots.Bot) Entrant {
	return Entrant{Name: name, snakeName: text.Name(name), newBot: newBot}
}

// EntrantOptions are what a bot's name does not say.
type EntrantOptions struct {
	// Budget is for hard, and Timeout for each move of a Battlesnake.
	Budget  int
	Timeout time.Duration
	// Warn is given a line about a Battlesnake that is slow or broken. It is called concurrently.
	Warn func(string)
}

// ParseEntrant reads a built-in bot's level or a Battlesnake's URL, with NAME= before it or not.
// A level may end in :never or :always, for when the bot boosts.
func ParseEntrant(arg string, o EntrantOptions) (Entrant, error) {
	name, bot, named := strings.Cut(arg, "=")
	if !named || strings.Contains(name, "://") {
		name, bot = "", arg
	}
	name, bot = text.Name(name), strings.TrimSpace(bot)
	if !looksLikeAddress.MatchString(bot) {
		levelName, habit, err := cutHabit(bot)
		if err != nil {
			return Entrant{}, err
		}
		var level bots.Level
		if err := level.UnmarshalText([]byte(levelName)); err != nil {
			return Entrant{}, fmt.Errorf("%w, or give a URL like http://localhost:8000", err)
		}
		return Local(cmp.Or(name, bot), func(seed uint64) bots.Bot {
			return habit.impose(bots.New(level, bots.Options{Seed: seed, Budget: o.Budget}))
		}), nil
	}
	address, err := url.Parse(bot)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return Entrant{}, fmt.Errorf("%q is not a bot's address: write one like http://localhost:8000", bot)
	}
	e := Entrant{Name: cmp.Or(name, bot), snakeName: cmp.Or(name, text.Name(address.Host))}
	e.remote = &remote{name: e.Name, url: bot, options: o}
	return e, nil
}

// Remote reports whether the entrant is a Battlesnake.
func (e Entrant) Remote() bool { return e.remote != nil }

// Check asks a Battlesnake whether it is there.
func (e Entrant) Check() error {
	if e.remote == nil {
		return nil
	}
	c, err := e.remote.take()
	if err == nil {
		e.remote.put(c)
	}
	return err
}

// Close drops a Battlesnake's connections, once its games are over.
func (e Entrant) Close() {
	if e.remote != nil {
		e.remote.close()
	}
}

func (e Entrant) join(ctx context.Context, seed uint64) player {
	if e.remote != nil {
		return e.remote.join(ctx)
	}
	return localPlayer{e.newBot(seed)}
}
