package match

import (
	"time"

	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

const (
	// mirrorDepth is how far back frames can be mirrored. A client further behind than
	// that has reconnected, and gets a snapshot.
	mirrorDepth = 64
	// mirrorSilence is the silence after which a client gets no more mirrored frames.
	mirrorSilence = 2 * time.Second
	// ackSlack is how much longer than the round trip a frame may go unacknowledged
	// before its connection counts as losing segments.
	ackSlack = 60 * time.Millisecond
	// snapshotEvery bounds what asking for snapshots can cost.
	snapshotEvery = 500 * time.Millisecond
)

// sendFrame sends a frame on TCP. On a lossy link it also mirrors the frame in datagrams,
// since one lost segment holds back every frame behind it. The client uses the first copy.
func (m *Match) sendFrame(now time.Time, v *Viewer, frame *netproto.Frame) {
	frame.Match, frame.Feedback = v.MatchID, v.peer.Feedback()
	link, seen := v.Link(), v.peer.Seen()
	if link.Sender.Congested(now) {
		// The flag stops the client's copies too, even if it cannot see the queue for itself.
		flagged := *frame
		flagged.Busy = true
		v.Send(now, &flagged)
	} else {
		v.Send(now, frame)
	}

	if frame.Busy {
		link.Sender.MarkBusy(now)
	}
	mirror := m.State.Tick-seen < mirrorDepth && m.shouldMirror(now, link)
	link.Sender.Withdraw(func(item netproto.Message) bool {
		queued, is := item.(*netproto.Frame)
		return is && (!mirror || queued.Tick <= seen)
	})
	if !mirror {
		v.mirrored = 0
		return
	}
	for t := max(v.mirrored, seen) + 1; t <= frame.Tick; t++ {
		copied := m.history[t%mirrorDepth]
		copied.Match, copied.Feedback, copied.Busy = v.MatchID, frame.Feedback, false
		v.Post(now, netproto.Quickest, &copied)
	}
	v.mirrored = frame.Tick
}

func (m *Match) shouldMirror(now time.Time, link Link) bool {
	if link.Features&netproto.Mirroring == 0 || now.Sub(link.Heard) > mirrorSilence || link.Sender.Busy(now) {
		return false
	}
	return link.Dual || link.Sender.Lossy(now) && link.Sender.UDPWorks() && !m.shared.Without.Has(sender.NoMirror)
}

// AskSnapshot takes a client's request, and reports whether it tells of a new desync.
func (m *Match) AskSnapshot(v *Viewer, ask *netproto.AskSnapshot) (desync bool) {
	desync = ask.Desync && !v.snapshotOwed
	if desync {
		m.shared.Stats.Desyncs++
	}
	v.snapshotOwed, m.snapshotsOwed = true, true
	return desync
}

// Resync has the next Advance send a viewer a snapshot, however recent its last one is.
func (m *Match) Resync(v *Viewer) {
	v.snapshotOwed, v.snapshotAt, m.snapshotsOwed = true, time.Time{}, true
}

func (m *Match) sendSnapshots(now time.Time) {
	if !m.snapshotsOwed {
		return
	}
	m.options.SendLobby(now) // a client must know of the match before it gets a snapshot
	m.snapshotsOwed = false
	var position []byte
	for _, v := range m.viewers {
		if !v.snapshotOwed || now.Sub(v.snapshotAt) < snapshotEvery {
			m.snapshotsOwed = m.snapshotsOwed || v.snapshotOwed
			continue
		}
		if position == nil {
			position = netproto.EncodePosition(m.State.Position)
		}
		v.snapshotOwed, v.snapshotAt = false, now
		m.sendThrough(now, v, m.State.Tick)
		whole := netproto.Snapshot{Match: v.MatchID, Map: v.SendMap(now, m.State.Map), Timing: m.timing(now), Data: position}
		for _, part := range whole.Split() {
			v.Send(now, part)
		}
	}
}

// timing, while suspended, only lets a client show the board: play resumes on a new timeline.
func (m *Match) timing(now time.Time) tick.Timing {
	if m.sealer == nil {
		return tick.Timing{Next: m.State.Tick + 1, Period: m.options.Lobby.Settings().Period}
	}
	return m.sealer.Timing(now)
}
