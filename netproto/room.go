package netproto

import (
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

const (
	// maxListed is the most rooms in a list. That many of the longest rows fit a message.
	maxListed = 400
	// MaxScores is the most rows of the leaderboard.
	MaxScores = 100
)

// Rooms is the room list.
type Rooms struct{ Rooms []lobby.Summary }

func (*Rooms) kind() kind { return kindRooms }
func (m *Rooms) code(c *coder) {
	list(c, &m.Rooms, 16, maxListed, func(r *lobby.Summary) {
		c.name(&r.Name)
		c.name(&r.Map)
		enum(c, &r.Mode, 4, "the mode")
		enum(c, &r.Phase, 2, "the phase")
		c.flag(&r.Open)
		c.flag(&r.Locked)
		for _, count := range []*int{&r.People, &r.Bots, &r.Spectators, &r.Seats} {
			number(c, count, 8)
		}
	})
}

// Room tells a member all about its room, on joining and after every change.
type Room struct {
	// Seats are those that this client steers.
	Seats game.SeatSet
	You   lobby.MemberID
	Map   MapID
	lobby.Info
}

func (*Room) kind() kind { return kindRoom }
func (m *Room) code(c *coder) {
	number(c, &m.Seats, 32)
	number(c, &m.You, 32)
	number(c, &m.Map, 16)
	enum(c, &m.Phase, 2, "the phase")
	c.flag(&m.Open)
	c.flag(&m.Locked)
	c.flag(&m.Paused)
	c.millis(&m.StartsIn, 16)
	number(c, &m.Owner, 32)
	c.name(&m.Name)
	c.checkedSettings(&m.Settings)
	list(c, &m.Members, 8, lobby.MaxMembers, func(member *lobby.Member) {
		number(c, &member.ID, 32)
		c.flag(&member.Ready)
		c.flag(&member.Away)
		c.name(&member.Name)
	})
	list(c, &m.Occupants, 6, game.MaxSeats, c.occupant)
	list(c, &m.Placings, 6, game.MaxSeats, c.placing)
	c.lagSettings(&m.Settings)
	c.cup(&m.Cup)
	c.idlers(&m.Idlers)
}

func (c *coder) occupant(o *lobby.Occupant) {
	c.seat(&o.Seat)
	c.player(&o.Player)
	number(c, &o.Member, 32)
	enum(c, &o.Level, 4, "the level")
	c.flag(&o.Filler)
	number(c, &o.Standing.Played, 16)
	number(c, &o.Standing.Won, 16)
	number(c, &o.Standing.Points, 16)
}

func (c *coder) placing(p *lobby.Placing) {
	c.seat(&p.Seat)
	c.player(&p.Player)
	number(c, &p.Place, 6)
	c.flag(&p.Won)
	number(c, &p.Rounds, 8)
	number(c, &p.Score, 32)
	number(c, &p.Kills, 16)
	number(c, &p.Longest, 16)
}

// settings leaves the checking to the room, which refuses and keeps the connection.
func (c *coder) settings(s *lobby.Settings) {
	c.rules(&s.Rules)
	number(c, &s.Seats, 6)
	c.millis(&s.Period, 10)
	enum(c, &s.Pace, 2, "the pace")
	number(c, &s.Fill, 6)
	enum(c, &s.FillLevel, 4, "the level")
	c.name(&s.Map)
}

// lagSettings end a message that has settings, and lead on to later ones. With none set, they take no room.
func (c *coder) lagSettings(s *lobby.Settings) {
	follow := s.NoMercy || s.Level || s.WaitFor > 0
	c.lastFlag(&follow)
	if follow {
		c.flag(&s.NoMercy)
		c.flag(&s.Level)
		c.waitFor(s)
	}
	c.lastFlag(&s.Rules.Boost)
	c.cupSettings(s)
}

func (c *coder) waitFor(s *lobby.Settings) {
	follow := s.WaitFor > 0
	c.lastFlag(&follow)
	if follow {
		number(c, &s.WaitFor, 6)
	}
}

// checkedSettings codes settings from the server, so every number must be in range. The mode, pace and
// level may be a later release's: [lobby.Settings.Check] tells a client if they are.
func (c *coder) checkedSettings(s *lobby.Settings) {
	c.settings(s)
	if c.reading && c.err == nil {
		known := *s
		known.Rules.Mode, known.Pace, known.FillLevel = game.Classic, tick.Steady, min(s.FillLevel, bots.Hard)
		c.fail(known.Check())
	}
}

// Left says that the client is in no room now. Its code is NoRefusal after [Leave].
type Left struct{ lobby.Refusal }

func (*Left) kind() kind      { return kindLeft }
func (m *Left) code(c *coder) { c.refusal(&m.Refusal) }

// Chat is a line said in the room.
type Chat struct{ lobby.Line }

func (*Chat) kind() kind { return kindChat }
func (m *Chat) code(c *coder) {
	number(c, &m.Number, 32)
	number(c, &m.Member, 32)
	c.name(&m.Name)
	c.line(&m.Text)
}

// Scores is the top of the leaderboard, and the asker's own row if that is further down.
type Scores struct{ Rows []Score }

// A Score is one player's row of the leaderboard.
type Score struct {
	Rank uint32
	Name string
	// Tag is the start of the player's key, which tells equal names apart.
	Tag     [4]byte
	You     bool
	Rating  uint16
	Played  uint32
	Wins    uint32
	Longest uint16
}

func (*Scores) kind() kind { return kindScores }
func (m *Scores) code(c *coder) {
	list(c, &m.Rows, 8, MaxScores, func(s *Score) {
		number(c, &s.Rank, 32)
		c.name(&s.Name)
		c.array(s.Tag[:])
		c.flag(&s.You)
		number(c, &s.Rating, 16)
		number(c, &s.Played, 32)
		number(c, &s.Wins, 32)
		number(c, &s.Longest, 16)
	})
}
