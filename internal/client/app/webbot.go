package app

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/battlesnake"
	"github.com/snakewire/snakewire/tick"
)

// A webBot is a Battlesnake whose time to think suits the room that it plays in.
type webBot struct {
	*battlesnake.Bot
	// fixed is the owner's own timeout, or 0.
	fixed   time.Duration
	session atomic.Pointer[client.Client]
}

func newWebBot(url string, fixed time.Duration, onProblem func(error)) (w *webBot, err error) {
	w = &webBot{fixed: fixed}
	w.Bot, err = battlesnake.New(url, battlesnake.Options{Timeout: w.timeout(tick.DefaultPeriod), OnProblem: onProblem})
	return w, err
}

// timeout leaves a fifth of a tick for the move to be pressed in.
func (w *webBot) timeout(period time.Duration) time.Duration { return cmp.Or(w.fixed, period*4/5) }

// Move implements bots.Bot.
func (w *webBot) Move(s *game.State, seat game.Seat) game.Dir {
	if session := w.session.Load(); session != nil {
		if room := session.Overview().Room; room != nil {
			w.SetTimeout(w.timeout(room.Settings.Period))
		}
	}
	return w.Bot.Move(s, seat)
}
