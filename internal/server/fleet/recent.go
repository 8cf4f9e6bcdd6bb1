package fleet

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/snakewire/snakewire/internal/server/host/recent"
)

// askTimeout is how long the admin waits for a server's answer.
const askTimeout = 2 * time.Second

// Visits and reports go by request and reply, so that NATS stores no address and no chat.
type (
	recentRequest struct {
		Version int `json:"version"`
		recent.Query
	}
	recentReply struct {
		Version int `json:"version"`
		recent.Records
	}
)

func (m *Member) recentSubject(id serverID) string { return m.options.Prefix + ".recent." + string(id) }

// Recent asks the other servers what they remember. It returns the addresses of those that did not
// answer, as none of the first release does.
func (m *Member) Recent(q recent.Query) (all recent.Records, silent []string) {
	ctx, cancel := context.WithTimeout(context.Background(), askTimeout)
	defer cancel()
	peers := m.registry.peers()
	replies := make([]recentReply, len(peers))
	var asking sync.WaitGroup
	for i, p := range peers {
		asking.Go(func() {
			msg, err := m.conn.RequestWithContext(ctx, m.recentSubject(p.id), encode(recentRequest{version, q}))
			if err != nil || json.Unmarshal(msg.Data, &replies[i]) != nil {
				replies[i] = recentReply{}
			}
		})
	}
	asking.Wait()
	for i, p := range peers {
		if replies[i].Version == version {
			all.Merge(replies[i].Records, p.Address)
		} else {
			silent = append(silent, p.Address)
		}
	}
	slices.Sort(silent)
	return all, silent
}

// answerRecent leaves out the oldest, if all would not fit in a message.
func (m *Member) answerRecent(msg *nats.Msg) {
	var request recentRequest
	if json.Unmarshal(msg.Data, &request) != nil || request.Version != version {
		return
	}
	r := m.server.Recent().Select(request.Query)
	data := encode(recentReply{version, r})
	for int64(len(data)) > m.conn.MaxPayload() && len(r.Visits)+len(r.Reports) > 0 {
		r.Visits, r.Reports = r.Visits[:len(r.Visits)*3/4], r.Reports[:len(r.Reports)*3/4]
		data = encode(recentReply{version, r})
	}
	_ = msg.Respond(data) // the asker names a server that is silent
}
