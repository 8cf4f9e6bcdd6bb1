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

// A chosenBot is the one that a request names. Its Bot is nil if there is none.
type chosenBot struct {
	bots.Bot
	// confirmed is set for a Battlesnake, whose API has no way to say that a board is a guess.
	confirmed bool
	// stop must be called when play is over.
	stop func()
}

func (r Request) newBot(onProblem func(error)) (chosenBot, error) {
	chosen := chosenBot{stop: func() {}}
	switch {
	case strings.Contains(r.Bot, "://"):
		bot, err := battlesnake.New(r.Bot, battlesnake.Options{Timeout: r.BotTimeout, OnProblem: onProblem})
		if err != nil {
			return chosen, err
		}
		chosen = chosenBot{bot, true, bot.Close}
		if r.BotTimeout == 0 {
			chosen.Bot = pacedBattlesnake{bot}
		}
	case r.Bot != "":
		var level bots.Level
		if err := level.UnmarshalText([]byte(r.Bot)); err != nil {
			return chosen, cli.Usage(fmt.Errorf("there is no bot %q: choose easy, normal, hard, or the http:// URL of a Battlesnake", r.Bot))
		}
		chosen.Bot = bots.New(level, bots.Options{Seed: rand.Uint64()})
	}
	return chosen, nil
}

// A pacedBattlesnake's time to think follows the room's tick.
type pacedBattlesnake struct{ *battlesnake.Bot }

// SetPeriod implements client.PacedBot. It leaves a fifth of a tick for the move to be pressed in.
func (b pacedBattlesnake) SetPeriod(period time.Duration) { b.SetTimeout(period * 4 / 5) }
