package match

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

const (
	// lostAfter is longer than the gap between a quiet client's keep-alives.
	lostAfter = 2500 * time.Millisecond
	// laggingFor is how long a link is shown as lagging after a missed tick.
	laggingFor = 3 * time.Second
)

// A Client is the way to reach one viewer. None of its methods calls back into the match.
type Client interface {
	// Send writes a message to the main connection, if there is one.
	Send(now time.Time, m netproto.Message)
	// Post queues a message for the next datagram.
	Post(now time.Time, policy netproto.Policy, m netproto.Message)
	// SendMap sends a map unless the client has it, and returns the client's ID for it.
	SendMap(now time.Time, m *game.Map) netproto.MapID
	Link() Link
}

// A Link is the present state of a client's connections.
type Link struct {
	Sender *sender.Sender
	// Connected and Dual say whether the main and the second connection are open.
	Connected, Dual bool
	Features        netproto.Features
	// Heard is when anything last came from the client.
	Heard time.Time
}

// A Viewer is a client that plays or watches. One value serves all of that client's matches.
type Viewer struct {
	Client
	// ID is the client's in its room's lobby.
	ID lobby.MemberID
	// MatchID counts the timelines that this client has been on, in any room.
	MatchID netproto.MatchID
	// Hold is how long its frames are held back. See [Level].
	Hold time.Duration

	peer         *tick.Peer
	addedAt      time.Time
	awaited      bool      // it was there when the timeline began
	restartedAt  time.Time // when its clock was last found ahead
	snapshotAt   time.Time
	snapshotOwed bool
	sent         game.Tick     // the last frame sent
	mirrored     game.Tick     // the last frame queued for datagrams
	missedAt     time.Time     // when a move last missed its seal
	idle         time.Duration // spent steering with no turn
}

// Find returns the viewer with an ID, which must be in the list.
func Find(viewers []*Viewer, id lobby.MemberID) *Viewer {
	return viewers[slices.IndexFunc(viewers, func(v *Viewer) bool { return v.ID == id })]
}

// Add starts a client on the match's timeline, or starts it again.
func (m *Match) Add(now time.Time, v *Viewer) {
	if !slices.Contains(m.viewers, v) {
		m.viewers = append(m.viewers, v)
	}
	m.detach(v)
	*v = Viewer{
		Client: v.Client, ID: v.ID, MatchID: v.MatchID + 1, Hold: v.Hold,
		peer: new(tick.Peer), addedAt: now, sent: m.State.Tick, mirrored: m.State.Tick,
	}
	if m.sealer != nil {
		v.peer = m.sealer.Add()
	}
	v.peer.Seats = m.seatsOf(v.ID)
	v.peer.Guesses = v.Link().Features&netproto.FairLag != 0 && !m.shared.Without.Has(sender.NoGuess)
	m.Resync(v)
}

// Remove takes a client out of the match.
func (m *Match) Remove(v *Viewer) {
	m.detach(v)
	m.viewers = slices.DeleteFunc(m.viewers, func(other *Viewer) bool { return other == v })
}

// detach drops a viewer's queued turns and frames.
func (m *Match) detach(v *Viewer) {
	if m.sealer != nil && v.peer != nil {
		m.sealer.Remove(v.peer)
	}
	v.Link().Sender.Withdraw(func(item netproto.Message) bool { _, is := item.(*netproto.Frame); return is })
}

// Seated reports whether the viewer had a seat in the last tick that it was sent.
func (v *Viewer) Seated() bool { return v.peer != nil && v.peer.Seats != 0 }

// RTT returns the client's round trip, or 0 until it is known.
func (v *Viewer) RTT() time.Duration {
	if out := v.Link().Sender; out.Measured() {
		return out.RTT()
	}
	return 0
}

// Health rates the client's link for the other players' screens.
func (v *Viewer) Health(now time.Time) netproto.Health {
	switch link := v.Link(); {
	case !link.Connected || now.Sub(link.Heard) > lostAfter:
		return netproto.Lost
	case now.Sub(v.missedAt) < laggingFor:
		return netproto.Lagging
	case link.Sender.Lossy(now) || link.Dual:
		return netproto.Lossy
	}
	return netproto.Good
}
