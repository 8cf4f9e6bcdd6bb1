package ui

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
)

// secondEscape is how long a first Esc waits for another.
const secondEscape = 2 * time.Second

// escape opens the menu. Where that would take the arrows from a snake that runs on, it
// takes two presses.
func (m *match) escape(now time.Time) {
	if m.steering() && !m.canPause() && now.Sub(m.escapedAt) > secondEscape {
		m.escapedAt = now
		m.app.tell("Press Esc again for the menu. The match goes on.")
		return
	}
	m.escapedAt, m.app.toast = time.Time{}, toast{}
	m.showMenu()
}

// forgetEscape undoes an Esc that turned out to be the start of an arrow key.
func (m *match) forgetEscape() {
	if m.playing() {
		m.escapedAt, m.app.toast = time.Time{}, toast{}
		m.app.dismiss(m.menu)
	}
}

func (m *match) showMenu() {
	a := m.app
	box := a.liveDialog(pick(m.canPause(), "Paused", "The match goes on"), "", m.menuRows)
	m.menu, box.closed = box, m.hold()
	box.onKey = func(ev *tcell.EventKey) bool {
		again := a.action(m.scope(), ev).Action == keys.Pause
		if again {
			a.dismiss(box)
		}
		return again
	}
}

func (m *match) menuRows() []menu.Row {
	a := m.app
	rows := []menu.Row{a.option("Back to the match", nil)}
	if m.diedAt > 0 {
		rows = append(rows, menu.Row{Label: "Replay my death", Choose: m.replayDeath})
	}
	if m.offline == nil {
		rows = append(rows, m.partyRow(), menu.Row{Label: "Who is here", Choose: func() { a.push(a.newSheet("Who is here", m.playerRows)) }})
	}
	rows = append(rows, menu.Row{Label: "Keys", Choose: a.showHelp}, menu.Row{Label: "Settings", Choose: a.showSettings})
	if m.offline != nil {
		rows = append(rows, a.option("Start again", func() {
			a.dismiss(m.visit)
			a.playOffline(m.offline.choices)
		}))
	}
	if m.owns() && m.view.Room.Settings.Rules.Mode.DropIn() {
		rows = append(rows, a.option("End the match", func() { m.session.Send(&player.Stop{}) }))
	}
	return append(rows, a.option("Leave", m.leave))
}

func (m *match) canPause() bool {
	return m.playing() && m.owns() && len(m.view.Room.Members) == 1
}

// hold pauses the match if it can, and returns what lets it go on.
func (m *match) hold() (release func()) {
	if !m.canPause() || m.held {
		return func() {}
	}
	m.held = true
	m.session.Send(&player.Pause{Paused: true})
	return func() {
		if m.held = false; m.canPause() {
			m.session.Send(&player.Pause{Paused: false})
		}
	}
}

// showHelp lets a key that steers close the help, since the match may not wait.
func (m *match) showHelp() {
	help := m.app.showHelpPage()
	help.closed = m.hold()
	help.onKey = func(ev *tcell.EventKey) bool {
		if m.playing() && !m.canPause() && m.steering() && m.steer(ev) {
			m.app.dismiss(help)
			return true
		}
		return false
	}
}
