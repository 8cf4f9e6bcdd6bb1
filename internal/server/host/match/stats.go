package match

import (
	"math/bits"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/tick"
)

// Stats are totals over all of a server's matches.
type Stats struct {
	Seals, EarlySends uint64
	// BusySeals were made while the server was overloaded.
	BusySeals uint64
	// CatchUp sums how far past due ticks were sealed, and WorstPastDue is the furthest.
	CatchUp, WorstPastDue time.Duration
	// LateMoves missed their seal. LateTurns are those among them that changed direction.
	LateMoves, LateTurns uint64
	StandIns, Desyncs    uint64
	// Swerves counts the moves that mercy replaced.
	Swerves uint64
	// PastDue is a histogram of the seals that were not early, by [PastDueBounds].
	PastDue [len(PastDueBounds)]uint64
}

// PastDueBounds are the upper bounds of the histogram. The last is the longest catch-up time.
var PastDueBounds = [...]time.Duration{
	time.Millisecond, 2 * time.Millisecond, 5 * time.Millisecond, 10 * time.Millisecond,
	25 * time.Millisecond, 50 * time.Millisecond, 100 * time.Millisecond, 250 * time.Millisecond,
}

func (m *Match) countSeal(now time.Time, sealed *tick.Sealed) {
	stats := &m.shared.Stats
	stats.Seals++
	stats.Swerves += uint64(bits.OnesCount32(uint32(sealed.Swerved)))
	if sealed.PastDue < 0 {
		stats.EarlySends++
	} else {
		stats.CatchUp += sealed.PastDue
		stats.WorstPastDue = max(stats.WorstPastDue, sealed.PastDue)
		if i, _ := slices.BinarySearch(PastDueBounds[:], sealed.PastDue); i < len(stats.PastDue) {
			stats.PastDue[i]++
		}
	}
	if m.shared.Load.Busy(now) {
		stats.BusySeals++
	}
	for _, v := range m.viewers {
		if v.peer.Seats&sealed.Missed != 0 {
			v.missedAt = now
			stats.LateMoves++
		}
	}
	for _, e := range sealed.Frame.Events {
		if e.Kind == game.StandInSteers {
			stats.StandIns++
		}
	}
}
