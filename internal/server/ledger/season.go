package ledger

import "time"

// A Season is a leaderboard that has been closed. It has the results made up to Ended.
type Season struct {
	Name  string    `json:"name"`
	Ended time.Time `json:"ended"`
}

// A Removal takes a player off every season's leaderboard. Their results after At count afresh.
type Removal struct {
	Player PlayerID  `json:"player"`
	At     time.Time `json:"at"`
}
