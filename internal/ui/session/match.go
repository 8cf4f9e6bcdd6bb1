package session

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/help"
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

// getReadyTime is how long before a snake moves that a replay or an empty chat prompt is closed.
const getReadyTime = time.Second

// needsKeys reports whether a snake that is steered from here is moving, or just about to.
func (m *match) needsKeys() bool {
	current := m.view.Match
	return current != nil && !m.stopped() && slices.ContainsFunc(m.view.Room.Seats, func(seat game.Seat) bool {
		snake := current.State.Snake(seat)
		return snake != nil && snake.Alive && snake.Start <= current.Tick+game.Tick(getReadyTime/max(current.Period, tick.MinPeriod))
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
	add := func(shown bool, action keymap.Action, does string) {
		if shown {
			hints = append(hints, a.Settings.Keys.Hint(action)+" "+does)
		}
	}
	steering := m.steering() && !m.stopped()
	if players == 0 {
		hints = append(hints, "Enter play")
	}
	if steering && a.Bot == nil && m.hasBoost() {
		hints = append(hints, help.BoostKeys(a, players)+" boost")
	}
	add(m.controls() && !m.canPause(), keymap.Pause, widget.If(m.stopped(), "resume", "pause"))
	if steering && players == 1 && a.Bot == nil {
		hints = append(hints, help.SteeringKeys(a, 0, 0)+" steer")
	}
	add(!m.steering() && m.diedAt > 0, keymap.Death, "replay")
	add(!steering && m.offline == nil, keymap.Chat, "chat")
	add(!steering, keymap.Scores, "scores")
	add(!m.steering(), keymap.Follow, "follow")
	hints = append(hints, widget.If(m.canPause(), "Esc pause", "Esc menu"))
	add(true, keymap.Help, "keys")
	return strings.Join(hints, "  ")
}

func (m *match) scope() keymap.Scope {
	return widget.If(len(m.view.Room.Seats) > 1, keymap.Shared, keymap.Alone) | widget.If(m.hasBoost(), keymap.WithBoost, 0)
}

func (m *match) hasBoost() bool { return m.view.Room.Settings.Rules.Boost }

func (m *match) steer(entry keymap.Entry) {
	switch {
	case entry.Player >= len(m.view.Room.Seats):
	case entry.Boosts:
		m.conn.Boost(entry.Player)
	default:
		m.conn.Press(entry.Player, entry.Dir)
	}
}

func (m *match) key(ev *tcell.EventKey) {
	a := m.app
	// The arrows steer even while a line is being typed: a snake may respawn in mid-word.
	isText := m.chat.typing && (ev.Key() == tcell.KeyRune || ev.Key() >= tcell.KeyCtrlA && ev.Key() <= tcell.KeyCtrlZ)
	switch entry := a.Binding(m.scope(), ev); {
	case !isText && (entry.Dir != game.Straight || entry.Boosts):
		m.steer(entry)
	case m.chat.typing:
		m.chat.key(ev)
	case ev.Key() == tcell.KeyEscape:
		m.escape(ev.When())
	case entry.Emote > 0 && len(m.view.Room.Seats) > 0:
		m.conn.Emote(0, entry.Emote-1)
	case entry.Action == keymap.Pause && m.canPause():
		m.showMenu()
	case entry.Action == keymap.Pause && m.controls():
		m.togglePause()
	case entry.Action == keymap.Pause:
		a.Notify(widget.If(m.view.Server.Cups, "Only a room's owner can pause.", "Only a match of your own can be paused."))
	case ev.Key() == tcell.KeyEnter && len(m.view.Room.Seats) == 0:
		m.takeSeat()
	case entry.Action == keymap.Chat && m.offline == nil && m.needsKeys():
		a.Notify("Chat is for when you are out. Emotes are on " + help.EmoteKeys(a) + ".")
	case entry.Action == keymap.Chat && m.offline == nil:
		m.chat.startTyping()
	case entry.Action == keymap.Mute:
		m.chat.toggleMuteAll()
	case entry.Action == keymap.Death:
		m.replayDeath()
	case entry.Action == keymap.Network:
		m.network = !m.network
	case entry.Action == keymap.Scores:
		m.standings = !m.standings
	case entry.Action == keymap.Follow && m.view.Match != nil && !m.steering():
		m.camera.Next(m.view.Match.State)
	case entry.Action == keymap.Help:
		m.showHelp()
	}
}
