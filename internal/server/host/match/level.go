package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/sys/deadline"
)

// maxHold bounds what one slow link can cost the others in a level room.
const maxHold = 250 * time.Millisecond

// Level sets how long each viewer's frames are held back, so that all who play see the others
// equally late. A spectator is held like a player, or a player could watch from a second client.
func Level(viewers []*Viewer, on bool, plays func(*Viewer) bool) {
	var worst time.Duration
	for _, v := range viewers {
		if on && plays(v) {
			worst = max(worst, v.lag())
		}
	}
	for _, v := range viewers {
		v.Hold = min(max(worst-v.lag(), 0), maxHold)
	}
}

// lag is the time from a client's commit of a tick until it can have that tick's frame.
func (v *Viewer) lag() time.Duration {
	if v.peer == nil {
		return v.RTT()
	}
	return v.RTT() + v.peer.Lead()
}

// sendFrames sends each viewer the frames that have been held long enough, and returns when
// the next is due.
func (m *Match) sendFrames(now time.Time) (wake time.Time) {
	for _, v := range m.viewers {
		for v.sent < m.State.Tick {
			if due := m.sealedAt[(v.sent+1)%mirrorDepth].Add(v.Hold); now.Before(due) && m.State.Tick-v.sent < mirrorDepth/2 {
				wake = deadline.Earliest(wake, due)
				break
			}
			m.sendThrough(now, v, v.sent+1)
		}
	}
	return wake
}

// Flush sends the frames that are held back. It must come before anything that stops the match.
func (m *Match) Flush(now time.Time) {
	for _, v := range m.viewers {
		m.sendThrough(now, v, m.State.Tick)
	}
}

func (m *Match) sendThrough(now time.Time, v *Viewer, last game.Tick) {
	for v.sent < last {
		v.sent++
		m.sendFrame(now, v, &m.history[v.sent%mirrorDepth])
	}
}
