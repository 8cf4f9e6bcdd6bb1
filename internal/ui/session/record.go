package session

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// recordMatch adds the match that has just ended to the player's recent results and bests.
// Last place is never praised.
func (s *Page) recordMatch() {
	a, room := s.app, s.view.Room
	i := slices.IndexFunc(room.Placings, s.results.mine)
	if i < 0 || len(room.Seats) > 1 {
		return
	}
	p := room.Placings[i]
	played := record.Game{
		At: time.Now(), Name: widget.Sentence(room.Settings.Rules.Mode.String()) + " on " + room.Settings.Map,
		Result: stage.Result{Value: float64(p.Score), Unit: stage.Points}, Place: int(p.Place), Players: len(room.Placings),
	}
	a.ChangeRecord(func(r *record.Record) { r.Played(played) })
	if s.offline == nil {
		return
	}
	s.offline.record(p.Score, p.Longest)
	last := !p.Won && p.Place == room.Placings[len(room.Placings)-1].Place
	if praise := s.offline.finish(a, p.Won); praise != "" && !last {
		a.Notify(praise)
	}
}
