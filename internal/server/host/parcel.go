package host

import (
	"encoding/json"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// parcelVersion changes only when an older server could not do without something new.
// A server reads every version up to its own, and skips fields that it does not know.
const parcelVersion = 1

// A parcel is a room on its way between servers. What the protocol can say goes as its
// messages, which are checked and cleaned on reading.
type parcel struct {
	Version   int                  `json:"version"`
	Room      wire                 `json:"room"`
	Map       wire                 `json:"map"`
	Turns     []wire               `json:"turns"`
	Chat      []wire               `json:"chat,omitempty"`
	Kind      string               `json:"kind,omitempty"`
	Password  []byte               `json:"password,omitempty"`
	Rotated   int                  `json:"rotated,omitempty"`
	Barred    []packedBar          `json:"barred,omitempty"`
	Standings map[string][3]uint16 `json:"standings,omitempty"` // played, won, points
	// LastMember is the highest ID that the room has given.
	LastMember lobby.MemberID `json:"last_member"`
	// Players are in the order of the room's members.
	Players []packedPlayer `json:"players"`
	Match   *packedMatch   `json:"match,omitempty"`
}

type packedBar struct {
	Identity []byte        `json:"identity"`
	Left     time.Duration `json:"left_ns"`
}

type packedPlayer struct {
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
}

type packedMatch struct {
	Position []byte `json:"position"`
	// Roster is a room with nothing but settings and occupants.
	Roster wire `json:"roster"`
	// The rest is its tally.
	Stints   []packedStint `json:"stints,omitempty"`
	Forfeits int           `json:"forfeits,omitempty"`
	Counted  bool          `json:"counted,omitempty"`
}

type packedStint struct {
	Member   lobby.MemberID  `json:"member"`
	Player   ledger.PlayerID `json:"player,omitempty"`
	Seat     game.Seat       `json:"seat"`
	Name     string          `json:"name"`
	Team     uint8           `json:"team,omitempty"`
	Starter  bool            `json:"starter,omitempty"`
	Gone     bool            `json:"gone,omitempty"`
	Forfeit  int             `json:"forfeit,omitempty"`
	Longest  uint16          `json:"longest"`
	Reported uint16          `json:"reported,omitempty"`
}

// A wire is the body of one message.
type wire []byte

func wireOf(m netproto.Message) wire { return netproto.Append(nil, m)[2:] }

func parseWire[M netproto.Message](w wire) (M, error) {
	parsed, err := netproto.Parse(w)
	m, ok := parsed.(M)
	if err == nil && !ok {
		err = errors.New("a message is of the wrong kind")
	}
	return m, err
}

func (r *room) pack(now time.Time) []byte {
	saved := r.lobby.Save(now)
	p := parcel{
		Version: parcelVersion, Room: wireOf(&netproto.Room{Info: saved.Info}), Map: wireOf(&netproto.MapData{Map: r.lobby.Map()}),
		Kind: r.kind, Password: []byte(saved.Password), Rotated: saved.Rotated, LastMember: r.lastMember, Standings: map[string][3]uint16{},
	}
	for _, settings := range saved.Turns {
		p.Turns = append(p.Turns, wireOf(&netproto.Configure{Settings: settings}))
	}
	for _, line := range saved.Chat {
		p.Chat = append(p.Chat, wireOf(&netproto.Chat{Line: line}))
	}
	for _, identity := range slices.Sorted(maps.Keys(saved.Barred)) {
		p.Barred = append(p.Barred, packedBar{[]byte(identity), saved.Barred[identity]})
	}
	for name, s := range saved.Standings {
		p.Standings[name] = [...]uint16{s.Played, s.Won, s.Points}
	}
	for _, v := range saved.Visitors {
		s := r.session(v.ID)
		p.Players = append(p.Players, packedPlayer{
			Token: s.token[:], Name: s.name, Colour: v.Colour, Key: []byte(s.caller.Key), Addr: s.caller.Addr,
			Identity: []byte(v.Identity), Features: s.features, Handled: s.handled, Match: s.viewer.match, RTT: s.rtt(),
		})
	}
	if m := r.match; m != nil {
		seated := slices.DeleteFunc(slices.Clone(m.roster.seats[:]), func(o lobby.Occupant) bool { return o == lobby.Occupant{} })
		p.Match = &packedMatch{
			Position: netproto.EncodePosition(m.state.Position),
			Roster:   wireOf(&netproto.Room{Info: lobby.Info{Settings: saved.Settings, Occupants: seated}}),
			Forfeits: r.tally.Forfeits, Counted: r.tally.Closed,
		}
		for _, st := range r.tally.Stints {
			p.Match.Stints = append(p.Match.Stints, packedStint(st))
		}
	}
	data, _ := json.Marshal(p) // none of its types can fail
	return data
}
