package app

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
)

// ErrNoSuchBot is wrapped by the error for a bot that is neither a level nor a URL.
var ErrNoSuchBot = errors.New("choose easy, normal, hard, or the http:// URL of a Battlesnake")

// seatBot has a bot steer, unless name is empty. Call stop when play is over.
func (m *machine) seatBot(name string, timeout time.Duration, onProblem func(error)) (stop func(), err error) {
	var level bots.Level
	switch {
	case name == "":
	case strings.Contains(name, "://"):
		bot, err := newWebBot(name, timeout, onProblem)
		if err != nil {
			return nil, err
		}
		m.Bot = bot
		return bot.Close, nil
	case level.UnmarshalText([]byte(name)) != nil:
		return nil, fmt.Errorf("there is no bot %q: %w", name, ErrNoSuchBot)
	default:
		m.Bot = bots.New(level, bots.Options{Seed: rand.Uint64()})
	}
	return func() {}, nil
}
