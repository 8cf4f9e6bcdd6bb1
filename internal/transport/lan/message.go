package lan

import (
	"bytes"
	"encoding/binary"
	"math"
	"net/netip"

	"github.com/snakewire/snakewire/internal/format/text"
)

// Later releases add fields at the end. A change that cannot be skipped takes a new magic.
const (
	queryMagic  = "SNKW1?"
	answerMagic = "SNKW1!"

	// querySize is as large as the largest answer, with room for it to grow, so that a forged
	// query gains its sender nothing.
	querySize = 256
)

// A nonce ties an answer to the query that it answers.
type nonce [8]byte

// A serverID is drawn at each start. It shows that answers from several addresses are one game.
type serverID [8]byte

type answer struct {
	nonce  nonce
	server serverID
	// listen has an unspecified address if the game is at whichever one the answer came from.
	listen     netip.AddrPort
	players    uint16
	name, mode string
}

// answerFields is the part of an answer that has a fixed size.
type answerFields struct {
	Nonce         nonce
	Server        serverID
	Addr          [16]byte
	Port, Players uint16
}

func encodeQuery(n nonce) []byte {
	data := make([]byte, querySize)
	copy(data[copy(data, queryMagic):], n[:])
	return data
}

func parseQuery(data []byte) (nonce, bool) {
	rest, ok := bytes.CutPrefix(data, []byte(queryMagic))
	if !ok || len(rest) < len(nonce{}) {
		return nonce{}, false
	}
	return nonce(rest), true
}

// describe puts a game into the answer, within the format's limits.
func (a *answer) describe(g Game) {
	a.name, a.mode = text.Name(g.Name), text.Name(g.Mode)
	a.players = uint16(min(max(g.Players, 0), math.MaxUint16))
}

func (a answer) encode() []byte {
	// Append fails only for a type without a fixed size.
	data, _ := binary.Append([]byte(answerMagic), binary.BigEndian,
		answerFields{a.nonce, a.server, a.listen.Addr().As16(), a.listen.Port(), a.players})
	for _, s := range []string{a.name, a.mode} {
		data = append(append(data, byte(len(s))), s...)
	}
	return data
}

// parseAnswer returns text that is safe to print.
func parseAnswer(data []byte) (answer, bool) {
	rest, ok := bytes.CutPrefix(data, []byte(answerMagic))
	var f answerFields
	n, err := binary.Decode(rest, binary.BigEndian, &f)
	if !ok || err != nil || f.Port == 0 {
		return answer{}, false
	}
	rest = rest[n:]
	a := answer{
		nonce: f.Nonce, server: f.Server, players: f.Players,
		listen: netip.AddrPortFrom(netip.AddrFrom16(f.Addr).Unmap(), f.Port),
	}
	for _, field := range []*string{&a.name, &a.mode} {
		if len(rest) == 0 || int(rest[0]) >= len(rest) {
			return answer{}, false
		}
		end := 1 + int(rest[0])
		*field, rest = text.Name(string(rest[1:end])), rest[end:]
	}
	return a, true
}
