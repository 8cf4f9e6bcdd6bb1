package record

import (
	"time"

	"github.com/snakewire/snakewire/internal/solo/stage"
)

// A Streak counts the days in a row on which the daily challenge was played.
type Streak struct {
	// Last is the date of the latest of them.
	Last    string `toml:"last"`
	Days    int    `toml:"days"`
	Longest int    `toml:"longest"`
}

// At returns the days in a row. Today does not break the streak until it is over.
func (s Streak) At(now time.Time) int {
	if today := stage.Date(now); s.Last == today || s.Last == dayBefore(today) {
		return s.Days
	}
	return 0
}

func (s *Streak) add(date string) {
	switch {
	case date == s.Last || date == dayBefore(s.Last): // yesterday's, in a client that was left open
		return
	case s.Last == dayBefore(date):
		s.Days++
	default:
		s.Days = 1
	}
	s.Last, s.Longest = date, max(s.Longest, s.Days)
}

func dayBefore(date string) string {
	day, _ := time.Parse(time.DateOnly, date) // what is no date has the zero time, which matches none
	return stage.Date(day.Add(-stage.Day))
}
