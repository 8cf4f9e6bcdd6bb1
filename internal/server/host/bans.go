package host

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

// A banKey is what a ban is aimed at.
type banKey struct {
	player    ledger.PlayerID
	addresses netip.Prefix
	mute      bool
}

func keyOf(b ledger.Ban) banKey { return banKey{b.Player, b.Addresses.Masked(), b.Mute} }

// SetBan takes a ban, a mute or the lifting of either, unless a later one has the same
// key. Those who are here and whom it covers are sent away, or told.
func (h *Host) SetBan(now time.Time, b ledger.Ban) {
	old := h.bans[keyOf(b)]
	if !b.Valid() || old.At.After(b.At) || old.At.Equal(b.At) && old.Valid() && old.Lifted == b.Lifted {
		return
	}
	h.bans[keyOf(b)] = b
	if !b.Holds(now) {
		return
	}
	for _, s := range h.everyone() {
		switch {
		case !b.Covers(s.player(), s.caller.Addr):
		case b.Mute:
			s.notify(now, explainBan(now, b).Text)
		default:
			s.end(now, explainBan(now, b))
		}
	}
}

// Stamp returns b with a time that is later than that of the ban that it replaces, even
// if the clock has gone back.
func (h *Host) Stamp(now time.Time, b ledger.Ban) ledger.Ban {
	b.At = slices.MaxFunc([]time.Time{now, h.bans[keyOf(b)].At.Add(time.Millisecond)}, time.Time.Compare).UTC()
	return b
}

// Bans returns the bans and mutes that are in force, oldest first.
func (h *Host) Bans(now time.Time) []ledger.Ban {
	bans := slices.DeleteFunc(slices.Collect(maps.Values(h.bans)), func(b ledger.Ban) bool { return !b.Holds(now) })
	slices.SortFunc(bans, func(a, b ledger.Ban) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Key(), b.Key())) })
	return bans
}

// barred returns the refusal for a caller who is banned or, if that is what is asked, muted.
func (h *Host) barred(now time.Time, caller Caller, mute bool) error {
	if len(h.bans) == 0 {
		return nil
	}
	keys := []banKey{{player: ledger.IDOf(caller.Key), mute: mute}}
	addr := caller.Addr.Unmap()
	for bits := range addr.BitLen() + 1 {
		addresses, _ := addr.Prefix(bits) // the length is in range
		keys = append(keys, banKey{addresses: addresses, mute: mute})
	}
	for _, key := range keys {
		if b, found := h.bans[key]; found && b.Holds(now) {
			return explainBan(now, b)
		}
	}
	return nil
}

func explainBan(now time.Time, b ledger.Ban) lobby.Refusal {
	why := refuse(lobby.Banned, "you are banned from this server")
	if b.Mute {
		why = refuse(lobby.Muted, "you are muted on this server")
	}
	if !b.Until.IsZero() {
		why.Text += " for another " + b.Until.Sub(now).Round(time.Second).String()
	}
	if b.Reason != "" {
		why.Text = text.Line(why.Text + ": " + b.Reason)
	}
	return why
}
