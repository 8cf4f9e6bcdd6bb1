package session

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// debounceDelay makes one command of the changes from a key that is held down.
const debounceDelay = 150 * time.Millisecond

// showRules lets the owner change a room's settings, and anyone else read them.
func (s *Page) showRules() {
	a, draft := s.app, s.nextSettings()
	sent, noticed := draft, s.lastNotice
	send := func() {
		if draft != sent && s.isOpen() && s.view.Room != nil && s.isOwner() {
			sent = draft
			s.conn.Send(&player.Configure{Settings: draft})
		}
	}
	debounce := time.AfterFunc(debounceDelay, func() { a.Post(send) })
	debounce.Stop()
	page := a.ShowList("The game", func() []widget.Row {
		if !s.isOwner() || s.refusedRuleSince(noticed) {
			draft, sent, noticed = s.nextSettings(), s.nextSettings(), s.lastNotice
		}
		bots := widget.Stepper("Bots", widget.If(draft.Fill == 0, "none", fmt.Sprint("fill up to ", draft.Fill)), "These bots make way for people.",
			draft.Fill, 0, draft.Seats, func(n int) { draft.Fill = n })
		rows := rules.Rows(&draft, s.view.Server.Maps, s.view.Server.Cups, bots)
		if s.view.Server.Boosts {
			rows = append(rows, rules.BoostRow(&draft))
		}
		rows = append(rows,
			widget.Stepper("Seats", fmt.Sprint(draft.Seats), "The most snakes. A small map may hold fewer.",
				draft.Seats, 2, game.MaxSeats, func(n int) { draft.Seats = n }),
			widget.Choice("Pace", draft.Pace.String(), "Brisk speeds the game up while every link is good.", &draft.Pace, tick.Steady, tick.Brisk))
		if s.offline == nil && s.view.Server.FairLag {
			rows = append(rows, rules.LagRows(&draft)...)
		}
		if s.offline == nil && s.view.Server.WaitsFor {
			rows = append(rows, widget.Stepper("Wait for", widget.If(draft.WaitFor < 2, "nobody", fmt.Sprint(draft.WaitFor, " players")),
				"No match starts until so many people have a seat.",
				max(draft.WaitFor, 1), 1, draft.Seats, func(n int) { draft.WaitFor = widget.If(n < 2, 0, n) }))
		}
		for i, row := range rows {
			rows[i].Adjust = widget.If(s.isOwner(), func(by int) {
				row.Adjust(by)
				a.ClearToast() // which may say why the last choice was refused
				debounce.Reset(debounceDelay)
			}, nil)
		}
		return append(rows, widget.Gap(), a.Button("Done", nil))
	})
	page.Status, page.OnClose = s.status, send
	page.Side = func(area widget.Area) {
		m := s.nextMap()
		if !draft.FitMap && (m == nil || m.Name() != draft.Map) {
			m = rules.BuiltInMap(draft.Map)
		}
		rules.DrawMap(area, m, 0)
	}
}

// refusedRuleSince reports whether the server has turned down a rule that someone in the room lacks.
// A draft that kept the rule would show it as on, and have every later change refused too.
func (s *Page) refusedRuleSince(notice int) bool {
	return slices.ContainsFunc(s.view.Notices, func(n player.Notice) bool { return n.Number > notice && n.Code == lobby.NeedsUpdate })
}
