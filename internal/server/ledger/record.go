package ledger

import (
	"cmp"
	"math"
	"time"
)

const (
	// StartRating is the rating of a new player.
	StartRating = 1000
	// kFactor is the most that one match can move a rating, however many play.
	kFactor = 32
	// eloScale is the gap in rating at which one player is expected to win ten times as often.
	eloScale = 400
)

// A Record is the sum of one player's results.
type Record struct {
	Player PlayerID `json:"player"`
	// Name is the one used last.
	Name    string    `json:"name"`
	Rating  int       `json:"rating"`
	Played  uint32    `json:"played"`
	Wins    uint32    `json:"wins"`
	Longest uint16    `json:"longest"`
	Seen    time.Time `json:"seen"`
}

// NewRecord returns the record of a player with no results.
func NewRecord(id PlayerID) Record { return Record{Player: id, Rating: StartRating} }

// Add counts an entry of a result that was made at a time.
func (r *Record) Add(at time.Time, e Entry) {
	if !at.Before(r.Seen) {
		r.Name, r.Seen = e.Name, at.UTC()
	}
	r.Rating += e.Gain
	r.Longest = max(r.Longest, e.Longest)
	if e.Played {
		r.Played++
	}
	if e.Won {
		r.Wins++
	}
}

// BetterFirst is the order of the leaderboard.
func BetterFirst(a, b *Record) int {
	return cmp.Or(cmp.Compare(b.Rating, a.Rating), cmp.Compare(b.Wins, a.Wins),
		cmp.Compare(b.Longest, a.Longest), cmp.Compare(a.Player, b.Player))
}

// Rate sets each entry's Gain by Elo's rule, as if the player had met each rated opponent
// alone for an equal share of kFactor.
func (r *Result) Rate(rating func(PlayerID) int) {
	for i := range r.Entries {
		e := &r.Entries[i]
		var excess, opponents float64
		for j, other := range r.Entries {
			if i == j || e.Place == 0 || other.Place == 0 || e.Team != 0 && e.Team == other.Team {
				continue
			}
			score := 0.5 + 0.5*float64(cmp.Compare(other.Place, e.Place))
			expected := 1 / (1 + math.Pow(10, float64(rating(other.Player)-rating(e.Player))/eloScale))
			excess, opponents = excess+score-expected, opponents+1
		}
		e.Gain = int(math.Round(kFactor * excess / max(1, opponents)))
		if e.Absent {
			e.Gain = min(e.Gain, 0)
		}
	}
}
