package netproto

import (
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

// List asks for the room list, and for news of it until the client joins a room or sends
// List with Follow unset.
type List struct{ Follow bool }

func (*List) kind() kind      { return kindList }
func (m *List) code(c *coder) { c.flag(&m.Follow) }

// Create makes a room and joins it as its owner.
type Create struct {
	Room string
	// OrJoin joins the room if there is one of that name.
	OrJoin   bool
	Password string
	Party    lobby.Party
	Settings lobby.Settings
}

func (*Create) kind() kind { return kindCreate }
func (m *Create) code(c *coder) {
	c.name(&m.Room)
	c.flag(&m.OrJoin)
	c.secret(&m.Password)
	c.party(&m.Party)
	c.settings(&m.Settings)
	c.lagSettings(&m.Settings)
}

// Join enters a room. With no name it is quick play: the server picks an open one.
type Join struct {
	Room     string
	Password string
	Party    lobby.Party
}

func (*Join) kind() kind { return kindJoin }
func (m *Join) code(c *coder) {
	c.name(&m.Room)
	c.secret(&m.Password)
	c.party(&m.Party)
}

// Leave frees the client's seats. [Left] answers it.
type Leave struct{}

func (*Leave) kind() kind  { return kindLeave }
func (*Leave) code(*coder) {}

// Configure changes the room's settings.
type Configure struct{ Settings lobby.Settings }

func (*Configure) kind() kind { return kindConfigure }
func (m *Configure) code(c *coder) {
	c.settings(&m.Settings)
	c.lagSettings(&m.Settings)
}

// AddBot seats a bot.
type AddBot struct{ Level bots.Level }

func (*AddBot) kind() kind      { return kindAddBot }
func (m *AddBot) code(c *coder) { enum(c, &m.Level, 4, "the level") }

// RemoveBot unseats a bot.
type RemoveBot struct{ Seat game.Seat }

func (*RemoveBot) kind() kind      { return kindRemoveBot }
func (m *RemoveBot) code(c *coder) { c.seat(&m.Seat) }

// Ready says whether the client wants the match to start.
type Ready struct{ Ready bool }

func (*Ready) kind() kind      { return kindReady }
func (m *Ready) code(c *coder) { c.flag(&m.Ready) }

// Rematch gets ready again after a match.
type Rematch struct{}

func (*Rematch) kind() kind  { return kindRematch }
func (*Rematch) code(*coder) {}

// Sit changes who plays at the client's keyboard, or makes it a spectator.
type Sit struct{ Party lobby.Party }

func (*Sit) kind() kind      { return kindSit }
func (m *Sit) code(c *coder) { c.party(&m.Party) }

// SetTeam moves a seat to a team.
type SetTeam struct {
	Seat game.Seat
	Team uint8
}

func (*SetTeam) kind() kind { return kindSetTeam }
func (m *SetTeam) code(c *coder) {
	c.seat(&m.Seat)
	enum(c, &m.Team, 2, "the team")
}

// Kick puts a member out of the room.
type Kick struct{ Member lobby.MemberID }

func (*Kick) kind() kind      { return kindKick }
func (m *Kick) code(c *coder) { number(c, &m.Member, 32) }

// HandOn gives the room to another member.
type HandOn struct{ Member lobby.MemberID }

func (*HandOn) kind() kind      { return kindHandOn }
func (m *HandOn) code(c *coder) { number(c, &m.Member, 32) }

// Pause stops a match with nobody else in it, or lets it go on.
type Pause struct{ Paused bool }

func (*Pause) kind() kind      { return kindPause }
func (m *Pause) code(c *coder) { c.flag(&m.Paused) }

// Stop ends an arena match.
type Stop struct{}

func (*Stop) kind() kind  { return kindStop }
func (*Stop) code(*coder) {}

// Say adds a line to the room's chat.
type Say struct{ Text string }

func (*Say) kind() kind      { return kindSay }
func (m *Say) code(c *coder) { c.line(&m.Text) }

// AskScores asks for the leaderboard.
type AskScores struct{}

func (*AskScores) kind() kind  { return kindAskScores }
func (*AskScores) code(*coder) {}

func (c *coder) party(p *lobby.Party) {
	c.flag(&p.Watch)
	list(c, &p.Guests, 2, lobby.MaxParty-1, c.name)
}
