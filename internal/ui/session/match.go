package session

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/help"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/viewer"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/tick"
)

// match is what the screen adds to a match in play: the keys, and what the player chose to see.
type match struct {
	*Page
	renderer board.Renderer
	camera   viewer.Camera
	// These say whether the network figures and the standings are shown.
	network, standings bool
	// diedAt is the tick of the last death at this keyboard, or 0.
	diedAt game.Tick
	// These are the match's own pages, once they have been opened.
	menu, deathViewer shell.Page
	// escapedAt is when a first Esc asked for a second.
	escapedAt time.Time
	// paused is set while one of these pages has paused the match.
	paused bool
}

// steering reports whether a snake that is steered from here is alive.
func (m *match) steering() bool {
	return m.view.Match != nil && slices.ContainsFunc(m.view.Room.Seats, func(seat game.Seat) bool {
		snake := m.view.Match.State.Snake(seat)
		return snake != nil && snake.Alive
	})
}

// returnLead is how long before a snake moves its player is brought back to it.
const returnLead = time.Second

// needsKeys reports whether a snake that is steered from here is moving, or just about to.
func (m *match) needsKeys() bool {
	now := m.view.Match
	return now != nil && slices.ContainsFunc(m.view.Room.Seats, func(seat game.Seat) bool {
		snake := now.State.Snake(seat)
		return snake != nil && snake.Alive && snake.Start <= now.Tick+game.Tick(returnLead/max(now.Period, tick.MinPeriod))
	})
}

// update reacts to a new view.
func (m *match) update() {
	if m.view.Match == nil || m.view.Room == nil {
		return
	}
	for _, seat := range m.view.Room.Seats {
		snake := m.view.Match.State.Snake(seat)
		if snake != nil && snake.Death.Tick > m.diedAt {
			m.diedAt = snake.Death.Tick
			m.app.Ring()
		}
		if snake != nil && m.offline != nil {
			m.offline.record(snake.Score, snake.Longest)
		}
	}
	if m.needsKeys() && !m.paused {
		m.app.Dismiss(m.deathViewer)
		// A prompt with words in it stays, or the rest of the line would steer.
		m.chat.typing = m.chat.typing && m.chat.draft.GetText() != ""
	}
}

func (m *match) draw(screen tcell.Screen) {
	o := board.Options{
		Network: m.network, Standings: m.standings, Follow: m.camera.Seat, Following: m.camera.Following,
		Hint: m.hint(), Muted: m.chat.hidden(), Offline: m.offline != nil, Typing: m.chat.typing,
	}
	if o.Typing {
		o.Draft = m.chat.draft.GetText()
	}
	m.app.RenderBoard(screen, &m.renderer, m.view, o)
}

func (m *match) hint() string {
	a, players := m.app, len(m.view.Room.Seats)
	var hints []string
	add := func(shown bool, action keys.Action, does string) {
		if shown {
			hints = append(hints, a.Settings.Keys.Hint(action)+" "+does)
		}
	}
	steering := m.steering()
	if steering && players == 1 && !a.Autopilot {
		hints = append(hints, help.SteeringKeys(a, 0, 0)+" steer")
	}
	add(!steering && m.diedAt > 0, keys.Death, "replay")
	add(!steering && m.offline == nil, keys.Chat, "chat")
	add(!steering, keys.Scores, "scores")
	add(!steering, keys.Follow, "follow")
	hints = append(hints, widget.If(m.canPause(), "Esc pause", "Esc menu"))
	add(true, keys.Help, "keys")
	return strings.Join(hints, "  ")
}

func (m *match) scope() keys.Scope {
	return widget.If(len(m.view.Room.Seats) > 1, keys.Shared, keys.Alone)
}

func (m *match) steer(entry keys.Entry) {
	if entry.Player < len(m.view.Room.Seats) {
		m.conn.Press(entry.Player, entry.Dir)
	}
}

func (m *match) key(ev *tcell.EventKey) {
	a := m.app
	// The arrows steer even while a line is being typed: a snake may return in mid-word.
	isText := m.chat.typing && (ev.Key() == tcell.KeyRune || ev.Key() >= tcell.KeyCtrlA && ev.Key() <= tcell.KeyCtrlZ)
	switch entry := a.Binding(m.scope(), ev); {
	case !isText && entry.Dir != game.Straight:
		m.steer(entry)
	case m.chat.typing:
		m.chat.key(ev)
	case ev.Key() == tcell.KeyEscape:
		m.escape(ev.When())
	case entry.Emote > 0 && len(m.view.Room.Seats) > 0:
		m.conn.Emote(0, entry.Emote-1)
	case entry.Action == keys.Pause && m.canPause():
		m.showMenu()
	case entry.Action == keys.Pause:
		a.Notify("Only a match of your own can be paused.")
	case entry.Action == keys.Chat && m.offline == nil && m.needsKeys():
		a.Notify("Chat is for when you are out. Emotes are on " + help.EmoteKeys(a) + ".")
	case entry.Action == keys.Chat && m.offline == nil:
		m.chat.startTyping()
	case entry.Action == keys.Mute:
		m.chat.toggleMuteAll()
	case entry.Action == keys.Death:
		m.replayDeath()
	case entry.Action == keys.Network:
		m.network = !m.network
	case entry.Action == keys.Scores:
		m.standings = !m.standings
	case entry.Action == keys.Follow && m.view.Match != nil && !m.steering():
		m.camera.Next(m.view.Match.State)
	case entry.Action == keys.Help:
		m.showHelp()
	}
}
