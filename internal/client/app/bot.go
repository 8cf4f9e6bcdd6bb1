package app

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/client/battlesnake"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// useBot has a bot steer, unless the request names none. Call stop when play is over.
func (c *connector) useBot(r Request, onProblem func(error)) (stop func(), err error) {
	if strings.Contains(r.Bot, "://") {
		bot, err := battlesnake.New(r.Bot, battlesnake.Options{Timeout: r.BotTimeout, OnProblem: onProblem})
		if err != nil {
			return nil, err
		}
		c.Bot = bot
		if r.BotTimeout == 0 {
			c.Bot = pacedBattlesnake{bot}
		}
		return bot.Close, nil
	}
	if r.Bot != "" {
		var level bots.Level
		if err := level.UnmarshalText([]byte(r.Bot)); err != nil {
			return nil, cli.Usage(fmt.Errorf("there is no bot %q: choose easy, normal, hard, or the http:// URL of a Battlesnake", r.Bot))
		}
		c.Bot = bots.New(level, bots.Options{Seed: rand.Uint64()})
	}
	return func() {}, nil
}

// A pacedBattlesnake's time to think follows the room's tick.
type pacedBattlesnake struct{ *battlesnake.Bot }

// SetPeriod implements client.PacedBot. It leaves a fifth of a tick for the move to be pressed in.
func (b pacedBattlesnake) SetPeriod(period time.Duration) { b.SetTimeout(period * 4 / 5) }
