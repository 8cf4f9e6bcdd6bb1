package home

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/session"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/solo"
)

// prefersOwnGame reports whether Play now repeats the game that the player set up. It does for
// someone who has such a game from before they had a record, too.
func prefersOwnGame(a *shell.App) bool {
	hasOne := len(a.History.Bests) > 0 || a.History.Offline != prefs.NewHistory().Offline
	return !a.KeepsRecord() || a.Record.FreePlay || len(a.Record.Stages) == 0 && hasOne
}

// preferOwnGame makes it so, until the next stage is played.
func preferOwnGame(a *shell.App) {
	if !a.Record.FreePlay {
		a.ChangeRecord(func(r *record.Record) { r.FreePlay = true })
	}
}

func playNow(a *shell.App) {
	if prefersOwnGame(a) {
		session.PlayOffline(a, a.History.Offline)
	} else {
		solo.Show(a, solo.Next(a))
	}
}

func aboutPlayNow(a *shell.App) string {
	switch last, next := a.History.Offline, a.Record.Next(); {
	case prefersOwnGame(a):
		return describeOffline(last, a.History.Best(last.Kind))
	case next == nil:
		return "Every medal on the ladder is yours. On to the daily challenge."
	case next.Kind == stage.FirstGame:
		return "Your first game: two minutes, and it teaches you as you go."
	default:
		return next.Title() + ". " + next.Task()
	}
}

func aboutLadder(a *shell.App) string {
	about := fmt.Sprintf("%d stages, from a first meal to a duel.", len(stage.Ladder()))
	if won, all := a.Record.Stars(); won > 0 {
		about += fmt.Sprintf(" You have %d of %d stars.", won, all)
	}
	return about
}

func showDaily(a *shell.App) { solo.Show(a, stage.DailyAt(time.Now())) }

func aboutDaily(a *shell.App) string {
	now := time.Now()
	if best := a.Record.Dailies[stage.Date(now)]; best.Tries > 0 {
		return fmt.Sprintf("Your best today is %v. Can you beat it?", best.Result)
	}
	if days := a.Record.Streak.At(now); days > 0 {
		return fmt.Sprintf("Play today to keep your streak of %s.", text.Count(days, "day"))
	}
	return "One game a day, the same for everyone, and a result to send to friends."
}
