// Package transfer moves a room between servers: it writes the room down, reads it back, and
// keeps the restored room still until its players have reconnected. How the bytes travel is
// up to the caller.
//
// Players follow only the old server's redirect, so only one copy of a room is ever played.
// If the old server never hears that the new one has the room, it plays on, and the copy
// ends when its seats time out.
package transfer

import (
	"encoding/json"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/rating"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A server reads every version up to its own, and skips fields that it does not know. Version 2
// is for a room with an added rule, so that servers which do not read Needs refuse it.
const version1, version2 = 1, 2

// A document is a room as JSON. What the protocol can say goes as its messages, which are
// checked and cleaned on reading.
type document struct {
	Version    int                  `json:"version"`
	Needs      []string             `json:"needs,omitempty"` // names from the feature table
	Room       message              `json:"room"`
	Map        message              `json:"map"`
	Rotation   []message            `json:"turns"`
	Chat       []message            `json:"chat,omitempty"`
	Kind       string               `json:"kind,omitempty"`
	Password   []byte               `json:"password,omitempty"`
	Rotated    int                  `json:"rotated,omitempty"`
	Kicked     []kick               `json:"barred,omitempty"`
	Standings  map[string][3]uint16 `json:"standings,omitempty"` // played, won, points
	LastMember lobby.MemberID       `json:"last_member"`
	Players    []Player             `json:"players"` // in the order of the room's members
	Match      *savedMatch          `json:"match,omitempty"`
}

// A kick keeps an identity out of the room for a while longer.
type kick struct {
	Identity []byte        `json:"identity"`
	Left     time.Duration `json:"left_ns"`
}

// A Player is the session of one member.
type Player struct {
	Token    []byte            `json:"token"`
	Name     string            `json:"name"`
	Colour   uint8             `json:"colour"`
	Key      []byte            `json:"key,omitempty"`
	Addr     netip.Addr        `json:"addr"`
	Identity []byte            `json:"identity"`
	Features netproto.Features `json:"features"`
	Handled  uint32            `json:"handled"`
	Match    netproto.MatchID  `json:"match"`
	RTT      time.Duration     `json:"rtt_ns"`
	Window   [2]uint8          `json:"window,omitzero"` // width, height
	// Queued is a Sit message, if the member waits for seats.
	Queued message `json:"queued,omitempty"`
}

type savedMatch struct {
	Position []byte `json:"position"`
	// Seated is a Room message with nothing but settings and occupants.
	Seated message `json:"roster"`
	rating.Tally
}

// A message is the body of one protocol message.
type message []byte

func encode(m netproto.Message) message { return netproto.Append(nil, m)[2:] }

// Encode writes a room down. Kind names the open room that it is one of, if any. For each
// member, session returns what the room does not know: Token, Name, Key, Addr and Handled.
func Encode(now time.Time, r *room.Room, rules feature.Table, kind string, tally rating.Tally, session func(*room.Member) Player) []byte {
	return EncodeEdited(now, r, rules, kind, tally, session, func(*lobby.Saved, []Player) {})
}

// EncodeEdited is [Encode], and first lets edit change the copies of the lobby and its players.
func EncodeEdited(
	now time.Time, r *room.Room, rules feature.Table, kind string, tally rating.Tally,
	session func(*room.Member) Player, edit func(*lobby.Saved, []Player),
) []byte {
	saved := r.Lobby.Save(now)
	var players []Player
	for _, v := range saved.Visitors {
		m := r.Member(v.ID)
		p := session(m)
		p.Colour, p.Identity = v.Colour, []byte(v.Identity)
		p.Window = [...]uint8{uint8(v.Window.Width), uint8(v.Window.Height)}
		p.Features, p.Match, p.RTT = m.Link().Features, m.MatchID, m.RTT()
		if party, queued := saved.Queued[v.ID]; queued {
			p.Queued = encode(&netproto.Sit{Party: party})
		}
		players = append(players, p)
	}
	saved.Idlers = nil // their time starts afresh
	edit(&saved, players)
	d := document{
		Version: version1, Needs: rules.UsedBy(r.Lobby.Playlist()...).Names(),
		Room: encode(&netproto.Room{Info: saved.Info}), Map: encode(&netproto.MapData{Map: r.Lobby.Map()}),
		Kind: kind, Password: []byte(saved.Password), Rotated: saved.Rotated, LastMember: r.LastMember, Standings: map[string][3]uint16{},
		Players: players,
	}
	if len(d.Needs) > 0 {
		d.Version = version2
	}
	for _, settings := range saved.Turns {
		d.Rotation = append(d.Rotation, encode(&netproto.Configure{Settings: settings}))
	}
	for _, line := range saved.Chat {
		d.Chat = append(d.Chat, encode(&netproto.Chat{Line: line}))
	}
	for _, identity := range slices.Sorted(maps.Keys(saved.Barred)) {
		d.Kicked = append(d.Kicked, kick{[]byte(identity), saved.Barred[identity]})
	}
	for name, s := range saved.Standings {
		d.Standings[name] = [...]uint16{s.Played, s.Won, s.Points}
	}
	if m := r.Match; m != nil {
		seated := slices.DeleteFunc(slices.Clone(m.Seats[:]), func(o lobby.Occupant) bool { return o == lobby.Occupant{} })
		d.Match = &savedMatch{
			Position: netproto.EncodePosition(m.State.Position),
			Seated:   encode(&netproto.Room{Info: lobby.Info{Settings: saved.Settings, Occupants: seated}}),
			Tally:    tally,
		}
	}
	data, _ := json.Marshal(d) // none of its types can fail
	return data
}
