package session

import (
	"fmt"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// An offlineGame tracks the player's own figures, for the personal bests.
type offlineGame struct {
	choices prefs.Offline
	// recordsBests is set when one person steers, alone at the keyboard, in one mode on one map.
	recordsBests bool
	// match has the figures of the match in play.
	match prefs.Best
}

// PlayOffline starts a match on a private server.
func PlayOffline(a *shell.App, choices prefs.Offline) {
	if rules.BuiltInMap(choices.Map) == nil {
		choices.Map = game.DefaultMap().Name()
	}
	dial(a, a.Offline, newCall(a), func(s *Page) {
		oneKind := choices.Cup == 0 && !choices.FitMap
		s.offline = &offlineGame{choices: choices, recordsBests: oneKind && choices.Players == 1 && a.Bot == nil, match: prefs.Best{Kind: choices.Kind}}
		s.enter("", func(string) player.Command {
			return &player.Create{Room: "offline", Party: partyOf(a.PlayerName(), choices.Players), Settings: choices.Settings()}
		})
		s.conn.Send(&player.Ready{Ready: true})
	})
}

func (g *offlineGame) record(score uint32, longest uint16) {
	g.match.Score, g.match.Longest = max(g.match.Score, score), max(g.match.Longest, longest)
}

// finish saves a match, however it ended, and returns the praise for a new best, if any.
// A first result beats nothing, so it is praised only as a win.
func (g *offlineGame) finish(a *shell.App, won bool) (praise string) {
	match, best := g.match, a.History.Best(g.match.Kind)
	g.match, match.Wins = prefs.Best{Kind: match.Kind}, widget.If[uint32](won, 1, 0)
	if !g.recordsBests || match == g.match {
		return ""
	}
	a.ChangeHistory(func(h *prefs.History) { h.Played(match) })
	switch {
	case best.Longest == 0 && !won:
	case match.Score > best.Score:
		return fmt.Sprintf("A new personal best: a score of %d!", match.Score)
	case match.Longest > max(best.Longest, game.StartLength):
		return fmt.Sprintf("A new personal best: a length of %d!", match.Longest)
	}
	return ""
}
