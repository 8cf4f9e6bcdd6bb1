package lobby

// A map that was chosen to suit the crowd may have no seat for a latecomer, though the room has.
// The latecomer is queued, and watches until a seat is free or the match ends.

// seatParty seats a party that has passed checkParty, or queues it.
func (r *Room) seatParty(m *member, p Party) {
	m.queued = &p
	r.seatQueued() // before changed looks for an owner among those who are seated
	r.changed()
}

// seatQueued seats the parties that there is room for, in order of arrival.
func (r *Room) seatQueued() {
	for _, m := range r.members {
		if p := m.queued; p != nil && (p.Watch || r.seatsWith(m.ID, *p) <= r.capacity()) {
			m.queued = nil
			r.takeSeats(m, *p)
		}
	}
}

// seatsQueued counts the seats that are promised to all members but one.
func (r *Room) seatsQueued(except MemberID) (n int) {
	for _, m := range r.members {
		if m.queued != nil && m.ID != except {
			n += 1 + len(m.queued.Guests) - r.count(heldBy(m.ID))
		}
	}
	return n
}
