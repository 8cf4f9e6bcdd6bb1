package ui

import (
	"fmt"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

// An offlineGame follows the player's own figures, for the personal bests.
type offlineGame struct {
	choices prefs.Offline
	// counts is set when one person steers, alone at the keyboard.
	counts bool
	match  prefs.Best
}

func (a *app) playOffline(choices prefs.Offline) {
	if builtInMap(choices.Map) == nil {
		choices.Map = game.DefaultMap().Name()
	}
	a.dial(a.Offline, a.call(), func(v *visit) {
		v.offline = &offlineGame{choices: choices, counts: choices.Players == 1 && !a.Autopilot, match: prefs.Best{Kind: choices.Kind}}
		v.enter("", func(string) player.Command {
			return &player.Create{Room: "offline", Party: partyOf(a.playerName(), choices.Players), Settings: choices.Settings()}
		})
		v.session.Send(&player.Ready{Ready: true})
	})
}

func (g *offlineGame) observe(score uint32, longest uint16) {
	g.match.Score, g.match.Longest = max(g.match.Score, score), max(g.match.Longest, longest)
}

// finish records a match, however it ended, and tells of a new best.
func (g *offlineGame) finish(a *app, won bool) {
	match, best := g.match, a.History.Best(g.match.Kind)
	g.match, match.Wins = prefs.Best{Kind: match.Kind}, pick[uint32](won, 1, 0)
	if !g.counts || match == g.match {
		return
	}
	a.remember(func(h *prefs.History) { h.Played(match) })
	switch {
	case match.Score > best.Score:
		a.tell(fmt.Sprintf("A new personal best: a score of %d!", match.Score))
	case match.Longest > max(best.Longest, game.StartLength):
		a.tell(fmt.Sprintf("A new personal best: a length of %d!", match.Longest))
	}
}

// setUpOffline is the page behind "Set up a game".
func (a *app) setUpOffline() {
	last := a.History.Offline
	s, players, rivals := last.Settings(), last.Players, last.Bots
	var maps []string
	for _, m := range assets.Maps() {
		maps = append(maps, m.Name())
	}
	if builtInMap(s.Map) == nil {
		s.Map = maps[0]
	}
	// The number of bots that was asked for is kept while smaller maps go by.
	room := func() (least, most int) { return max(0, 2-players), max(0, builtInMap(s.Map).Capacity()-players) }
	choices := func() prefs.Offline {
		least, most := room()
		s.Fill = players + max(least, min(rivals, most))
		return prefs.OfflineOf(s, players)
	}
	keep := func() {
		if chosen := choices(); chosen != a.History.Offline {
			a.remember(func(h *prefs.History) { h.Offline = chosen })
		}
	}
	page := a.newSheet("Set up a game", func() []menu.Row {
		least, most := room()
		chosen := choices()
		return append([]menu.Row{
			{Label: "Play", Help: "Play now will start with these choices from now on.", Choose: func() {
				keep()
				a.playOffline(chosen)
			}},
			menu.Gap(),
			stepper("Players", fmt.Sprint(players), a.steeringHelp(players), players, 1, lobby.MaxParty, func(n int) { players = n }),
		}, rulesRows(&s, maps, stepper("Bots", fmt.Sprint(chosen.Bots), "How many play against you.",
			chosen.Bots, least, most, func(n int) { rivals = n }))...)
	})
	page.closed = keep
	page.side = func(area menu.Area) {
		a.drawBest(drawMap(area, builtInMap(s.Map), 4), prefs.KindOf(s))
	}
	a.push(page)
}

func (a *app) drawBest(area menu.Area, kind prefs.Kind) {
	best := a.History.Best(kind)
	area.Rule(0, "Your best")
	area.Centre(1, a.theme.Text, pick(best.Longest == 0, "None yet", fmt.Sprintf("Score %d   Length %d   Wins %d", best.Score, best.Longest, best.Wins)))
	area.Centre(2, a.theme.Dim, "for this mode, map, speed and skill")
}
