// Package feature says which feature bits a room's settings need. A client runs the rules
// itself, so it must never be put in a match with a rule that it does not have. The server,
// replays and room transfers all ask the one table here.
package feature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A Rule is a mode, item, event or option that version 1 of the protocol does not have.
type Rule struct {
	// Name is shown to players and stored in files, so it never changes.
	Name string
	Bit  netproto.Features
	// UsedBy reports whether a match under these rules can meet it.
	UsedBy func(game.Rules) bool
}

// A Table is a set of rules.
type Table []Rule

// Rules has every rule that this release adds to version 1.
var Rules = Table{
	{Name: "boost", Bit: netproto.Boosting, UsedBy: func(r game.Rules) bool { return r.Boost }},
}

// UsedBy returns the rules that any of the settings use.
func (t Table) UsedBy(settings ...lobby.Settings) Table {
	return slices.DeleteFunc(slices.Clone(t), func(rule Rule) bool {
		return !slices.ContainsFunc(settings, func(s lobby.Settings) bool { return rule.UsedBy(s.Rules) })
	})
}

// MissingFrom returns the rules that a client with these features does not have.
func (t Table) MissingFrom(has netproto.Features) Table {
	return slices.DeleteFunc(slices.Clone(t), func(rule Rule) bool { return has&rule.Bit != 0 })
}

// Bits returns the features that stand for the rules.
func (t Table) Bits() (bits netproto.Features) {
	for _, rule := range t {
		bits |= rule.Bit
	}
	return bits
}

// Names returns what a file stores to say that it needs the rules.
func (t Table) Names() (names []string) {
	for _, rule := range t {
		names = append(names, rule.Name)
	}
	return names
}

func (t Table) String() string { return strings.Join(t.Names(), " and ") }

// Check names the first of a file's rules that is not in the table.
func (t Table) Check(names []string) error {
	for _, name := range names {
		if !slices.Contains(t.Names(), name) {
			return fmt.Errorf("it uses the rule %q; update Snakewire", text.Name(name))
		}
	}
	return nil
}
