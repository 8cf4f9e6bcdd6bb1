package admin

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/ledger"
)

// shortID is the least of a player's id that names them: the tag on the leaderboard.
const shortID = 8

func namesID(target string, id ledger.PlayerID) bool {
	return len(target) >= shortID && strings.HasPrefix(string(id), strings.ToLower(target))
}

// addressesIn reads an address or a range. One IPv6 address stands for its /64.
func addressesIn(target string) (netip.Prefix, bool) {
	if addr, err := netip.ParseAddr(target); err == nil {
		return ledger.Site(addr), true
	}
	addresses, err := netip.ParsePrefix(target)
	return addresses.Masked(), err == nil
}

// present returns the sessions that a target names: all at an address, or else all of one
// player. A player can take any name, so one that could mean two people means neither.
func (d Desk) present(target string) ([]host.Visitor, error) {
	addresses, isAddress := addressesIn(target)
	visitors := d.visitors()
	if digits, marked := strings.CutPrefix(target, "@"); marked {
		if n, err := strconv.ParseUint(digits, 10, 64); err == nil {
			return slices.DeleteFunc(visitors, func(v host.Visitor) bool { return v.Number != host.SessionNumber(n) }), nil
		}
	}
	visitors = slices.DeleteFunc(visitors, func(v host.Visitor) bool {
		if isAddress {
			return !(ledger.Ban{Addresses: addresses}).Covers("", v.Addr)
		}
		return !namesID(target, v.Player) && (ledger.PlayerID(target).Valid() || !strings.EqualFold(v.Name, target))
	})
	if isAddress || len(visitors) < 2 || !slices.ContainsFunc(visitors, func(v host.Visitor) bool { return v.Player == "" || v.Player != visitors[0].Player }) {
		return visitors, nil
	}
	return nil, fmt.Errorf("%q could be any of %d players; use a session such as @%d from 'admin players'", target, len(visitors), visitors[0].Number)
}

func (d Desk) kick(r Request) (string, error) {
	visitors, err := d.present(r.Target)
	if err != nil {
		return "", err
	}
	if len(visitors) == 0 {
		return "", fmt.Errorf("nobody here is %q; 'admin players' lists who is", r.Target)
	}
	var names []string
	d.Server.WithHost(func(now time.Time, h *host.Host) {
		for _, v := range visitors {
			h.Kick(now, v.Number, r.Text)
			names = append(names, v.Name)
		}
	})
	return "kicked " + strings.Join(names, ", "), nil
}

// aim returns bans that have only their targets. A guest has no key, so is banned by address.
func (d Desk) aim(r Request) (bans []ledger.Ban, err error) {
	if addresses, ok := addressesIn(r.Target); ok {
		return []ledger.Ban{{Addresses: addresses}}, nil
	}
	visitors, err := d.present(r.Target)
	switch {
	case err != nil:
		return nil, err
	case len(visitors) == 0 && r.Address:
		return nil, fmt.Errorf("nobody here is %q, so their address is not known; find it in the log and give that", r.Target)
	case len(visitors) == 0:
		return d.aimAtAbsent(r.Target)
	}
	v := visitors[0]
	if v.Player != "" {
		bans = append(bans, ledger.Ban{Player: v.Player, Name: v.Name})
	}
	if v.Player == "" || r.Address {
		if !v.Addr.IsValid() {
			return nil, fmt.Errorf("%s has no address", v.Name)
		}
		bans = append(bans, ledger.Ban{Addresses: ledger.Site(v.Addr), Name: v.Name})
	}
	return bans, nil
}

// aimAtAbsent looks on the leaderboard.
func (d Desk) aimAtAbsent(target string) (bans []ledger.Ban, err error) {
	whole := ledger.PlayerID(strings.ToLower(target))
	if s := d.Server.Store(); s != nil {
		for _, row := range s.Top(math.MaxInt, "") {
			if namesID(target, row.Player) || !whole.Valid() && strings.EqualFold(row.Name, target) {
				bans = append(bans, ledger.Ban{Player: row.Player, Name: row.Name})
			}
		}
	}
	switch {
	case len(bans) > 1:
		return nil, fmt.Errorf("%q could be any of %d players; use an id from 'admin scores'", target, len(bans))
	case len(bans) == 1:
		return bans, nil
	case whole.Valid():
		return []ledger.Ban{{Player: whole}}, nil
	}
	return nil, fmt.Errorf("nobody here or on the leaderboard is %q; give a name, session, id or address from 'admin players'", target)
}

func (d Desk) ban(r Request) (string, error) {
	bans, err := d.aim(r)
	if err != nil {
		return "", err
	}
	for i := range bans {
		b := &bans[i]
		if b.Mute, b.Reason = r.Verb == Mute, r.Text; r.For > 0 {
			b.Until = time.Now().Add(r.For).UTC()
		}
	}
	return d.enforce(r.Verb, bans)
}

// unban lifts all that the target names, so that a player banned by key and by address
// can be let back by name.
func (d Desk) unban(r Request) (string, error) {
	addresses, isAddress := addressesIn(r.Target)
	visitors, _ := d.present(r.Target) // one who is muted may have changed their name
	bans := slices.DeleteFunc(d.bans(), func(b ledger.Ban) bool {
		named := namesID(r.Target, b.Player) || b.Name != "" && strings.EqualFold(b.Name, r.Target) ||
			slices.ContainsFunc(visitors, func(v host.Visitor) bool { return b.Covers(v.Player, v.Addr) })
		if isAddress {
			named = b.Addresses == addresses
		}
		return !named || b.Mute != (r.Verb == Unmute)
	})
	if len(bans) == 0 {
		return "", fmt.Errorf("there is nothing to lift for %q; 'admin bans' lists the bans and mutes", r.Target)
	}
	for i := range bans {
		bans[i].Lifted = true
	}
	return d.enforce(r.Verb, bans)
}

func (d Desk) enforce(verb Verb, bans []ledger.Ban) (string, error) {
	var who []string
	var problems []error
	for _, b := range bans {
		problems = append(problems, d.Server.Ban(b))
		if who = append(who, b.Target()); b.Name != "" {
			who[len(who)-1] += " (" + b.Name + ")"
		}
	}
	done := map[Verb]string{Ban: "banned", Unban: "unbanned", Mute: "muted", Unmute: "unmuted"}[verb] + " " + strings.Join(who, ", ")
	if err := errors.Join(problems...); err != nil {
		return "", fmt.Errorf("%s, but only until the server stops, since that could not be saved: %w", done, err)
	}
	return done, nil
}
