package fleet

import (
	"encoding/base64"
	"encoding/json"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/fleetview"
	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// version is on all that goes through NATS. Later releases add fields, which this one
// skips, and raise it only for something that this one must not act on.
const version = 1

// seasonsVersion is on a batch of news with a season or a removal, and nothing else. The first
// release reads on past it, but keeps its bookmark there, so it catches up once it is upgraded.
const seasonsVersion = 2

// A serverID is a digest of a server's key and address.
type serverID string

// A heartbeat is a server's entry in the bucket of servers.
type heartbeat struct {
	Version     int    `json:"version"`
	Protocol    uint16 `json:"protocol"`
	Address     string `json:"address"`
	Fingerprint []byte `json:"fingerprint"`
	Players     int    `json:"players"`
	Limit       int    `json:"limit"`
	Leaving     bool   `json:"leaving,omitempty"`
}

// parseHeartbeat returns the zero heartbeat for one that gives no usable address. Its server is
// alive all the same, and keeps its names.
func parseHeartbeat(data []byte) (h heartbeat) {
	if json.Unmarshal(data, &h) != nil || h.Version != version || h.Protocol != netproto.Version {
		return heartbeat{}
	}
	if _, err := hostport.Parse(h.Address); err != nil || len(h.Fingerprint) != len(netproto.Server{}.Fingerprint) || h.Players < 0 || h.Limit <= 0 {
		return heartbeat{}
	}
	return h
}

func (h heartbeat) usable() bool { return h.Version != 0 }

func (h heartbeat) server() netproto.Server {
	return netproto.Server{Address: h.Address, Fingerprint: [32]byte(h.Fingerprint)}
}

func (h heartbeat) load() float64 { return float64(h.Players) / float64(h.Limit) }

// A claim is a name's entry in the bucket of rooms. An empty one frees the name.
type claim struct {
	Version int `json:"version"`
	// Owner means the same in every version.
	Owner serverID `json:"owner"`
	// Row is the body of a Rooms message with the room's row. It is empty until the room is made.
	Row []byte `json:"row,omitempty"`
	// Seats has eight bytes for each member, its [fleetview.TokenDigest].
	Seats []byte `json:"seats,omitempty"`
}

func roomKey(name string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(roomlist.Key(name)))
}

func encodeClaim(owner serverID, listing *host.Listing) []byte {
	c := claim{Version: version, Owner: owner}
	if listing != nil {
		c.Row = netproto.Append(nil, &netproto.Rooms{Rooms: []lobby.Summary{listing.Summary}})[2:]
		for _, digest := range listing.Seated {
			c.Seats = append(c.Seats, digest[:]...)
		}
	}
	return encode(c)
}

// parseClaim returns no row for a name that has no room yet, or whose room it cannot read.
func parseClaim(data []byte) (owner serverID, row *lobby.Summary, seats []fleetview.TokenDigest) {
	var c claim
	if err := json.Unmarshal(data, &c); err != nil || c.Version != version {
		return c.Owner, nil, nil
	}
	m, _ := netproto.Parse(c.Row)
	rooms, ok := m.(*netproto.Rooms)
	if !ok || len(rooms.Rooms) != 1 {
		return c.Owner, nil, nil
	}
	for size := len(fleetview.TokenDigest{}); len(c.Seats) >= size && len(seats) < lobby.MaxMembers; c.Seats = c.Seats[size:] {
		seats = append(seats, fleetview.TokenDigest(c.Seats))
	}
	return c.Owner, &rooms.Rooms[0], seats
}

// A newsBatch is one message in the stream of news.
type newsBatch struct {
	Version int           `json:"version"`
	News    []ledger.News `json:"news"`
}

// A transferRequest asks a server to take a room. Room has a version of its own.
type transferRequest struct {
	Version int             `json:"version"`
	From    serverID        `json:"from"`
	Room    json.RawMessage `json:"parcel"`
}

// A transferReply says whether the room was taken.
type transferReply struct {
	Taken  bool   `json:"taken"`
	Reason string `json:"reason,omitempty"`
}

func encode[T heartbeat | claim | newsBatch | transferRequest | transferReply | recentRequest | recentReply](v T) []byte {
	data, _ := json.Marshal(v) // none of these can fail
	return data
}
