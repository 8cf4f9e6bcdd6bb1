package admin

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/store"
)

// recent asks this server and its fleet. The warning names the servers that did not answer.
func (a Handler) recent(q recent.Query) (records recent.Records, warning string) {
	var silent []string
	if a.Fleet != nil {
		records, silent = a.Fleet(q)
	}
	if len(silent) > 0 {
		warning = "no answer came from " + strings.Join(silent, ", ") + ", which may be out of reach or of the first release"
	}
	records.Merge(a.Server.Recent(), "")
	return records.Select(q), warning
}

// onlyOne returns the first of people who are all the same player, and otherwise lists them.
func onlyOne(target string, people []recent.Person) (recent.Person, error) {
	var targets []string
	for _, p := range people {
		if t := p.Ban().Target(); !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	if len(targets) == 1 {
		return people[0], nil
	}
	const listed = 3
	return recent.Person{}, fmt.Errorf("%q could be any of %d players, such as %s; give one from 'admin recent' or 'admin scores'",
		target, len(targets), strings.Join(targets[:min(len(targets), listed)], ", "))
}

func ranked(rows []store.Row, is func(recent.Person) bool) (people []recent.Person) {
	for _, row := range rows {
		if p := (recent.Person{Name: row.Name, ID: row.Player}); is(p) {
			people = append(people, p)
		}
	}
	return people
}

// findAbsent finds a player who is not on this server: among the fleet's recent visits, or else on
// the leaderboard, which has no addresses.
func (a Handler) findAbsent(target string) (recent.Person, error) {
	var people []recent.Person
	records, warning := a.recent(recent.Query{Who: target})
	for _, v := range records.Visits {
		people = append(people, v.Person)
	}
	if s := a.Server.Store(); s != nil && len(people) == 0 {
		people = ranked(s.Top(math.MaxInt, ""), func(p recent.Person) bool { return p.Is(target) })
	}
	if len(people) > 0 {
		return onlyOne(target, people)
	}
	if id := ledger.PlayerID(strings.ToLower(target)); id.Valid() {
		return recent.Person{ID: id}, nil
	}
	return recent.Person{}, fmt.Errorf("nobody here, lately or on the leaderboard is %q; %s", target, cmp.Or(warning, "give a name, id or address from 'admin recent'"))
}

// forget finds its player in any season, by the name that is shown there or one used lately.
func (a Handler) forget(target string) (string, error) {
	s := a.Server.Store()
	if s == nil {
		return "", errNoStore
	}
	records, _ := a.recent(recent.Query{Who: target})
	if sessions, _ := a.findSessions(target); strings.HasPrefix(target, "@") && len(sessions) > 0 {
		records.Visits = []recent.Visit{{Person: recent.Person{ID: sessions[0].Player}}}
	}
	is := func(p recent.Person) bool {
		return p.Is(target) || slices.ContainsFunc(records.Visits, func(v recent.Visit) bool { return v.ID == p.ID })
	}
	people := ranked(s.Top(math.MaxInt, ""), is)
	seasons, err := s.Seasons()
	for i := len(seasons) - 1; i >= 0 && len(people) == 0 && err == nil; i-- {
		var rows []store.Row
		rows, err = s.SeasonRows(seasons[i].Name)
		people = ranked(rows, is)
	}
	if len(people) == 0 {
		return "", cmp.Or(err, fmt.Errorf("nobody on the leaderboard is %q; 'admin scores' lists who is", target))
	}
	who, err := onlyOne(target, people)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("took %s (%s) off the leaderboard", who.ID, who.Name), s.SaveRemoval(ledger.Removal{Player: who.ID, At: time.Now().UTC()})
}
