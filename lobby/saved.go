package lobby

import (
	"errors"
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cup"
)

// Saved is all of a room as plain data, so that it can go on elsewhere. It has no clock
// times, since machines disagree on those.
type Saved struct {
	Info
	Password string
	// Turns is an open room's rotation, and has nothing to do with a snake's turns. Rotated counts
	// the matches that the room has finished.
	Turns   []Settings
	Rotated int
	// Visitors has what each member brought: an ID, a colour, an identity and a window.
	Visitors []Visitor
	// Queued has the parties that wait for seats which the match in play lacks.
	Queued map[MemberID]Party `json:",omitempty"`
	// Barred has how much longer each kicked identity stays out.
	Barred    map[string]time.Duration
	Standings map[string]Standing
	Chat      []Line
}

// Save returns a copy of the room.
func (r *Room) Save(now time.Time) Saved {
	s := Saved{
		Info: r.Info(now), Password: r.options.Password, Rotated: r.rotated,
		Turns:  append([]Settings{r.options.Settings}, r.options.Rotation...),
		Barred: map[string]time.Duration{}, Standings: maps.Clone(r.standings), Chat: r.Chat(),
		Queued: map[MemberID]Party{},
	}
	for _, m := range r.members {
		s.Visitors = append(s.Visitors, Visitor{ID: m.ID, Colour: m.colour, Identity: m.identity, Window: m.window})
		if m.queued != nil {
			s.Queued[m.ID] = *m.queued
		}
	}
	for identity, until := range r.barred {
		if until.After(now) {
			s.Barred[identity] = until.Sub(now)
		}
	}
	return s
}

// Restore checks a saved room and makes it again, among these maps.
func Restore(now time.Time, s Saved, boards []*game.Map) (*Room, error) {
	r, err := NewRoom(Options{Name: s.Name, Password: s.Password, Settings: s.Settings, Maps: boards, Open: s.Open})
	if err != nil {
		return nil, err
	}
	// The room is not to plan a match afresh: it may be in the middle of one.
	r.phase = Playing
	if err := r.applySettings(s.Settings); err != nil {
		return nil, err
	}
	if err := r.restoreCup(s.Cup); err != nil {
		return nil, err
	}
	if len(s.Turns) == 0 || s.Rotated < 0 || len(s.Visitors) != len(s.Members) || len(s.Occupants) > r.capacity() {
		return nil, errors.New("the room's counts do not add up")
	}
	r.options.Settings, r.options.Rotation, r.rotated = s.Turns[0], slices.Clone(s.Turns[1:]), s.Rotated
	r.phase, r.owner = s.Phase, s.Owner
	r.placings, r.chat = slices.Clone(s.Placings), slices.Clone(s.Chat)
	if s.StartsIn > 0 || s.Phase == Countdown {
		r.until = now.Add(s.StartsIn)
	}
	maps.Copy(r.standings, s.Standings)
	for identity, left := range s.Barred {
		r.barred[identity] = now.Add(min(left, kickLasts))
	}
	for i, m := range s.Members {
		v := s.Visitors[i]
		if m.ID == 0 || m.ID != v.ID || r.member(m.ID) != nil {
			return nil, errors.New("the room's members cannot be told apart")
		}
		r.members = append(r.members, &member{
			Member: m, colour: v.Colour, identity: v.Identity, window: v.Window,
			active: now, readied: now, chat: rate.NewLimiter(chatRate, chatBurst),
		})
	}
	if s.Phase > Results || slices.ContainsFunc(s.Placings, func(p Placing) bool { return outOfRange(p.Seat, p.Player) }) {
		return nil, errors.New("the room's phase or a placing is out of range")
	}
	var taken game.SeatSet
	for _, o := range s.Occupants {
		if outOfRange(o.Seat, o.Player) || o.Level > bots.Hard {
			return nil, errors.New("a seat, colour, team or level is out of range")
		}
		if taken.Has(o.Seat) || o.Bot && (o.Member != 0 || checkLevel(o.Level) != nil) || !o.Bot && r.member(o.Member) == nil {
			return nil, errors.New("a seat is taken twice, or by nobody")
		}
		taken, o.Standing = taken.With(o.Seat), Standing{}
		r.occupants = append(r.occupants, o)
	}
	r.restoreQueue(s.Queued)
	if s.Paused {
		r.restorePause(now)
	}
	r.passOwnership()
	r.updatePaused()
	return r, nil
}

// restoreQueue leaves out a party that this server's maps have no seats for.
func (r *Room) restoreQueue(queued map[MemberID]Party) {
	for _, m := range r.members {
		if p, found := queued[m.ID]; found && r.phase == Playing && r.checkParty(m.ID, p) == nil {
			m.queued = &p
		}
	}
}

// restorePause starts the time of a pause, or of a break, afresh.
func (r *Room) restorePause(now time.Time) {
	r.paused, r.wasPaused = true, true
	if r.phase == Results {
		r.pauseEnds = now.Add(longestBreak)
	} else if r.phase == Playing && len(r.members) > 1 {
		r.pauseEnds, r.pauseUsed = now.Add(longestPause), longestPause
	}
}

func (r *Room) restoreCup(saved Cup) error {
	if r.settings.Cup == 0 {
		return nil
	}
	badRow := func(row CupRow) bool { return outOfRange(0, row.Player) }
	if saved.Matches < 1 || saved.Matches > cup.MaxMatches || saved.Played < 0 || saved.Played > saved.Matches ||
		!slices.Contains(game.Modes(), saved.NextMode) || slices.ContainsFunc(saved.Rows, badRow) {
		return errors.New("the room's cup is out of range")
	}
	r.cup = saved
	r.cup.Rows = slices.Clone(saved.Rows)
	return nil
}

func outOfRange(seat game.Seat, p game.Player) bool {
	return seat >= game.MaxSeats || p.Colour >= game.Colours || p.Team >= game.MaxTeams
}

// Rename gives the room another name.
func (r *Room) Rename(name string) {
	r.options.Name = name
	r.revision++
}
