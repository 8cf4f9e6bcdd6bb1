package host

import (
	"net/netip"
	"slices"
	"time"
)

// Effects are what a host wants done. None of them may make it wait.
type Effects struct {
	Writes []Write
	// Closes come after the writes to the same connections.
	Closes    []ConnID
	Datagrams []Datagram
	Thinks    []*Think
	Events    []Event
	Outcomes  []Outcome
	ScoreAsks []ScoreAsk
	// FleetNews says that there are new [Host.Lookups] or [Host.Listings].
	FleetNews bool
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

// An Event is worth a line in the log. The fields that do not apply are empty.
type Event struct {
	What   string
	Room   string
	Player string
	Addr   netip.Addr
	Detail string
	// Fault marks something that the host should look into.
	Fault bool
}

// Stats are totals since the host began.
type Stats struct {
	Seals, EarlySends uint64
	// BusySeals were made while the host was overloaded.
	BusySeals uint64
	// CatchUp sums how far past due ticks were sealed, and WorstPastDue is the furthest.
	CatchUp, WorstPastDue time.Duration
	// LateMoves missed their seal. LateTurns are those among them that changed direction.
	LateMoves, LateTurns         uint64
	StandIns, Desyncs            uint64
	JunkDatagrams                uint64
	WrongPasswords, RoomFailures uint64
	// PastDue counts the seals that were not early, each under the first of PastDueBounds
	// that it was within.
	PastDue [len(PastDueBounds)]uint64
}

// PastDueBounds reach to the longest catch-up.
var PastDueBounds = [...]time.Duration{
	time.Millisecond, 2 * time.Millisecond, 5 * time.Millisecond, 10 * time.Millisecond,
	25 * time.Millisecond, 50 * time.Millisecond, 100 * time.Millisecond, 250 * time.Millisecond,
}

func (s *Stats) countPastDue(d time.Duration) {
	if i, _ := slices.BinarySearch(PastDueBounds[:], d); i < len(s.PastDue) {
		s.PastDue[i]++
	}
}

func (h *Host) log(e Event) { h.effects.Events = append(h.effects.Events, e) }
