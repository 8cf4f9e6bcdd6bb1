package player

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// arrive ends a trip: the server that has welcomed the player is its own from now on.
func (p *Player) arrive(now time.Time, w *netproto.Welcome) {
	f := &p.fleet
	t, c := f.trip, f.line.greeting
	f.line.greeting = nil
	p.cancelTrip()
	p.hangUp(&p.conns.main)
	p.hangUp(&p.conns.second)
	p.freeze(now)
	p.conns.main.live, p.conns.refusals, f.home, f.siblings = c, 0, c.server, nil
	if t.why.Code != lobby.NoRefusal {
		p.counts.Reconnects++
	}
	if !w.InRoom || p.welcome == nil {
		p.startOver(now, t.why, w)
	}
	p.maps, p.early = nil, nil
	p.openLink(now, w)
	p.resume(now, w)
	if !p.leaving.IsZero() {
		p.sender.Send(now, netproto.Guaranteed, &netproto.Goodbye{})
	}
}

// startOver prepares the commands for a session that knows nothing of the player. One who
// was sent there asks for the same again, and one who has lost a room gets the list.
func (p *Player) startOver(now time.Time, why lobby.Refusal, w *netproto.Welcome) {
	again, listing := p.commands.commands, p.commands.listing
	if p.room != nil && why.Code == lobby.NoRefusal {
		why = lobby.Refusal{Code: lobby.SessionGone, Text: "your room was lost on its way to another server"}
	}
	if why.Code != lobby.NoRefusal {
		again, listing = nil, true
		p.notify(now, why.Code, fmt.Sprintf("%s; you are now on %s", why.Text, w.ServerName))
	}
	p.leaveRoom()
	p.lastMatch, p.commands = 0, commandLog{first: w.Handled}
	if listing {
		p.commands.add(&List{Follow: true})
	}
	for _, c := range again {
		p.commands.add(c)
	}
}

// freeze stops the match at its last frame.
func (p *Player) freeze(now time.Time) {
	if p.match != nil {
		p.confirmFrames(now, game.Never)
		p.sender.Withdraw(isMoves)
		p.fleet.frozen = p.match
	}
}

// thaw follows a snapshot. The turns that the old server did not play, and those pressed
// since, are played on the new one.
func (p *Player) thaw(now time.Time) {
	old, m := p.fleet.frozen, p.match
	if old == nil || m == old {
		return
	}
	if p.fleet.frozen = nil; m != nil {
		state := m.predictor.Confirmed()
		old.predictor.Repair(state)
		old.predictor.Commit(state.Tick)
		old.predictor.Seats, m.predictor = m.predictor.Seats, old.predictor
		p.sendMoves(now)
	}
}
