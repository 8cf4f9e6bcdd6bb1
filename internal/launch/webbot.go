package launch

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/battlesnake"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/tick"
)

// A webBot is a Battlesnake whose time to think suits the room that it plays in.
type webBot struct {
	url string
	// fixed is the owner's own timeout, or 0.
	fixed   time.Duration
	session atomic.Pointer[client.Client]
	bot     atomic.Pointer[battlesnake.Bot]

	mu      sync.Mutex // the last session's Move may not have returned
	options battlesnake.Options
}

func newWebBot(url string, fixed time.Duration, onProblem func(error)) (*webBot, error) {
	w := &webBot{url: url, fixed: fixed}
	w.options = battlesnake.Options{Timeout: w.timeout(tick.DefaultPeriod), OnProblem: onProblem}
	bot, err := battlesnake.New(url, w.options)
	w.bot.Store(bot)
	return w, err
}

// timeout leaves a fifth of a tick for the move to be pressed in.
func (w *webBot) timeout(period time.Duration) time.Duration { return cmp.Or(w.fixed, period*4/5) }

// Move implements bots.Bot.
func (w *webBot) Move(s *game.State, seat game.Seat) game.Dir {
	w.mu.Lock()
	defer w.mu.Unlock()
	if session := w.session.Load(); session != nil {
		if room := session.Overview().Room; room != nil {
			w.suit(room.Settings.Period)
		}
	}
	return w.bot.Load().Move(s, seat)
}

// suit greets the bot anew if the tick has changed, which it does only between matches.
func (w *webBot) suit(period time.Duration) {
	if w.options.Timeout == w.timeout(period) {
		return
	}
	w.options.Timeout = w.timeout(period)
	if bot, err := battlesnake.New(w.url, w.options); err != nil {
		w.options.OnProblem(err)
	} else {
		w.bot.Swap(bot).Close()
	}
}

// Close ends the bot's game.
func (w *webBot) Close() { w.bot.Load().Close() }
