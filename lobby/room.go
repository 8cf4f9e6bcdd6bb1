package lobby

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

// Options make a room.
type Options struct {
	Name     string
	Password string
	Settings Settings
	// Maps are those that the settings may name.
	Maps []*game.Map
	// Open makes a room that has no owner and starts as soon as someone comes.
	Open bool
	// Rotation is what an open room plays after Settings, one a match, and then from the start.
	Rotation []Settings
}

// A Room is the state of one room outside its matches.
type Room struct {
	options   Options
	settings  Settings
	board     *game.Map
	phase     Phase
	until     time.Time // the end of a countdown, or of results that end by themselves
	paused    bool
	pauseEnds time.Time     // set for a break, or a pause that holds however many are in the room
	pauseUsed time.Duration // by such pauses since the last results, counting one in force to its end
	restarts  int           // with others in the room, since the last results
	wasPaused bool          // at the last Advance
	held      bool          // for more people or for a break, at the last Advance
	callOffs  int           // countdowns that were called off since the last match
	blocked   time.Time     // since when only members who are not ready have stood in the way
	starters  []string      // the names of those who were seated as the match began
	cup       Cup
	fitted    fittedMap
	owner     MemberID
	members   []*member
	occupants []Occupant
	rotated   int                  // matches that an open room has finished
	barred    map[string]time.Time // by Visitor.Identity, after a kick
	standings map[string]Standing  // by name, so that a player who comes back still has theirs
	placings  []Placing
	chat      []Line
	chatter   *rate.Limiter
	revision  uint64
}

// NewRoom makes an empty room.
func NewRoom(o Options) (*Room, error) {
	r := &Room{options: o, barred: map[string]time.Time{}, standings: map[string]Standing{}}
	r.chatter = rate.NewLimiter(roomChatRate, roomChatBurst)
	switch {
	case o.Name == "":
		return nil, BadRequest.refuse("a room needs a name")
	case text.Name(o.Name) != o.Name:
		// Names are cleaned on the wire, so nobody could ask for this one.
		return nil, BadRequest.refuse("a room's name must be plain text of at most %d columns, such as %q", text.NameWidth, text.Name(o.Name))
	case len(o.Password) > MaxPassword:
		return nil, BadRequest.refuse("a password may have at most %d bytes", MaxPassword)
	}
	for _, s := range o.Rotation {
		if _, err := r.check(s); err != nil {
			return nil, err
		}
	}
	if err := r.applySettings(o.Settings); err != nil {
		return nil, err
	}
	return r, nil
}

// Revision changes whenever [Room.Info] does.
func (r *Room) Revision() uint64 { return r.revision }

// Name returns the room's name.
func (r *Room) Name() string { return r.options.Name }

// Phase returns where the room is. The caller runs a match for as long as it is Playing.
func (r *Room) Phase() Phase { return r.phase }

// Paused reports whether the match is to stand still or, between matches, whether there is a break.
func (r *Room) Paused() bool { return r.paused }

// Settings returns those in force.
func (r *Room) Settings() Settings { return r.settings }

// Playlist returns all the settings that the room can come to without a command: those in
// force, and an open room's rotation.
func (r *Room) Playlist() []Settings {
	if !r.options.Open {
		return []Settings{r.settings}
	}
	return append([]Settings{r.settings, r.options.Settings}, r.options.Rotation...)
}

// Map returns the map that the settings name.
func (r *Room) Map() *game.Map { return r.board }

// Occupants returns who sits where. The caller must not change or keep the slice.
func (r *Room) Occupants() []Occupant { return r.occupants }

// Info returns a copy of what members are told.
func (r *Room) Info(now time.Time) Info {
	info := Info{
		Name: r.options.Name, Phase: r.phase, Settings: r.settings, Owner: r.owner,
		Open: r.options.Open, Locked: r.options.Password != "", Paused: r.paused,
		Occupants: slices.Clone(r.occupants), Placings: slices.Clone(r.placings), Cup: r.cup,
	}
	info.Cup.Rows = slices.Clone(r.cup.Rows)
	if r.until.After(now) {
		info.StartsIn = r.until.Sub(now)
	}
	for _, m := range r.members {
		info.Members = append(info.Members, m.Member)
		if !m.idleAt.IsZero() {
			info.Idlers = append(info.Idlers, Idler{m.ID, max(0, m.idleAt.Sub(now))})
		}
	}
	for i := range info.Occupants {
		info.Occupants[i].Standing = r.standings[info.Occupants[i].Name]
	}
	return info
}

// Summary returns the room's row in the list.
func (r *Room) Summary() Summary {
	s := Summary{
		Name: r.options.Name, Mode: r.settings.Rules.Mode, Map: r.settings.Map, Phase: r.phase,
		People: r.count(isPerson), Seats: r.capacity(), Open: r.options.Open, Locked: r.options.Password != "",
	}
	if !s.Open { // quick play must not lead to a queue
		s.Seats = r.mostSeats()
	}
	s.Bots = len(r.occupants) - s.People
	for _, m := range r.members {
		if r.Seats(m.ID) == 0 {
			s.Spectators++
		}
	}
	return s
}

// Configure lets the owner change the settings. The others must get ready again.
func (r *Room) Configure(now time.Time, id MemberID, s Settings) error {
	if err := r.requireOwnerBetweenMatches(now, id, "change the settings"); err != nil {
		return err
	}
	if err := r.applySettings(s); err != nil {
		return err
	}
	for _, m := range r.members {
		if m.Ready && m.ID != id {
			m.Ready, m.active = false, now
		}
	}
	if r.phase == Countdown && !r.allReady() {
		r.enter(Waiting, time.Time{})
	}
	if r.phase == Results {
		r.until = time.Time{}
	}
	r.callOffs = 0
	return nil
}

func (r *Room) check(s Settings) (*game.Map, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(r.options.Maps, func(m *game.Map) bool { return strings.EqualFold(m.Name(), s.Map) })
	if i < 0 && (!s.FitMap || len(r.options.Maps) == 0) {
		return nil, BadRequest.refuse("there is no map %q on this server", s.Map)
	}
	board, people := r.options.Maps[max(0, i)], r.count(isPerson)
	switch seats := min(s.Seats, board.Capacity()); {
	case s.FitMap && s.Seats < people:
		return nil, RoomFull.refuse("that leaves %d seats, and %d people are here", s.Seats, people)
	case !s.FitMap && seats < people:
		return nil, RoomFull.refuse("that leaves %d seats on the map %s, and %d people are here", seats, board.Name(), people)
	}
	return board, nil
}

func (r *Room) applySettings(s Settings) error {
	board, err := r.check(s)
	if err != nil {
		return err
	}
	newTeams := s.Rules.Teams != r.settings.Rules.Teams
	r.settings, r.board = s, board
	r.settings.Map = board.Name()
	r.configureCup()
	r.unseat(isFiller)
	for len(r.occupants) > r.capacity() {
		r.unseatLast(isBot)
	}
	for i := range r.occupants {
		if newTeams {
			r.occupants[i].Team = uint8(i) % max(1, s.Rules.Teams)
		}
	}
	r.changed()
	return nil
}

// changed must be called after every change to the room.
func (r *Room) changed() {
	r.revision++
	r.passOwnership()
	r.updatePaused()
	r.seatQueued()
	r.refill(r.phase != Playing || r.settings.Rules.Mode.DropIn())
	r.planMatch()
}

// activeMember finds the member behind a command, and notes that it is not idle.
func (r *Room) activeMember(now time.Time, id MemberID) (*member, error) {
	m := r.member(id)
	if m == nil {
		return nil, OutOfOrder.refuse("you are not in the room %s", r.options.Name)
	}
	m.active = now
	return m, nil
}

func (r *Room) requireOwner(now time.Time, id MemberID, action string) error {
	if _, err := r.activeMember(now, id); err != nil {
		return err
	}
	if id != r.owner {
		return NotOwner.refuse("only a room's owner can %s", action)
	}
	return nil
}

func (r *Room) requireOwnerBetweenMatches(now time.Time, id MemberID, action string) error {
	if err := r.requireOwner(now, id, action); err != nil {
		return err
	}
	return r.requireBetweenMatches(action)
}

func (r *Room) requireBetweenMatches(action string) error {
	if r.phase == Playing {
		return OutOfOrder.refuse("you cannot %s during a match", action)
	}
	return nil
}
