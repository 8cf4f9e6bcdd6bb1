package host

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

const (
	// mirrorDepth is how far back frames can be mirrored. A client further behind than
	// that has dialled again, and gets a snapshot.
	mirrorDepth = 64
	// mirrorSilence stops the mirroring to a client that is not there.
	mirrorSilence = 2 * time.Second
	// framesBehind is how much longer than the round trip a frame may go unacknowledged
	// before its connection counts as losing segments.
	framesBehind = 60 * time.Millisecond
	// snapshotEvery bounds what asking for snapshots can cost.
	snapshotEvery = 500 * time.Millisecond
)

// A viewer is a session's part in the match that its room is playing.
type viewer struct {
	// match is counted for each session, so that it differs from the last room's too.
	match      netproto.MatchID
	peer       *tick.Peer
	since      time.Time
	snapshotAt time.Time
	owed       bool      // a snapshot
	mirrored   game.Tick // the last frame queued for datagrams
	missedAt   time.Time
	idle       time.Duration // spent steering with no turn
}

// addViewer starts a client on the match's timeline, or starts it again.
func (m *match) addViewer(now time.Time, s *session) {
	m.removeViewer(s)
	s.viewer = viewer{match: s.viewer.match + 1, peer: new(tick.Peer), since: now, mirrored: m.state.Tick}
	if m.sealer != nil {
		s.viewer.peer = m.sealer.Add()
	}
	s.viewer.peer.Seats = m.roster.seatsOf(s.member)
	m.oweSnapshot(s, true)
}

func (m *match) removeViewer(s *session) {
	if m.sealer != nil && s.viewer.peer != nil {
		m.sealer.Remove(s.viewer.peer)
	}
	s.sender.Withdraw(func(item netproto.Message) bool { _, is := item.(*netproto.Frame); return is })
}

// receiveMoves does nothing between matches, when moves may still be on their way.
func (m *match) receiveMoves(now time.Time, s *session, moves *netproto.Moves) {
	v := &s.viewer
	if m == nil || m.sealer == nil || moves.Match != v.match {
		return
	}
	fresh := moves.Through > v.peer.Feedback().Tick
	v.peer.RTT = s.rtt()
	m.excuseBacklog(now)
	for _, late := range m.sealer.Receive(now, v.peer, moves.Moves) {
		if m.room.host.stats.LateTurns++; !m.room.host.Busy(now) {
			s.sender.Send(now, netproto.Guaranteed, &netproto.Late{Match: v.match, LateTurn: late})
		}
	}
	// A client whose moves are late as well is slow itself, and copies would not help it.
	if fresh && s.sender.Measured() && v.peer.Feedback().Early >= 0 &&
		m.sealer.Unseen(now, v.peer) > v.peer.RTT+4*s.sender.Jitter()+framesBehind {
		s.sender.MarkLossy(now)
	}
}

func (m *match) askSnapshot(s *session, ask *netproto.AskSnapshot) {
	if m == nil {
		return
	}
	if ask.Desync && !s.viewer.owed {
		m.room.host.stats.Desyncs++
		s.log("desync", "")
	}
	m.oweSnapshot(s, false)
}

func (m *match) oweSnapshot(s *session, atOnce bool) {
	if s.viewer.owed, m.snapshotsOwed = true, true; atOnce {
		s.viewer.snapshotAt = time.Time{}
	}
}

func (m *match) sendSnapshots(now time.Time) {
	if !m.snapshotsOwed {
		return
	}
	m.room.tell(now) // a client must know of the match before it gets one
	m.snapshotsOwed = false
	var position []byte
	for _, s := range m.room.members {
		v := &s.viewer
		if !v.owed || now.Sub(v.snapshotAt) < snapshotEvery {
			m.snapshotsOwed = m.snapshotsOwed || v.owed
			continue
		}
		if position == nil {
			position = netproto.EncodePosition(m.state.Position)
		}
		v.owed, v.snapshotAt = false, now
		whole := netproto.Snapshot{Match: v.match, Map: s.mapID(now, m.state.Map), Timing: m.timing(now), Data: position}
		for _, part := range whole.Split() {
			s.main.send(now, part)
		}
	}
}

// timing, while paused, only lets a client show the board: play resumes on a new timeline.
func (m *match) timing(now time.Time) tick.Timing {
	if m.sealer == nil {
		return tick.Timing{Next: m.state.Tick + 1, Period: m.room.lobby.Settings().Period}
	}
	return m.sealer.Timing(now)
}

// sendFrame sends a frame on TCP, and on a link that needs it in datagrams too: one lost
// segment holds back every frame behind it, and the first copy to arrive counts.
func (m *match) sendFrame(now time.Time, s *session, frame *netproto.Frame) {
	v := &s.viewer
	frame.Match, frame.Feedback = v.match, v.peer.Feedback()
	s.main.send(now, frame)

	if frame.Busy {
		s.sender.MarkBusy(now)
	}
	mirror, seen := m.mirrors(now, s), v.peer.Seen()
	s.sender.Withdraw(func(item netproto.Message) bool {
		queued, is := item.(*netproto.Frame)
		return is && (!mirror || queued.Tick <= seen)
	})
	if !mirror {
		v.mirrored = 0
		return
	}
	for t := max(v.mirrored, seen) + 1; t <= frame.Tick; t++ {
		copied := m.history[t%mirrorDepth]
		copied.Match, copied.Feedback, copied.Busy = v.match, frame.Feedback, false
		s.post(now, netproto.Quickest, &copied)
	}
	v.mirrored = frame.Tick
}

func (m *match) mirrors(now time.Time, s *session) bool {
	switch {
	case s.features&netproto.Mirroring == 0 || now.Sub(s.heard) > mirrorSilence:
		return false
	case m.state.Tick-s.viewer.peer.Seen() >= mirrorDepth:
		return false
	case s.sender.Busy(now):
		return false
	case s.second != nil:
		return true
	}
	return s.sender.Lossy(now) && s.sender.UDPWorks() && !m.room.host.options.Without.Has(sender.NoMirror)
}
