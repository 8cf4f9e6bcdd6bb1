package host

import (
	"time"

	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

// followMatch keeps the log of the match in play, from its first countdown.
func (r *hostedRoom) followMatch(now time.Time) {
	h := r.host
	switch {
	case r.matchLog != nil:
		r.matchLog.Advance(r.Match)
	case h.options.History && r.Match.State.Round > 0:
		r.matchLog = &matchlog.Log{
			Identify: func(id lobby.MemberID) ledger.PlayerID {
				who, _ := r.findPerson(now, id)
				return who.ID
			},
			Report: func(u matchlog.Update) { h.effects.History = append(h.effects.History, u) },
		}
		r.matchLog.Begin(now, matchlog.NewID(now, h.random.Uint64()), r.Lobby.Name(), r.Match, h.options.Replays)
	}
}

// endMatchLog takes the zero outcome if the room is closing around its match.
func (r *hostedRoom) endMatchLog(now time.Time, outcome room.Outcome) {
	if log := r.matchLog; log != nil {
		r.matchLog = nil
		log.End(now, outcome)
	}
}
