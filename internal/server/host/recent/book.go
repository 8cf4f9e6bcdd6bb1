package recent

import (
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/transport/connlimit"
	"github.com/snakewire/snakewire/lobby"
)

// Past a limit the oldest go. Those for an address keep one person from pushing out what is
// known of the others.
const (
	maxVisits, maxVisitsPerAddress   = 20_000, 256
	maxReports, maxReportsPerAddress = 500, 50
	// An address may make reportBurst reports in any reportWindow.
	reportBurst, reportWindow = 10, 10 * time.Minute
)

// A Book holds one server's visits and reports. The zero value keeps nothing.
type Book struct {
	// Keep is how long each is kept. It may be changed at any time.
	Keep time.Duration

	visits  map[netip.Prefix][]Visit // oldest first
	count   int                      // of visits
	reports []Report                 // oldest first
}

// AddVisit replaces the same person's last visit.
func (b *Book) AddVisit(v Visit) {
	if b.Keep == 0 {
		return
	}
	if b.visits == nil {
		b.visits = map[netip.Prefix][]Visit{}
	}
	network := connlimit.Network(v.Address)
	b.count -= len(b.visits[network])
	own := slices.DeleteFunc(b.visits[network], func(old Visit) bool { return old.Person == v.Person })
	b.visits[network] = append(own[max(0, len(own)+1-maxVisitsPerAddress):], v)
	b.count += len(b.visits[network])
	if b.count > maxVisits {
		// A tenth goes at once, so that a full book is seldom sorted.
		last := slices.SortedFunc(slices.Values(b.allVisits()), newestFirst)[maxVisits*9/10]
		b.dropVisits(func(v Visit) bool { return newestFirst(v, last) > 0 })
	}
}

// AddReport keeps a report, or returns a [lobby.Refusal].
func (b *Book) AddReport(r Report) error {
	if b.Keep == 0 {
		return lobby.Refusal{Code: lobby.BadRequest, Text: "this server keeps no reports; tell its host another way"}
	}
	var own []int
	for i, old := range b.reports {
		if connlimit.Network(old.By.Address) == connlimit.Network(r.By.Address) {
			own = append(own, i)
		}
	}
	switch {
	case len(own) >= reportBurst && r.At.Sub(b.reports[own[len(own)-reportBurst]].At) < reportWindow:
		return lobby.Refusal{Code: lobby.TooFast, Text: "too many reports have come from your address; wait a few minutes"}
	case len(own) >= maxReportsPerAddress:
		b.reports = slices.Delete(b.reports, own[0], own[0]+1)
	case len(b.reports) >= maxReports:
		b.reports = slices.Delete(b.reports, 0, 1)
	}
	b.reports = append(b.reports, r)
	return nil
}

// Restore gives an empty book the records of an earlier run.
func (b *Book) Restore(r Records) {
	for _, v := range slices.Backward(r.Select(Query{}).Visits) {
		b.AddVisit(v)
	}
	b.reports = slices.Clone(r.Reports[max(0, len(r.Reports)-maxReports):])
}

// Records forgets what has been kept for long enough, and returns the rest.
func (b *Book) Records(now time.Time) Records {
	b.dropVisits(func(v Visit) bool { return now.Sub(v.LastSeen) >= b.Keep })
	b.reports = slices.DeleteFunc(b.reports, func(r Report) bool { return now.Sub(r.At) >= b.Keep })
	return Records{b.allVisits(), slices.Clone(b.reports)}
}

func (b *Book) allVisits() (all []Visit) {
	for _, own := range b.visits {
		all = append(all, own...)
	}
	return all
}

func (b *Book) dropVisits(drop func(Visit) bool) {
	for network, own := range b.visits {
		kept := slices.DeleteFunc(own, drop)
		b.count -= len(own) - len(kept)
		b.visits[network] = kept
		if len(kept) == 0 {
			delete(b.visits, network)
		}
	}
}
