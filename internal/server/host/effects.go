package host

import (
	"math"
	"net/netip"

	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/netproto"
)

// Effects are what a host wants done. None of them may make it wait.
type Effects struct {
	Writes []Write
	// Closes come after the writes to the same connections.
	Closes    []ConnID
	Datagrams []Datagram
	// BotJobs are to be run outside the driver's lock, and then finished inside it.
	BotJobs       []*match.BotJob
	Events        []Event
	Outcomes      []Outcome
	ScoreRequests []ScoreRequest
	History       []matchlog.Update
	// Bans are the moderators', which are in force and have yet to be saved.
	Bans []ledger.Ban
	// Reported says that [Host.Recent] has a new report.
	Reported bool
	// FleetChanged says that there are new [Host.Lookups] or [Host.Listings].
	FleetChanged bool
}

// TakeEffects returns what the calls since the last one have asked for. The lists are valid
// until the next call on the host; the bytes in them are the driver's to keep.
func (h *Host) TakeEffects() Effects {
	e := h.effects
	h.effects = Effects{Writes: e.Writes[:0], Closes: e.Closes[:0], Datagrams: e.Datagrams[:0]}
	e.BotJobs, h.matches.BotJobs = h.matches.BotJobs, h.matches.BotJobs[:0]
	return e
}

// A Write is one framed message. Its bytes may be shared with other writes.
type Write struct {
	Conn ConnID
	Data []byte
}

// A Datagram goes out of the UDP socket.
type Datagram struct {
	To   Route
	Data []byte
}

// An Event is a line for the log. The fields that do not apply are empty.
type Event struct {
	What   string
	Room   string
	Player string
	Addr   netip.Addr
	ID     ledger.PlayerID
	// By and ByID are the player who has done something to Player.
	By     string
	ByID   ledger.PlayerID
	Detail string
	// Warning marks what the log should have even if it is set to leave out the everyday.
	Warning bool
	// Fault marks something that the person who runs the server should look into.
	Fault bool
}

func (h *Host) log(e Event) { h.effects.Events = append(h.effects.Events, e) }

// An Outcome is a result to be saved, with the sessions to tell once it has been.
type Outcome struct {
	ledger.Result
	Sessions map[ledger.PlayerID]netproto.SessionID
}

// A ScoreRequest asks the driver for the leaderboard, which it gives to [Host.Send].
type ScoreRequest struct {
	Session netproto.SessionID
	Player  ledger.PlayerID
}

// ScoreRow returns a record as it goes to a client.
func ScoreRow(rank int, r ledger.Record, asker ledger.PlayerID) netproto.Score {
	return netproto.Score{
		Rank: uint32(rank), Name: r.Name, Tag: r.Player.Tag(), You: r.Player == asker,
		Rating: uint16(min(max(r.Rating, 0), math.MaxUint16)), Played: r.Played, Wins: r.Wins, Longest: r.Longest,
	}
}
