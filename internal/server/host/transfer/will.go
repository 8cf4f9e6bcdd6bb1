package transfer

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/netproto"
)

const willVersion = 1

// A will is the rooms of a game that a player hosts, written down for an heir.
type will struct {
	Version int               `json:"version"`
	Rooms   []json.RawMessage `json:"rooms"`
}

// HeirToken returns what a seat's token becomes on one heir's server. It is a digest, so the heir
// can use it nowhere else.
func HeirToken(token netproto.Token, heir netproto.Standby) netproto.Token {
	sum := sha256.Sum256(binary.BigEndian.AppendUint16(slices.Concat([]byte("snakewire heir\n"), token[:], heir.Fingerprint[:]), heir.Port))
	return netproto.Token(sum[:])
}

// EncodeWill joins rooms that [EncodeEdited] has written, and leaves out those that do not fit.
func EncodeWill(rooms [][]byte) []byte {
	w, size := will{Version: willVersion}, len(`{"version":1,"rooms":[]}`)
	for _, room := range rooms {
		if size+len(room) < netproto.MaxWill {
			w.Rooms, size = append(w.Rooms, room), size+len(room)+1
		}
	}
	data, _ := json.Marshal(w) // none of its types can fail
	return data
}

// DecodeWill reads what [EncodeWill] wrote. It leaves out rooms that cannot be run here, and
// fails if that is all of them.
func DecodeWill(now time.Time, data []byte, rules feature.Table, maps []*game.Map) (rooms []*Saved, err error) {
	var w will
	if err := json.Unmarshal(data, &w); err != nil {
		return nil, fmt.Errorf("the will is malformed: %w", err)
	}
	if w.Version != willVersion {
		return nil, fmt.Errorf("the will is in version %d, and this client reads version %d", w.Version, willVersion)
	}
	failure := errors.New("the will has no room")
	for _, room := range w.Rooms {
		if saved, err := Decode(now, room, rules, maps); err == nil {
			rooms = append(rooms, saved)
		} else {
			failure = err
		}
	}
	if len(rooms) == 0 {
		return nil, failure
	}
	return rooms, nil
}

// CatchUp takes a later state of the saved match, unless someone has come or gone since.
func (s *Saved) CatchUp(later *game.State) {
	samePlayer := func(a, b game.Snake) bool { return a.Seated == b.Seated && a.Player == b.Player }
	if s.state == nil || later.Tick <= s.state.Tick || !slices.EqualFunc(s.state.Snakes, later.Snakes, samePlayer) {
		return
	}
	// A state must be on the room's own copy of the map.
	if state, err := netproto.DecodePosition(netproto.EncodePosition(later.Position), s.Lobby.Map()); err == nil {
		s.state, s.Tally.Tick = state, state.Tick
	}
}
