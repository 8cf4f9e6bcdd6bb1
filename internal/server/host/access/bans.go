// Package access decides what a client may do: it keeps the bans, and counts what each session,
// each address and the whole server has used. Every error that it returns is a [lobby.Refusal].
package access

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

// Bans holds the latest ban and the latest mute for each target.
type Bans map[banKey]ledger.Ban

type banKey struct {
	player    ledger.PlayerID
	addresses netip.Prefix
	mute      bool
}

func keyOf(b ledger.Ban) banKey { return banKey{b.Player, b.Addresses.Masked(), b.Mute} }

// Set takes a ban, a mute or the lifting of either. It reports false for one that is
// invalid, known already, or older than the one that it would replace.
func (bans Bans) Set(b ledger.Ban) bool {
	old := bans[keyOf(b)]
	if !b.Valid() || old.At.After(b.At) || old.At.Equal(b.At) && old.Valid() && old.Lifted == b.Lifted {
		return false
	}
	bans[keyOf(b)] = b
	return true
}

// Stamp returns b with a time that is later than that of the ban that it replaces, even
// if the clock has gone back.
func (bans Bans) Stamp(now time.Time, b ledger.Ban) ledger.Ban {
	b.At = slices.MaxFunc([]time.Time{now, bans[keyOf(b)].At.Add(time.Millisecond)}, time.Time.Compare).UTC()
	return b
}

// Outlasts reports whether b would replace a ban that lasts at least as long.
func (bans Bans) Outlasts(b ledger.Ban) bool {
	old, found := bans[keyOf(b)]
	return found && !old.Lifted && (old.Until.IsZero() || !b.Until.IsZero() && !old.Until.Before(b.Until))
}

// Active returns the bans and mutes that are in force, oldest first.
func (bans Bans) Active(now time.Time) []ledger.Ban {
	active := slices.DeleteFunc(slices.Collect(maps.Values(bans)), func(b ledger.Ban) bool { return !b.Holds(now) })
	slices.SortFunc(active, func(a, b ledger.Ban) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Key(), b.Key())) })
	return active
}

// AllowConnect refuses a client who is banned.
func (bans Bans) AllowConnect(now time.Time, player ledger.PlayerID, addr netip.Addr) error {
	return bans.check(now, player, addr, false)
}

// AllowChat refuses a client who is muted.
func (bans Bans) AllowChat(now time.Time, player ledger.PlayerID, addr netip.Addr) error {
	return bans.check(now, player, addr, true)
}

func (bans Bans) check(now time.Time, player ledger.PlayerID, addr netip.Addr, mute bool) error {
	if len(bans) == 0 {
		return nil
	}
	keys := []banKey{{player: player, mute: mute}}
	addr = addr.Unmap()
	for bits := range addr.BitLen() + 1 {
		addresses, _ := addr.Prefix(bits) // the length is in range
		keys = append(keys, banKey{addresses: addresses, mute: mute})
	}
	for _, key := range keys {
		if b, found := bans[key]; found && b.Holds(now) {
			return Explain(now, b)
		}
	}
	return nil
}

// Explain returns what the target of a ban or a mute is told.
func Explain(now time.Time, b ledger.Ban) lobby.Refusal {
	why := refuse(lobby.Banned, "you are banned from this server")
	if b.Mute {
		why = refuse(lobby.Muted, "you are muted on this server")
	}
	if !b.Until.IsZero() {
		why.Text += " for another " + text.Duration(b.Until.Sub(now).Round(time.Second))
	}
	if b.Reason != "" {
		why.Text = text.Line(why.Text + ": " + b.Reason)
	}
	return why
}

func refuse(code lobby.Code, format string, args ...any) lobby.Refusal {
	return lobby.Refusal{Code: code, Text: fmt.Sprintf(format, args...)}
}
