// Package recent remembers, for a short time, who has been on a server and what players have
// reported. Its JSON is stored and shared in a fleet, so fields may be added but never renamed.
package recent

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/transport/connlimit"
)

// A Person is a player as one session showed them. A guest has no ID.
type Person struct {
	Name    string          `json:"name"`
	ID      ledger.PlayerID `json:"id"`
	Address netip.Addr      `json:"address"`
}

// Is reports whether who is the person's name, their id or the start of it. A whole id is never
// taken for a name.
func (p Person) Is(who string) bool {
	return p.ID.Matches(who) || !ledger.PlayerID(strings.ToLower(who)).Valid() && strings.EqualFold(p.Name, who)
}

// Ban returns a ban with only its target set: the person's key, or a guest's address.
func (p Person) Ban() ledger.Ban {
	if p.ID == "" {
		return ledger.Ban{Addresses: connlimit.Network(p.Address), Name: p.Name}
	}
	return ledger.Ban{Player: p.ID, Name: p.Name}
}

// A Visit is when a person was last on a server.
type Visit struct {
	Person
	LastSeen time.Time `json:"last_seen"`
	// Server is the address of another server of the fleet, or empty for this one.
	Server string `json:"server,omitempty"`
}

// A Report is one player's complaint about another, with the room's last lines of chat.
type Report struct {
	At     time.Time `json:"at"`
	Room   string    `json:"room"`
	Player Person    `json:"player"`
	By     Person    `json:"by"`
	Reason string    `json:"reason"`
	Chat   []Line    `json:"chat"`
	Server string    `json:"server,omitempty"`
}

// A Line is something said in a room. Reported marks the reported player's own, since
// anyone can take their name.
type Line struct {
	Name     string `json:"name"`
	Text     string `json:"text"`
	Reported bool   `json:"reported"`
}

// Records are a copy of what one or more servers remember.
type Records struct {
	Visits  []Visit  `json:"visits,omitempty"`
	Reports []Report `json:"reports,omitempty"`
}

// A Query asks for the reports, or else for visits: all, or those of whoever [Person.Is] Who.
type Query struct {
	Reports bool   `json:"reports,omitempty"`
	Who     string `json:"who,omitempty"`
}

// Select returns what a query asks for, newest first.
func (r Records) Select(q Query) Records {
	if q.Reports {
		return Records{Reports: slices.SortedStableFunc(slices.Values(r.Reports), func(a, b Report) int { return b.At.Compare(a.At) })}
	}
	visits := slices.SortedFunc(slices.Values(r.Visits), newestFirst)
	seen := map[Person]bool{}
	return Records{Visits: slices.DeleteFunc(visits, func(v Visit) bool {
		again := seen[v.Person]
		seen[v.Person] = true
		return again || q.Who != "" && !v.Is(q.Who)
	})}
}

func newestFirst(a, b Visit) int {
	return cmp.Or(b.LastSeen.Compare(a.LastSeen), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID), a.Address.Compare(b.Address))
}

// Merge adds records that come from a file, or from the server with that address. It makes
// their text safe to print.
func (r *Records) Merge(other Records, server string) {
	for _, v := range other.Visits {
		r.Visits = append(r.Visits, Visit{v.clean(), v.LastSeen, server})
	}
	for _, report := range other.Reports {
		chat := []Line{}
		for _, line := range report.Chat {
			chat = append(chat, Line{text.Name(line.Name), text.Line(line.Text), line.Reported})
		}
		r.Reports = append(r.Reports, Report{report.At, text.Name(report.Room), report.Player.clean(), report.By.clean(), text.Line(report.Reason), chat, server})
	}
}

func (p Person) clean() Person {
	if !p.ID.Valid() {
		p.ID = ""
	}
	return Person{text.Name(p.Name), p.ID, p.Address.WithZone("")}
}
