package room

import (
	"math/rand/v2"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// control carries out one of the owner's controls.
func (r *Room) control(now time.Time, id lobby.MemberID, action netproto.Action) (err error) {
	switch l := r.Lobby; action {
	case netproto.StartNow:
		err = l.StartNow(now, id)
	case netproto.PauseAll, netproto.ResumeAll:
		err = l.PauseAll(now, id, action == netproto.PauseAll)
	case netproto.RestartMatch:
		err = l.Restart(now, id)
	case netproto.EndMatch:
		var state *game.State // with no match, the lobby refuses
		if r.Match != nil {
			state = r.Match.State
		}
		err = l.End(now, id, state)
	case netproto.ShuffleTeams:
		err = l.ShuffleTeams(now, id, rand.New(r.shared.Random))
	case netproto.EndCup:
		err = l.EndCup(now, id)
	default:
		err = lobby.Refusal{Code: lobby.BadRequest, Text: "this server does not know that control"}
	}
	if err == nil && r.Match != nil && r.Lobby.Phase() != lobby.Playing {
		r.stopMatch(now, id)
	}
	return err
}

// stopMatch does not leave the match to [Room.Advance], which is not called while a restored
// room waits for its players. The next match could be due by then.
func (r *Room) stopMatch(now time.Time, by lobby.MemberID) {
	r.observer.MatchStopped(by)
	r.endMatch(now)
}
