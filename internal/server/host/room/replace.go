package room

import (
	"slices"
	"time"
)

// Replace gives a member's place, with its seats, to another client.
func (r *Room) Replace(now time.Time, old, next *Member) {
	next.ID, next.Hold = old.ID, 0
	r.Members[slices.Index(r.Members, old)] = next
	if r.Match != nil {
		r.Match.Remove(old)
		r.Match.Add(now, next)
	}
	r.Reconnect(now, next)
}
