package home

import (
	"fmt"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/help"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/session"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// showSetup opens the page "Set up a game".
func showSetup(a *shell.App) {
	last := a.History.Offline
	s, players, wantedBots := last.Settings(), last.Players, last.Bots
	var maps []string
	for _, m := range assets.Maps() {
		maps = append(maps, m.Name())
	}
	if rules.BuiltInMap(s.Map) == nil {
		s.Map = maps[0]
	}
	// A small map limits the bots without changing wantedBots, so a larger one brings them back.
	botRange := func() (least, most int) {
		return max(0, 2-players), max(0, widget.If(s.FitMap, game.MaxSeats, rules.BuiltInMap(s.Map).Capacity())-players)
	}
	choices := func() prefs.Offline {
		least, most := botRange()
		s.Fill = players + max(least, min(wantedBots, most))
		return prefs.OfflineOf(s, players)
	}
	save := func() {
		if chosen := choices(); chosen != a.History.Offline {
			a.ChangeHistory(func(h *prefs.History) { h.Offline = chosen })
			preferOwnGame(a)
		}
	}
	page := a.ShowList("Set up a game", func() []widget.Row {
		least, most := botRange()
		chosen := choices()
		bots := widget.Stepper("Bots", fmt.Sprint(chosen.Bots), "How many play against you.", chosen.Bots, least, most, func(n int) { wantedBots = n })
		return append([]widget.Row{
			{Label: "Play", Help: "Play now will start with these choices, until you next play a stage.", Choose: func() {
				save()
				preferOwnGame(a)
				session.PlayOffline(a, chosen)
			}},
			widget.Gap(),
			widget.Stepper("Players", fmt.Sprint(players), help.WhoSteers(a, players), players, 1, lobby.MaxParty, func(n int) { players = n }),
		}, append(rules.Rows(&s, maps, true, bots), rules.BoostRow(&s), rules.CupRow(&s))...)
	})
	page.OnClose = save
	page.Side = func(area widget.Area) {
		if s.Cup > 0 || s.FitMap {
			area.Paragraph(0, area.Theme.Dim, widget.If(s.Cup > 0, rules.AboutCup, "The map is chosen by the number of snakes.")+" Such a game keeps no personal best.")
			return
		}
		rules.DrawBest(rules.DrawMap(area, rules.BuiltInMap(s.Map), 4), a.History.Best(prefs.KindOf(s)))
	}
}
