package fleet

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// moveWithin leaves a server time to save and exit within 5 s.
	moveWithin = 3500 * time.Millisecond
	// offerWithin is the longest that a room stands still for one server's answer.
	offerWithin = time.Second
	// Rooms go moveGap apart, so that their players' handshakes do not queue behind each
	// other, or closer if that is what it takes to send them all in moveSpread.
	moveGap    = 100 * time.Millisecond
	moveSpread = 2200 * time.Millisecond
	// lookAgain is how soon a server that is leaving looks at what it is waiting for.
	lookAgain = 20 * time.Millisecond
)

// Evacuate takes the server off the others' lists of places to play, and moves its rooms
// to them. Rooms that none can take go on here, for the caller to drain.
func (m *Member) Evacuate(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, moveWithin)
	defer cancel()
	reachable := m.sayLeaving(ctx)
	var moves sync.WaitGroup
	to := &destinations{member: m, sent: map[serverID]int{}, silent: map[serverID]bool{}}
	m.show()
	// A room that has only just arrived here must wait for its players, and so for another pass.
	for tried := map[string]bool{}; ctx.Err() == nil; rest(ctx, lookAgain) {
		var rooms []string
		m.server.WithHost(func(now time.Time, h *host.Host) { rooms = h.Evacuate(now) })
		rooms = slices.DeleteFunc(rooms, func(room string) bool { return tried[room] })
		if len(rooms) == 0 || !reachable {
			break
		}
		began, gap := time.Now(), min(moveGap, moveSpread/time.Duration(len(rooms)))
		for i, room := range rooms {
			if !rest(ctx, time.Until(began.Add(time.Duration(i)*gap))) {
				break
			}
			var parcel []byte
			var players int
			m.server.WithHost(func(now time.Time, h *host.Host) { parcel, players = h.Depart(now, room) })
			if tried[room] = parcel != nil; tried[room] {
				moves.Go(func() { m.move(ctx, to, room, parcel, players) })
			}
		}
	}
	moves.Wait()
	m.awaitHeirs(ctx)
}

// sayLeaving reports whether NATS answers, so that no room is stopped to wait for one that does not.
func (m *Member) sayLeaving(ctx context.Context) bool {
	m.leaving.Store(true)
	ctx, cancel := context.WithTimeout(ctx, offerWithin)
	defer cancel()
	l := m.link.Load()
	return l != nil && m.renewCard(ctx, l) == nil
}

func (m *Member) move(ctx context.Context, to *destinations, room string, parcel []byte, players int) {
	request := encode(offer{Version: version, From: m.id, Parcel: parcel})
	var taker *netproto.Server
	problem := errors.New("there is no other server")
	for asked := map[serverID]bool{}; taker == nil; {
		p, ok := to.next(asked, players)
		if !ok {
			m.log.Warn("a room cannot move, and goes on here", "room", room, "error", problem)
			break
		}
		asked[p.id] = true
		if err := m.offer(ctx, p, request); err != nil {
			problem = fmt.Errorf("%s: %w", p.Address, err)
			to.declined(p, players, errors.Is(err, context.DeadlineExceeded))
		} else {
			taker = new(p.server())
			m.roll.keep(roomKey(room), time.Now().Add(keptFor))
		}
	}
	m.server.WithHost(func(now time.Time, h *host.Host) { h.Departed(now, room, taker) })
}

func (m *Member) offer(ctx context.Context, p peer, request []byte) error {
	ctx, cancel := context.WithTimeout(ctx, offerWithin)
	defer cancel()
	reply, err := m.conn.RequestWithContext(ctx, m.moveSubject(p.id), request)
	if err != nil {
		return err
	}
	var a answer
	if err := json.Unmarshal(reply.Data, &a); err != nil || !a.Taken {
		return cmp.Or(err, errors.New(a.Reason))
	}
	return nil
}

// takeRoom answers an offer.
func (m *Member) takeRoom(msg *nats.Msg) {
	var o offer
	err := json.Unmarshal(msg.Data, &o)
	if o.Version != version {
		err = fmt.Errorf("the offer has version %d, and it reads version %d", o.Version, version)
	}
	if err == nil {
		m.server.WithHost(func(now time.Time, h *host.Host) { err = h.Arrive(now, string(o.From), o.Parcel) })
	}
	a := answer{Taken: err == nil}
	if err != nil {
		a.Reason = err.Error()
	}
	_ = msg.Respond(encode(a)) // without an answer the room stays where it was
}

// awaitHeirs holds the names of the rooms that have moved until their new servers have
// taken them over, so that no third server finds one free.
func (m *Member) awaitHeirs(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, leaveWithin)
	defer cancel()
	for {
		_, keys := m.listings()
		if _, kept := m.roll.surplus(time.Now(), keys); kept == 0 || !rest(ctx, lookAgain) {
			return
		}
	}
}

// destinations spread a server's rooms over the others, ahead of what their cards say.
type destinations struct {
	member *Member
	mu     sync.Mutex
	peers  []peer
	sent   map[serverID]int // players
	silent map[serverID]bool
}

// next returns the least loaded server that has not been asked.
func (d *destinations) next(asked map[serverID]bool, players int) (peer, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.peers == nil {
		d.peers = d.member.roll.peers() // once, since later cards would count the players twice
	}
	peers := slices.DeleteFunc(slices.Clone(d.peers), func(p peer) bool {
		return asked[p.id] || d.silent[p.id] || p.Address == d.member.self.Address
	})
	if len(peers) == 0 {
		return peer{}, false
	}
	load := func(p peer) float64 { return float64(p.Players+d.sent[p.id]+players) / float64(p.Limit) }
	p := slices.MinFunc(peers, func(a, b peer) int { return cmp.Compare(load(a), load(b)) })
	d.sent[p.id] += players
	return p, true
}

// declined takes back a room's players. A server that was silent stops no other room.
func (d *destinations) declined(p peer, players int, silent bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.sent[p.id] -= players
	d.silent[p.id] = d.silent[p.id] || silent
}
