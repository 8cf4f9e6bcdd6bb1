package transfer

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

// An absentClient has not reconnected, so nothing is sent to it.
type absentClient struct {
	match.Client
	link   match.Link
	player Player
}

func (c absentClient) Link() match.Link { return c.link }

func TestAVersion1RoomIsWrittenBackByteForByte(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	data, err := os.ReadFile("../testdata/transfer-v1.json")
	require.NoError(t, err)
	saved, err := Decode(now, data, nil, nil)
	require.NoError(t, err)
	var members []*room.Member
	for _, p := range saved.Players {
		out := sender.New(netproto.NewLink(now, netproto.ServerSide, 1, netproto.Key{}), 0)
		members = append(members, &room.Member{Client: absentClient{link: match.Link{Sender: out, Features: p.Features}, player: p}})
	}
	r := room.New(saved.Lobby, false, &match.Shared{Random: rand.NewChaCha8([32]byte{})}, nil)
	saved.Restore(now, r, members)
	for _, m := range members {
		m.MatchID-- // restoring began a new timeline
	}
	again := Encode(now, r, nil, saved.Kind, saved.Tally, func(m *room.Member) Player { return m.Client.(absentClient).player })
	assert.Equal(t, string(bytes.TrimSpace(data)), string(again))
}
