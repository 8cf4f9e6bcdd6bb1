package admin

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/transport/connlimit"
)

// parseAddresses reads an address or a range. One IPv6 address stands for its /64.
func parseAddresses(target string) (netip.Prefix, bool) {
	if addr, err := netip.ParseAddr(target); err == nil {
		return connlimit.Network(addr), true
	}
	addresses, err := netip.ParsePrefix(target)
	return addresses.Masked(), err == nil
}

// findSessions returns the sessions that a target names: all at an address, or else all of one
// player. A player can take any name, so a name that fits two people is an error.
func (a Handler) findSessions(target string) ([]host.SessionInfo, error) {
	addresses, isAddress := parseAddresses(target)
	sessions := a.sessions()
	if digits, marked := strings.CutPrefix(target, "@"); marked {
		if n, err := strconv.ParseUint(digits, 10, 64); err == nil {
			return slices.DeleteFunc(sessions, func(v host.SessionInfo) bool { return v.Number != host.SessionNumber(n) }), nil
		}
	}
	sessions = slices.DeleteFunc(sessions, func(v host.SessionInfo) bool {
		if isAddress {
			return !(ledger.Ban{Addresses: addresses}).Covers("", v.Addr)
		}
		return !recent.Person{Name: v.Name, ID: v.Player}.Is(target)
	})
	if isAddress || len(sessions) < 2 || !slices.ContainsFunc(sessions, func(v host.SessionInfo) bool { return v.Player == "" || v.Player != sessions[0].Player }) {
		return sessions, nil
	}
	return nil, fmt.Errorf("%q could be any of %d players; use a session such as @%d from 'admin players'", target, len(sessions), sessions[0].Number)
}

func (a Handler) kick(r Request) (string, error) {
	sessions, err := a.findSessions(r.Target)
	if err != nil {
		return "", err
	}
	if len(sessions) == 0 {
		return "", fmt.Errorf("nobody here is %q; 'admin players' lists who is", r.Target)
	}
	var names []string
	a.Server.WithHost(func(now time.Time, h *host.Host) {
		for _, v := range sessions {
			h.Kick(now, v.Number, r.Text)
			names = append(names, v.Name)
		}
	})
	return "kicked " + strings.Join(names, ", "), nil
}

// banTargets returns bans with only their targets set. A guest has no key, so is banned by address.
func (a Handler) banTargets(r Request) (bans []ledger.Ban, err error) {
	if addresses, ok := parseAddresses(r.Target); ok {
		return []ledger.Ban{{Addresses: addresses}}, nil
	}
	var who recent.Person
	sessions, err := a.findSessions(r.Target)
	if len(sessions) > 0 {
		who = recent.Person{Name: sessions[0].Name, ID: sessions[0].Player, Address: sessions[0].Addr}
	} else if err == nil {
		who, err = a.findAbsent(r.Target)
	}
	switch {
	case err != nil:
		return nil, err
	case (who.ID == "" || r.Address) && !who.Address.IsValid():
		return nil, fmt.Errorf("the address of %q is not known; find it in the log and give that", r.Target)
	case who.ID != "" && r.Address:
		return []ledger.Ban{who.Ban(), {Addresses: connlimit.Network(who.Address), Name: who.Name}}, nil
	}
	return []ledger.Ban{who.Ban()}, nil
}

func (a Handler) ban(r Request) (string, error) {
	bans, err := a.banTargets(r)
	if err != nil {
		return "", err
	}
	for i := range bans {
		b := &bans[i]
		b.Mute, b.Reason = r.Verb == Mute, r.Text
		if r.For > 0 {
			b.Until = time.Now().Add(r.For).UTC()
		}
	}
	return a.enforce(r.Verb, bans)
}

// unban lifts all that the target names, so that a player banned by key and by address
// can be let back by name.
func (a Handler) unban(r Request) (string, error) {
	addresses, isAddress := parseAddresses(r.Target)
	sessions, _ := a.findSessions(r.Target) // one who is muted may have changed their name
	inForce := slices.DeleteFunc(a.bans(), func(b ledger.Ban) bool { return b.Mute != (r.Verb == Unmute) })
	bans := slices.DeleteFunc(slices.Clone(inForce), func(b ledger.Ban) bool {
		named := b.Player.Matches(r.Target) || b.Name != "" && strings.EqualFold(b.Name, r.Target) ||
			slices.ContainsFunc(sessions, func(v host.SessionInfo) bool { return b.Covers(v.Player, v.Addr) })
		if isAddress {
			named = b.Addresses == addresses
		}
		return !named
	})
	// A player who has left may be remembered by another name than the ban has.
	if len(bans) == 0 && !isAddress {
		if who, err := a.findAbsent(r.Target); err == nil && who.ID != "" {
			bans = slices.DeleteFunc(inForce, func(b ledger.Ban) bool { return b.Player != who.ID })
		}
	}
	if len(bans) == 0 {
		return "", fmt.Errorf("there is nothing to lift for %q; 'admin bans' lists the bans and mutes", r.Target)
	}
	for i := range bans {
		bans[i].Lifted, bans[i].By, bans[i].ByName = true, "", ""
	}
	return a.enforce(r.Verb, bans)
}

func (a Handler) enforce(verb Verb, bans []ledger.Ban) (string, error) {
	var who []string
	var problems []error
	for _, b := range bans {
		problems = append(problems, a.Server.Ban(b))
		who = append(who, b.Target())
		if b.Name != "" {
			who[len(who)-1] += " (" + b.Name + ")"
		}
	}
	done := map[Verb]string{Ban: "banned", Unban: "unbanned", Mute: "muted", Unmute: "unmuted"}[verb] + " " + strings.Join(who, ", ")
	if err := errors.Join(problems...); err != nil {
		return "", fmt.Errorf("%s, but only until the server stops, since that could not be saved: %w", done, err)
	}
	return done, nil
}
