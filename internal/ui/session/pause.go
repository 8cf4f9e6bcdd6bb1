package session

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/help"
	"github.com/snakewire/snakewire/internal/ui/settings"
	"github.com/snakewire/snakewire/internal/ui/viewer"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// secondEscapeWindow is how long a first Esc waits for another.
const secondEscapeWindow = 2 * time.Second

// escape opens the menu. Where that would take the arrows from a snake that runs on, it
// takes two presses.
func (m *match) escape(now time.Time) {
	if m.steering() && !m.canPause() && !m.stopped() && now.Sub(m.escapedAt) > secondEscapeWindow {
		m.escapedAt = now
		m.app.Notify("Press Esc again for the menu. The match goes on.")
		return
	}
	m.escapedAt = time.Time{}
	m.app.ClearToast()
	m.showMenu()
}

// UndoEscape closes the menu that an Esc has just opened.
func (s *Page) UndoEscape() {
	if s.Playing() {
		s.match.escapedAt = time.Time{}
		s.app.ClearToast()
		s.app.Dismiss(s.match.menu)
	}
}

// Pause opens the menu, if that pauses the match.
func (s *Page) Pause() {
	if s.match.canPause() {
		s.match.showMenu()
	}
}

func (m *match) showMenu() {
	a := m.app
	menu := a.ShowMenu(widget.If(m.canPause() || m.stopped(), "Paused", "The match goes on"), m.menuRows)
	m.menu, menu.OnClose = menu, m.pause()
	menu.OnKey = func(ev *tcell.EventKey) bool {
		resumes := a.Binding(m.scope(), ev).Action == keymap.Pause
		if resumes {
			a.Dismiss(menu)
		}
		return resumes
	}
}

func (m *match) menuRows() []widget.Row {
	a := m.app
	rows := []widget.Row{a.Button("Back to the match", nil)}
	if m.diedAt > 0 {
		rows = append(rows, widget.Row{Label: "Replay my death", Choose: m.replayDeath})
	}
	if m.offline == nil {
		rows = append(rows, m.partyRow(), widget.Row{Label: "Who is here", Choose: func() { a.ShowList("Who is here", m.playerRows) }}, m.inviteRow())
		rows = append(rows, m.bigScreenRows()...)
	}
	rows = append(rows, widget.Row{Label: "Keys", Choose: a.ShowHelp}, widget.Row{Label: "Settings", Choose: func() { settings.Show(a) }})
	if m.offline != nil {
		rows = append(rows, a.Button("Start again", func() {
			a.Dismiss(m.Page)
			PlayOffline(a, m.offline.choices)
		}))
	}
	return append(append(rows, m.ownerRows()...), a.Button("Leave", m.leave))
}

func (m *match) canPause() bool {
	return m.Playing() && m.isOwner() && len(m.view.Room.Members) == 1
}

// pause pauses the match if it can, and returns the function that resumes it.
func (m *match) pause() (resume func()) {
	if !m.canPause() || m.paused {
		return func() {}
	}
	m.paused = true
	m.conn.Send(&player.Pause{Paused: true})
	return func() {
		m.paused = false
		if m.canPause() {
			m.conn.Send(&player.Pause{Paused: false})
		}
	}
}

// showHelp lets a key that steers close the help, since the match may not wait.
func (m *match) showHelp() {
	page := help.Show(m.app)
	page.OnClose = m.pause()
	usualKeys := page.OnKey
	page.OnKey = func(ev *tcell.EventKey) bool {
		entry := m.app.Binding(m.scope(), ev)
		if entry.Dir == game.Straight || !m.Playing() || m.canPause() || !m.steering() {
			return usualKeys(ev)
		}
		m.steer(entry)
		m.app.Pop()
		return true
	}
}

const (
	deathReplaySpeed = 0.25
	// The replay of a death starts this many ticks before it: fewer where the snake will
	// respawn in a moment, whether or not its player is ready.
	leadIn, shortLeadIn = 12, 3
)

func (s *Page) replayDeath() {
	a, m := s.app, &s.match
	switch clip := a.Recorder.LastDeath(); {
	case clip == nil || m.diedAt == 0:
		a.Notify("You have not died in this match.")
	case s.Playing() && m.needsKeys() && !m.canPause():
		a.Notify("Not while you steer: the match goes on.")
	default:
		v, now := viewer.Show(a, clip), time.Now()
		respawns := s.Playing() && s.view.Room.Settings.Rules.Mode.DropIn() && !m.canPause()
		p := v.Playback
		p.Step(now, int(m.diedAt)-int(p.View(now).Match.State.Tick)-widget.If(respawns, shortLeadIn, leadIn))
		p.SetSpeed(now, deathReplaySpeed)
		p.SetPaused(now, false)
		v.OnClose, m.deathViewer = m.pause(), v
	}
}
