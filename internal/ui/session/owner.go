package session

import (
	"cmp"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// controls reports whether the player has the owner's controls.
func (s *Page) controls() bool { return s.view.Server.Cups && s.isOwner() && s.offline == nil }

func (s *Page) ownerName() string { return cmp.Or(s.member(s.view.Room.Owner).Name, "The owner") }

func (s *Page) control(action player.Action) func() {
	return func() { s.conn.Send(&player.Control{Action: action}) }
}

// startRows let the owner start without those who are not ready. The row stays through the countdown,
// or a second Enter would fall on the next row.
func (s *Page) startRows() []widget.Row {
	if !s.controls() || len(s.view.Room.Members) < 2 {
		return nil
	}
	return []widget.Row{{Label: "Start now", Help: "Start the match, whoever is ready.", Choose: s.control(player.StartNow)}}
}

// ownerRows are the owner's controls in the room's menu.
func (s *Page) ownerRows() []widget.Row {
	if !s.controls() {
		return nil
	}
	rows, room := s.startRows(), s.view.Room
	if s.midCup() {
		rows = append(rows, widget.Row{ID: "Cup", Label: "End the cup", Help: "Go to the podium, with the table as it stands.", Choose: func() {
			s.app.ShowDialog("End the cup now?", "", s.app.Button("Play on", nil), s.app.Button("End the cup", s.control(player.EndCup)))
		}})
	} else {
		settings := s.nextSettings()
		cup := rules.CupRow(&settings)
		adjust := cup.Adjust
		cup.Adjust = func(by int) {
			adjust(by)
			s.conn.Send(&player.Configure{Settings: settings})
		}
		rows = append(rows, cup)
	}
	if room.Settings.Rules.Teams > 0 {
		rows = append(rows, widget.Row{Label: "Shuffle the teams", Help: "Deal even teams at random.", Choose: s.control(player.ShuffleTeams)})
	}
	return rows
}

// ownerRows are the owner's controls in the match's menu.
func (m *match) ownerRows() (rows []widget.Row) {
	a, room := m.app, m.view.Room
	if !m.controls() {
		if m.isOwner() && room.Settings.Rules.Mode.DropIn() {
			rows = append(rows, a.Button("End the match", func() { m.conn.Send(&player.Stop{}) }))
		}
		return rows
	}
	if !m.canPause() {
		rows = append(rows, a.Button(widget.If(m.stopped(), "Resume for everyone", "Pause for everyone"), m.togglePause))
	}
	button := func(label string, action player.Action) widget.Row { return a.Button(label, m.control(action)) }
	rows = append(rows, button("Restart the match", player.RestartMatch))
	if room.Settings.Rules.Teams > 0 {
		rows = append(rows, button("Shuffle teams and restart", player.ShuffleTeams))
	}
	return append(rows, button("End the match", player.EndMatch))
}

// stopped reports whether the match is paused, with no countdown yet.
func (m *match) stopped() bool { return m.view.Room.Paused && m.view.Room.StartsAt.IsZero() }

func (m *match) togglePause() { m.control(widget.If(m.stopped(), player.ResumeAll, player.PauseAll))() }
