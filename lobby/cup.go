package lobby

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cup"
)

// tableFor is how long a cup's table is shown before the next match starts by itself.
const tableFor = 15 * time.Second

type (
	// A Cup is the table of a number of matches, with points by place.
	Cup = cup.Table
	// A CupRow is one player's part in a cup.
	CupRow = cup.Row
)

// configureCup follows new settings. A cup that is under way keeps its table.
func (r *Room) configureCup() {
	s := r.settings
	switch {
	case s.Cup == 0:
		r.cup = Cup{}
		return
	case !r.cup.Over():
		r.cup.Matches = max(s.Cup, r.cup.Played)
	case s.Cup != r.cup.Matches:
		r.cup = Cup{Matches: s.Cup}
	}
	r.cup.NextMode = s.Rules.Mode
}

func (r *Room) resetCup() {
	r.cup = Cup{Matches: r.settings.Cup, NextMode: r.cup.NextMode, NextMap: r.cup.NextMap}
}

func (r *Room) arenaTime() game.Tick { return game.Tick(cup.ArenaTime / r.settings.Period) }

func (r *Room) beginCupMatch() {
	if r.cup.Over() {
		r.resetCup()
	}
	if rules := &r.settings.Rules; rules.Mode.DropIn() && rules.TimeLimit == 0 {
		rules.TimeLimit = r.arenaTime()
	}
	var players []game.Player
	for _, o := range r.occupants {
		players = append(players, o.Player)
	}
	cup.Begin(&r.cup, players)
}

// endCupMatch takes back the time limit that an arena was lent.
func (r *Room) endCupMatch() {
	if rules := &r.settings.Rules; rules.Mode.DropIn() && rules.TimeLimit == r.arenaTime() {
		rules.TimeLimit = 0
	}
}

// OutOfRounds reports whether a cup's match is to be finished after the round that has just ended.
func (r *Room) OutOfRounds(s *game.State) bool {
	return r.settings.Cup > 0 && s.RoundEnd != 0 && s.Round >= cup.MostRounds(s.Rules.Rounds)
}

// awardMatch gives a match that was cut short to the side in the lead, unless that is shared.
func awardMatch(placings []Placing, s *game.State) {
	side := s.Side(placings[0].Seat)
	shared := slices.ContainsFunc(placings, func(p Placing) bool { return p.Place == 1 && !side.Has(p.Seat) })
	for i := range placings {
		placings[i].Won = !shared && side.Has(placings[i].Seat)
	}
	ranked(placings)
}

func (r *Room) scoreCupMatch() {
	var finishers []cup.Finisher
	for _, p := range r.placings {
		finishers = append(finishers, cup.Finisher{Player: p.Player, Place: p.Place, Won: p.Won})
	}
	cup.Score(&r.cup, finishers)
	r.cup.NextMode = cup.ModeAfter(r.settings.Rules.Mode)
}

// EndCup lets the owner close a cup between two matches. The table as it stands is final.
func (r *Room) EndCup(now time.Time, id MemberID) error {
	if err := r.requireOwnerBetweenMatches(now, id, "end the cup"); err != nil {
		return err
	}
	if r.cup.Played == 0 || r.cup.Over() {
		return OutOfOrder.refuse("no cup is under way")
	}
	r.cup.Matches = r.cup.Played
	r.unreadyAll(now)
	r.phase, r.until, r.pauseEnds = Results, time.Time{}, time.Time{}
	r.changed()
	return nil
}
