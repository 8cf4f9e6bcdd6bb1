package lobby

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/mapfit"
)

var botNames = [game.MaxSeats]string{
	"Adder", "Boa", "Cobra", "Mamba", "Krait", "Viper", "Taipan", "Racer",
	"Asp", "Python", "Garter", "Coral", "Habu", "Indigo", "Ribbon", "Dugite",
	"Mulga", "Urutu", "Cantil", "Gopher", "Keel", "Rinkhals", "Lora", "Whip",
	"Corn", "Milk", "Hognose", "Mamushi", "Tiger", "Sidewind", "Anaconda", "Boomslang",
}

func isPerson(o Occupant) bool { return !o.Bot }
func isBot(o Occupant) bool    { return o.Bot }
func isFiller(o Occupant) bool { return o.Filler }

func heldBy(id MemberID) func(Occupant) bool {
	return func(o Occupant) bool { return !o.Bot && o.Member == id }
}

// Seats returns those that a member steers.
func (r *Room) Seats(id MemberID) (seats game.SeatSet) {
	for _, o := range r.occupants {
		if heldBy(id)(o) {
			seats = seats.With(o.Seat)
		}
	}
	return seats
}

// Sit changes who plays at a member's keyboard, or makes the member a spectator.
func (r *Room) Sit(now time.Time, id MemberID, p Party) error {
	m, err := r.activeMember(now, id)
	if err != nil {
		return err
	}
	if err := r.checkParty(id, p); err != nil {
		return err
	}
	r.seatParty(m, p)
	return nil
}

// SetTeam moves one of a member's seats to a team. The owner may move any seat.
func (r *Room) SetTeam(now time.Time, id MemberID, seat game.Seat, team uint8) error {
	if _, err := r.activeMember(now, id); err != nil {
		return err
	}
	if err := r.requireBetweenMatches("change teams"); err != nil {
		return err
	}
	i := slices.IndexFunc(r.occupants, func(o Occupant) bool { return o.Seat == seat })
	switch {
	case i < 0 || team >= r.settings.Rules.Teams:
		return BadRequest.refuse("there is no such seat or team")
	case r.occupants[i].Member != id && r.owner != id:
		return NotOwner.refuse("only a room's owner can move others between teams")
	case r.phase == Countdown && r.owner != id: // which could undo a shuffle when it is too late to answer
		return OutOfOrder.refuse("you cannot change teams during the countdown")
	}
	r.occupants[i].Team = team
	r.changed()
	return nil
}

// AddBot lets the owner seat a bot.
func (r *Room) AddBot(now time.Time, id MemberID, level bots.Level) error {
	if err := r.requireOwnerBetweenMatches(now, id, "add bots"); err != nil {
		return err
	}
	if err := checkLevel(level); err != nil {
		return err
	}
	if len(r.occupants)-r.count(isFiller) >= r.capacity() {
		return r.refuseFull()
	}
	r.seatBot(level, false)
	r.changed()
	return nil
}

// RemoveBot lets the owner unseat a bot.
func (r *Room) RemoveBot(now time.Time, id MemberID, seat game.Seat) error {
	if err := r.requireOwnerBetweenMatches(now, id, "remove bots"); err != nil {
		return err
	}
	there := func(o Occupant) bool { return o.Bot && o.Seat == seat }
	if r.count(there) == 0 {
		return BadRequest.refuse("there is no bot in that seat")
	}
	r.unseat(there)
	r.settings.Fill = min(r.settings.Fill, len(r.occupants))
	r.changed()
	return nil
}

// BetweenRounds removes the bots that people have come to replace. They stay to the
// end of a round, or an arrival could decide it.
func (r *Room) BetweenRounds() {
	before := len(r.occupants)
	r.refill(true)
	if len(r.occupants) != before {
		r.revision++
	}
}

// capacity is how many can be seated now.
func (r *Room) capacity() int {
	if r.phase != Playing {
		return r.mostSeats()
	}
	return min(r.settings.Seats, r.board.Capacity())
}

// mostSeats is how many can be seated between matches, when the map can follow the crowd.
func (r *Room) mostSeats() int {
	if r.settings.FitMap {
		return min(r.settings.Seats, mapfit.MostSeats(r.options.Maps))
	}
	return min(r.settings.Seats, r.board.Capacity())
}

func (r *Room) refuseFull() error {
	return RoomFull.refuse("the room %s is full: it has %d seats", r.options.Name, r.mostSeats())
}

func (r *Room) count(match func(Occupant) bool) (n int) {
	for _, o := range r.occupants {
		if match(o) {
			n++
		}
	}
	return n
}

func (r *Room) checkParty(id MemberID, p Party) error {
	switch {
	case len(p.Guests) >= MaxParty:
		return BadRequest.refuse("at most %d can share a keyboard", MaxParty)
	case !p.Watch && r.seatsWith(id, p)+r.seatsQueued(id) > r.mostSeats():
		return r.refuseFull()
	}
	return nil
}

// seatsWith counts the seats that would be taken, but for fillers, if a member had this party.
func (r *Room) seatsWith(id MemberID, p Party) int {
	return len(r.occupants) - r.count(isFiller) - r.count(heldBy(id)) + 1 + len(p.Guests)
}

// takeSeats keeps the seats that the member has, so a guest can come or go in mid-match.
func (r *Room) takeSeats(m *member, p Party) {
	want := 1 + len(p.Guests)
	if p.Watch {
		want, m.Ready = 0, false
	}
	for r.count(heldBy(m.ID)) > want {
		r.unseatLast(heldBy(m.ID))
	}
	if r.phase != Playing { // in a match, a new name would be a new player
		r.renameGuests(m, p.Guests)
	}
	for n := r.count(heldBy(m.ID)); n < want; n++ {
		name := m.Name
		if n > 0 {
			name = r.freeName(p.Guests[n-1])
		}
		r.seat(Occupant{Player: game.Player{Name: name, Colour: m.colour}, Member: m.ID})
		if n == 0 { // so that one who watches for a while comes back in the same colour
			m.colour = r.occupants[len(r.occupants)-1].Colour
		}
	}
}

func (r *Room) renameGuests(m *member, names []string) {
	var guests []*Occupant
	for i := range r.occupants {
		if o := &r.occupants[i]; o.Member == m.ID && o.Name != m.Name {
			guests, o.Name = append(guests, o), ""
		}
	}
	for i, guest := range guests {
		guest.Name = r.freeName(names[i])
	}
}

func (r *Room) refill(mayRemove bool) {
	want := min(r.settings.Fill, r.capacity())
	if len(r.members) == 0 {
		want, mayRemove = 0, true
	}
	for len(r.occupants) < want {
		r.seatBot(r.settings.FillLevel, true)
	}
	for mayRemove && len(r.occupants) > want && r.count(isFiller) > 0 {
		r.unseatFiller()
	}
}

// unseatFiller takes one from the largest team that has any, so that the teams stay even.
func (r *Room) unseatFiller() {
	var team uint8
	largest := 0
	for _, o := range slices.Backward(r.occupants) {
		if size := r.teamSize(o.Team); o.Filler && size > largest {
			team, largest = o.Team, size
		}
	}
	r.unseatLast(func(o Occupant) bool { return o.Filler && o.Team == team })
}

func (r *Room) teamSize(team uint8) int {
	return r.count(func(o Occupant) bool { return o.Team == team })
}

func (r *Room) seatBot(level bots.Level, filler bool) {
	name := botNames[max(0, slices.IndexFunc(botNames[:], func(name string) bool { return !r.nameTaken(name) }))]
	r.seat(Occupant{Player: game.Player{Name: r.freeName(name), Bot: true}, Level: level, Filler: filler})
}

// seat gives o the lowest free seat, a free colour and the smallest team.
func (r *Room) seat(o Occupant) {
	if len(r.occupants) >= r.capacity() {
		r.unseatFiller()
	}
	for r.count(func(other Occupant) bool { return other.Seat == o.Seat }) > 0 {
		o.Seat++
	}
	colourTaken := func(other Occupant) bool { return other.Colour == o.Colour }
	if o.Colour >= game.Colours || r.count(colourTaken) > 0 {
		for o.Colour = 0; r.count(colourTaken) > 0; {
			o.Colour++
		}
	}
	// Of equal teams, the one with more fillers can make way.
	fillers := func(team uint8) int {
		return r.count(func(other Occupant) bool { return other.Filler && other.Team == team })
	}
	for team := range r.settings.Rules.Teams {
		if cmp.Or(r.teamSize(team)-r.teamSize(o.Team), fillers(o.Team)-fillers(team)) < 0 {
			o.Team = team
		}
	}
	r.occupants = append(r.occupants, o)
}

func (r *Room) unseat(match func(Occupant) bool) { r.occupants = slices.DeleteFunc(r.occupants, match) }

func (r *Room) unseatLast(match func(Occupant) bool) {
	for i, o := range slices.Backward(r.occupants) {
		if match(o) {
			r.occupants = slices.Delete(r.occupants, i, i+1)
			return
		}
	}
}

func (r *Room) nameTaken(name string) bool {
	return slices.ContainsFunc(r.members, func(m *member) bool { return strings.EqualFold(m.Name, name) }) ||
		r.count(func(o Occupant) bool { return strings.EqualFold(o.Name, name) }) > 0
}

func (r *Room) freeName(wish string) string {
	wish = text.Name(wish)
	if wish == "" {
		wish = "player"
	}
	name := wish
	for n := 2; r.nameTaken(name); n++ {
		suffix := fmt.Sprintf(" %d", n)
		name = text.Fit(wish, text.NameBytes-len(suffix), text.NameWidth-len(suffix)) + suffix
	}
	return name
}
