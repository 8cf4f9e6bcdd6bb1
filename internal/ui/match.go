package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/tick"
)

// match is what the screen adds to a match in play: the keys, and what the player chose to see.
type match struct {
	*visit
	renderer board.Renderer
	camera   camera
	network  bool
	table    bool
	// diedAt is the tick of the last death at this keyboard, or 0.
	diedAt game.Tick
	// These are the match's own pages, once they have been opened.
	menu, deathViewer page
	// escapedAt is when a first Esc asked for a second.
	escapedAt time.Time
	// held is set while a page of ours has paused the match.
	held bool
}

// A camera says whom someone who is not steering follows.
type camera struct {
	seat game.Seat
	// following is unset for the leader.
	following bool
}

// next goes through the seats, and from the last back to the leader.
func (c *camera) next(s *game.State) {
	for seat := pick(c.following, c.seat+1, 0); int(seat) < len(s.Snakes); seat++ {
		if s.Snakes[seat].Seated {
			*c = camera{seat, true}
			return
		}
	}
	*c = camera{}
}

// steering reports whether a snake that is steered from here is alive.
func (m *match) steering() bool {
	return m.view.Match != nil && slices.ContainsFunc(m.view.Room.Seats, func(seat game.Seat) bool {
		snake := m.view.Match.State.Snake(seat)
		return snake != nil && snake.Alive
	})
}

// getReady is how long before a snake moves its player is brought back to it.
const getReady = time.Second

// busy reports whether a snake that is steered from here is moving, or just about to.
func (m *match) busy() bool {
	now := m.view.Match
	return now != nil && slices.ContainsFunc(m.view.Room.Seats, func(seat game.Seat) bool {
		snake := now.State.Snake(seat)
		return snake != nil && snake.Alive && snake.Start <= now.Tick+game.Tick(getReady/max(now.Period, tick.MinPeriod))
	})
}

// observe takes in a new view.
func (m *match) observe() {
	if m.view.Match == nil || m.view.Room == nil {
		return
	}
	for _, seat := range m.view.Room.Seats {
		snake := m.view.Match.State.Snake(seat)
		if snake != nil && snake.Death.Tick > m.diedAt {
			m.diedAt = snake.Death.Tick
			m.app.ring()
		}
		if snake != nil && m.offline != nil {
			m.offline.observe(snake.Score, snake.Longest)
		}
	}
	if m.busy() && !m.held {
		m.app.dismiss(m.deathViewer)
		// A prompt with words in it stays, or the rest of the line would steer.
		m.chat.open = m.chat.open && m.chat.draft.Text() != ""
	}
}

func (a *app) boardOptions() board.Options {
	return board.Options{Theme: a.theme, ReducedMotion: a.Settings.ReducedMotion, LowBandwidth: a.LowBandwidth}
}

func (m *match) draw(screen tcell.Screen, now time.Time) (again time.Time) {
	o := m.app.boardOptions()
	o.Network, o.Standings, o.Follow, o.Following = m.network, m.table, m.camera.seat, m.camera.following
	o.Hint, o.Muted, o.Offline = m.hint(), m.chat.unheard(), m.offline != nil
	if o.Typing = m.chat.open; o.Typing {
		o.Draft = m.chat.draft.Text()
	}
	return m.app.render(&m.renderer, screen, now, m.view, o)
}

func (m *match) hint() string {
	a, players := m.app, len(m.view.Room.Seats)
	var hints []menu.Hint
	add := func(apt bool, action keys.Action, does string) {
		if apt {
			hints = append(hints, a.hint(action, does, nil))
		}
	}
	steering := m.steering()
	if steering && players == 1 && !a.Autopilot {
		hints = append(hints, menu.Hint{Key: a.steeringKeys(0, 0), Does: "steer"})
	}
	add(!steering && m.diedAt > 0, keys.Death, "replay")
	add(!steering && m.offline == nil, keys.Chat, "chat")
	add(!steering, keys.Scores, "scores")
	add(!steering, keys.Follow, "follow")
	hints = append(hints, menu.Hint{Key: "Esc", Does: pick(m.canPause(), "pause", "menu")})
	add(true, keys.Help, "keys")
	var parts []string
	for _, h := range hints {
		parts = append(parts, h.Key+" "+h.Does)
	}
	return strings.Join(parts, "  ")
}

func (m *match) scope() keys.Scope { return pick(len(m.view.Room.Seats) > 1, keys.Shared, keys.Alone) }

// steer reports whether a key was one that steers.
func (m *match) steer(ev *tcell.EventKey) bool {
	entry := m.app.action(m.scope(), ev)
	if entry.Dir != game.Straight && entry.Player < len(m.view.Room.Seats) {
		m.session.Press(entry.Player, entry.Dir)
	}
	return entry.Dir != game.Straight
}

func (m *match) key(ev *tcell.EventKey) {
	a := m.app
	// The arrows steer even while a line is being typed: a snake may return in mid-word.
	text := m.chat.open && (ev.Key() == tcell.KeyRune || ev.Key() >= tcell.KeyCtrlA && ev.Key() <= tcell.KeyCtrlZ)
	switch entry := a.action(m.scope(), ev); {
	case !text && m.steer(ev):
	case m.chat.open:
		m.chat.key(ev)
	case ev.Key() == tcell.KeyEscape:
		m.escape(ev.When())
	case entry.Emote > 0 && len(m.view.Room.Seats) > 0:
		m.session.Emote(0, entry.Emote-1)
	case entry.Action == keys.Pause && m.canPause():
		m.showMenu()
	case entry.Action == keys.Pause:
		a.tell("Only a match of your own can be paused.")
	case entry.Action == keys.Chat && m.offline == nil && m.busy():
		a.tell("Chat is for when you are out. Emotes are on " + a.emoteKeys() + ".")
	case entry.Action == keys.Chat && m.offline == nil:
		m.chat.begin()
	case entry.Action == keys.Mute:
		m.chat.toggleAll()
	case entry.Action == keys.Death:
		m.replayDeath()
	case entry.Action == keys.Network:
		m.network = !m.network
	case entry.Action == keys.Scores:
		m.table = !m.table
	case entry.Action == keys.Follow && m.view.Match != nil && !m.steering():
		m.camera.next(m.view.Match.State)
	case entry.Action == keys.Help:
		m.showHelp()
	}
}
