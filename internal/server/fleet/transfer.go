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
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// evacuateTimeout leaves a server time to save and exit within 5 s.
	evacuateTimeout = 3500 * time.Millisecond
	// transferTimeout is the longest that a room is paused for one server's reply.
	transferTimeout = time.Second
	// Rooms go transferGap apart, so that their players' handshakes do not queue behind each
	// other, or closer if that is what it takes to send them all in transferSpread.
	transferGap    = 100 * time.Millisecond
	transferSpread = 2200 * time.Millisecond
	// pollInterval is how often a server that is leaving checks its progress.
	pollInterval = 20 * time.Millisecond
)

// Evacuate takes the server off the others' lists of places to play, and moves its rooms
// to them. Rooms that none can take go on here, for the caller to drain.
func (m *Member) Evacuate(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, evacuateTimeout)
	defer cancel()
	reachable := m.announceLeaving(ctx)
	var transfers sync.WaitGroup
	to := &destinations{member: m, sent: map[serverID]int{}, silent: map[serverID]bool{}}
	m.updateView()
	// A room that has only just arrived here must wait for its players, and so for another pass.
	for tried := map[string]bool{}; ctx.Err() == nil; wait.Sleep(ctx, pollInterval) {
		var rooms []string
		m.server.WithHost(func(now time.Time, h *host.Host) { rooms = h.Evacuate(now) })
		rooms = slices.DeleteFunc(rooms, func(room string) bool { return tried[room] })
		if len(rooms) == 0 || !reachable {
			break
		}
		began, gap := time.Now(), min(transferGap, transferSpread/time.Duration(len(rooms)))
		for i, room := range rooms {
			if !wait.Sleep(ctx, time.Until(began.Add(time.Duration(i)*gap))) {
				break
			}
			var saved []byte
			var players int
			m.server.WithHost(func(now time.Time, h *host.Host) { saved, players = h.BeginTransfer(now, room) })
			tried[room] = saved != nil
			if tried[room] {
				transfers.Go(func() { m.transfer(ctx, to, room, saved, players) })
			}
		}
	}
	transfers.Wait()
	m.awaitTakeover(ctx)
}

// announceLeaving reports whether NATS answers, so that no room is stopped to wait for one that does not.
func (m *Member) announceLeaving(ctx context.Context) bool {
	m.leaving.Store(true)
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	data := m.data.Load()
	return data != nil && m.sendHeartbeat(ctx, data) == nil
}

func (m *Member) transfer(ctx context.Context, to *destinations, room string, saved []byte, players int) {
	request := encode(transferRequest{Version: version, From: m.id, Room: saved})
	var target *netproto.Server
	problem := errors.New("there is no other server")
	for asked := map[serverID]bool{}; target == nil; {
		p, ok := to.next(asked, players)
		if !ok {
			m.log.Warn("a room cannot move, and goes on here", "room", room, "error", problem)
			break
		}
		asked[p.id] = true
		if err := m.requestTransfer(ctx, p, request); err != nil {
			problem = fmt.Errorf("%s: %w", p.Address, err)
			to.declined(p, players, errors.Is(err, context.DeadlineExceeded))
		} else {
			target = new(p.server())
			m.registry.reserve(roomKey(room), time.Now().Add(reserveFor))
		}
	}
	m.server.WithHost(func(now time.Time, h *host.Host) { h.FinishTransfer(now, room, target) })
}

func (m *Member) requestTransfer(ctx context.Context, p peer, request []byte) error {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	reply, err := m.conn.RequestWithContext(ctx, m.transferSubject(p.id), request)
	if err != nil {
		return err
	}
	var result transferReply
	if err := json.Unmarshal(reply.Data, &result); err != nil || !result.Taken {
		return cmp.Or(err, errors.New(result.Reason))
	}
	return nil
}

// acceptRoom answers a transfer request.
func (m *Member) acceptRoom(msg *nats.Msg) {
	var request transferRequest
	err := json.Unmarshal(msg.Data, &request)
	if request.Version != version {
		err = fmt.Errorf("the offer has version %d, and it reads version %d", request.Version, version)
	}
	if err == nil {
		m.server.WithHost(func(now time.Time, h *host.Host) { err = h.RestoreRoom(now, string(request.From), request.Room) })
	}
	result := transferReply{Taken: err == nil}
	if err != nil {
		result.Reason = err.Error()
	}
	_ = msg.Respond(encode(result)) // without an answer the room stays where it was
}

// awaitTakeover holds the names of the rooms that have moved until their new servers have
// taken them over, so that no third server finds one free.
func (m *Member) awaitTakeover(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, leaveTimeout)
	defer cancel()
	for {
		_, keys := m.listings()
		if _, reserved := m.registry.unusedNames(time.Now(), keys); reserved == 0 || !wait.Sleep(ctx, pollInterval) {
			return
		}
	}
}

// destinations spread a server's rooms over the others, ahead of what their heartbeats say.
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
		d.peers = d.member.registry.peers() // once, since later heartbeats would count the players twice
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

// declined takes back a room's players. A server that did not reply is offered no more rooms.
func (d *destinations) declined(p peer, players int, silent bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.sent[p.id] -= players
	d.silent[p.id] = d.silent[p.id] || silent
}
