package netproto

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/tick"
)

// These messages travel as the items of datagrams.

// Moves carries a client's moves.
type Moves struct {
	Match MatchID
	tick.Moves
}

func (*Moves) kind() kind { return kindMoves }
func (m *Moves) code(c *coder) {
	number(c, &m.Match, 8)
	c.tick(&m.Through)
	c.nearTick(&m.Seen, m.Through, 16)
	list(c, &m.Turns, 6, tick.MaxTurns, func(turn *tick.Turn) {
		c.seat(&turn.Seat)
		c.move(&turn.Dir)
		c.nearTick(&turn.Tick, m.Through, 8)
	})
	follows := m.Unnoticed > 0
	c.lastFlag(&follows)
	if follows {
		number(c, &m.Unnoticed, 3)
	}
	c.boosts(min(len(m.Turns), tick.MaxTurns), func(i int) *game.Dir { return &m.Turns[i].Dir })
}

// Ping asks for an ack, which measures the round trip and keeps a NAT's mapping. It is as
// long as the Challenge that may answer it.
type Ping struct{}

func (*Ping) kind() kind    { return kindPing }
func (*Ping) code(c *coder) { c.array(make([]byte, 4)) }

// Challenge asks a client to prove that it receives at the address that it sends from.
type Challenge struct{ Nonce uint32 }

func (*Challenge) kind() kind      { return kindChallenge }
func (m *Challenge) code(c *coder) { number(c, &m.Nonce, 32) }

// Echo answers a Challenge.
type Echo struct{ Nonce uint32 }

func (*Echo) kind() kind      { return kindEcho }
func (m *Echo) code(c *coder) { number(c, &m.Nonce, 32) }

// Quality says that the sender is losing datagrams, so that the other side repeats its own.
type Quality struct {
	// Loss is in thousandths.
	Loss uint16
}

func (*Quality) kind() kind      { return kindQuality }
func (m *Quality) code(c *coder) { number(c, &m.Loss, 16) }

// A Health sums up a player's link.
type Health uint8

// From best to worst.
const (
	Good Health = iota
	// Lossy links are losing packets, or have no UDP.
	Lossy
	// Lagging links have lately missed a tick.
	Lagging
	// Lost links are silent.
	Lost
)

// A SeatLink is how one seat's player is connected.
type SeatLink struct {
	Seat   game.Seat
	Health Health
	RTT    time.Duration
	// Hold is how long a level room holds back this player's frames.
	Hold time.Duration `json:",omitempty"`
}

// Links tells a client how the people in its room are connected.
type Links struct{ Links []SeatLink }

func (*Links) kind() kind { return kindLinks }
func (m *Links) code(c *coder) {
	list(c, &m.Links, 6, game.MaxSeats, func(l *SeatLink) {
		c.seat(&l.Seat)
		enum(c, &l.Health, 2, "the health")
		c.millis(&l.RTT, 11)
	})
	held := slices.ContainsFunc(m.Links, func(l SeatLink) bool { return l.Hold >= time.Millisecond })
	c.lastFlag(&held)
	for i := 0; held && i < min(len(m.Links), game.MaxSeats); i++ {
		c.millis(&m.Links[i].Hold, 8)
	}
}

// Late tells a client by how much a turn missed its seal.
type Late struct {
	Match MatchID
	tick.LateTurn
}

func (*Late) kind() kind { return kindLate }
func (m *Late) code(c *coder) {
	number(c, &m.Match, 8)
	c.tick(&m.Tick)
	c.millis(&m.By, 16)
	c.seat(&m.Seat)
}

// AskSnapshot asks for the match's state.
type AskSnapshot struct {
	// Desync is set when the client's hash differed from a frame's.
	Desync bool
}

func (*AskSnapshot) kind() kind      { return kindAskSnapshot }
func (m *AskSnapshot) code(c *coder) { c.flag(&m.Desync) }

// Emotes is the number of emotes.
const Emotes = 8

// Emote is a one-key remark by a seat, which the server passes on to the room.
type Emote struct {
	Seat game.Seat
	// Emote is below Emotes.
	Emote uint8
}

func (*Emote) kind() kind { return kindEmote }
func (m *Emote) code(c *coder) {
	c.seat(&m.Seat)
	enum(c, &m.Emote, 3, "the emote")
}

// Goodbye ends the session and frees its seats at once.
type Goodbye struct{}

func (*Goodbye) kind() kind  { return kindGoodbye }
func (*Goodbye) code(*coder) {}
