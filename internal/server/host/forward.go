package host

import (
	"time"

	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/server/host/fleetview"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/netproto"
)

type (
	Limits    = access.Limits         // Limits -> access.Limits
	Think     = match.BotJob          // Think -> match.BotJob
	FleetView = fleetview.View        // FleetView -> fleetview.View
	Peer      = fleetview.Peer        // Peer -> fleetview.Peer
	SeatMark  = fleetview.TokenDigest // SeatMark -> fleetview.TokenDigest
	Finding   = LookupResult          // Finding -> LookupResult
	ScoreAsk  = ScoreRequest          // ScoreAsk -> ScoreRequest
	Visitor   = SessionInfo           // Visitor -> SessionInfo
)

var (
	PastDueBounds = match.PastDueBounds // PastDueBounds -> match.PastDueBounds
	CompareRooms  = roomlist.Compare    // CompareRooms -> roomlist.Compare
	Suffixed      = roomlist.WithSuffix // Suffixed -> roomlist.WithSuffix
)

// h.Thought(now, job) -> job.Finish(now)
func (h *Host) Thought(now time.Time, job *match.BotJob) { job.Finish(now) }

// Tell -> Send
func (h *Host) Tell(now time.Time, id netproto.SessionID, m netproto.Message) { h.Send(now, id, m) }

// Stamp -> StampBan
func (h *Host) Stamp(now time.Time, b ledger.Ban) ledger.Ban { return h.StampBan(now, b) }

// Visitors -> Sessions
func (h *Host) Visitors() []SessionInfo { return h.Sessions() }

// WindDown -> Drain
func (h *Host) WindDown(now, deadline time.Time, reason string) { h.Drain(now, deadline, reason) }

// SeeFleet -> SetFleetView
func (h *Host) SeeFleet(now time.Time, view fleetview.View) { h.SetFleetView(now, view) }

// Found -> FinishLookup
func (h *Host) Found(now time.Time, l *Lookup, r LookupResult) { h.FinishLookup(now, l, r) }

// Grant -> GrantName
func (h *Host) Grant(now time.Time, room, name string) { h.GrantName(now, room, name) }

// Yield -> YieldName
func (h *Host) Yield(now time.Time, room string) { h.YieldName(now, room) }

// Depart -> BeginTransfer
func (h *Host) Depart(now time.Time, name string) ([]byte, int) { return h.BeginTransfer(now, name) }

// Departed -> FinishTransfer
func (h *Host) Departed(now time.Time, name string, to *netproto.Server) {
	h.FinishTransfer(now, name, to)
}

// Arrive -> RestoreRoom
func (h *Host) Arrive(now time.Time, from string, data []byte) error {
	return h.RestoreRoom(now, from, data)
}
