package series

import (
	"fmt"
	"strings"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

// A habit overrules a built-in bot on when to boost. The empty one leaves that to the bot.
type habit string

const (
	never habit = "never"
	// always boosts whenever the snake can pay, and neither cell is fatal.
	always habit = "always"
)

// cutHabit splits a name such as normal:never.
func cutHabit(bot string) (level string, h habit, err error) {
	level, after, found := strings.Cut(bot, ":")
	h = habit(strings.ToLower(strings.TrimSpace(after)))
	if found && h != never && h != always {
		return "", "", fmt.Errorf("%q is no bot: after a level and a colon, say when it boosts (never or always)", bot)
	}
	return level, h, nil
}

func (h habit) impose(bot bots.Bot) bots.Bot {
	if h == "" {
		return bot
	}
	return habitualBot{bot, h}
}

type habitualBot struct {
	bots.Bot
	habit habit
}

func (b habitualBot) Move(s *game.State, seat game.Seat) game.Dir {
	// The bot must not choose a direction that is good only with a boost.
	plain := *s
	plain.Rules.Boost = false
	move := b.Bot.Move(&plain, seat)
	if !s.Rules.Boost || !s.Moving(seat) {
		return move
	}
	move = hazard.Played(s, seat, move).Plain()
	if _, survivable := hazard.SecondCell(s, seat, move); survivable && b.habit == always {
		return move.Boosted()
	}
	return move
}
