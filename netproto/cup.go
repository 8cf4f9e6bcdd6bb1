package netproto

import (
	"github.com/snakewire/snakewire/internal/cup"
	"github.com/snakewire/snakewire/lobby"
)

// An Action is what [Control] asks for.
type Action uint8

// The actions.
const (
	StartNow Action = iota
	PauseAll
	ResumeAll
	RestartMatch
	EndMatch
	ShuffleTeams
	EndCup
)

// Control is one of the owner's controls. It needs [Cups].
type Control struct{ Action Action }

func (*Control) kind() kind      { return kindControl }
func (m *Control) code(c *coder) { enum(c, &m.Action, 8, "the action") }

// Window tells the room how large a map the client can show whole. It needs [Cups].
type Window struct{ lobby.Window }

func (*Window) kind() kind { return kindWindow }
func (m *Window) code(c *coder) {
	number(c, &m.Width, 8)
	number(c, &m.Height, 8)
}

// Active says that the player has pressed a key, and so is not idle. It needs [Cups].
type Active struct{}

func (*Active) kind() kind  { return kindActive }
func (*Active) code(*coder) {}

// Rating is a player's rating before and after the match that has just ended.
type Rating struct{ Before, After int }

func (*Rating) kind() kind { return kindRating }
func (m *Rating) code(c *coder) {
	number(c, &m.Before, 16)
	number(c, &m.After, 16)
}

func (c *coder) cupSettings(s *lobby.Settings) {
	follow := s.Cup > 0 || s.FitMap
	c.lastFlag(&follow)
	if follow {
		number(c, &s.Cup, 5)
		c.flag(&s.FitMap)
	}
}

func (c *coder) cup(t *lobby.Cup) {
	follow := t.Matches > 0
	c.lastFlag(&follow)
	if !follow {
		return
	}
	number(c, &t.Matches, 5)
	c.require(t.Matches > 0, "a cup's length")
	number(c, &t.Played, 5)
	enum(c, &t.NextMode, 4, "the mode")
	c.name(&t.NextMap)
	list(c, &t.Rows, 7, cup.MaxRows, func(r *lobby.CupRow) {
		c.player(&r.Player)
		number(c, &r.Place, 7)
		number(c, &r.Was, 7)
		number(c, &r.Points, 12)
		number(c, &r.Gain, 7)
		number(c, &r.Played, 5)
		number(c, &r.Won, 5)
		c.flag(&r.Started)
	})
}

func (c *coder) idlers(idlers *[]lobby.Idler) {
	follow := len(*idlers) > 0
	c.lastFlag(&follow)
	if follow {
		list(c, idlers, 8, lobby.MaxMembers, func(i *lobby.Idler) {
			number(c, &i.Member, 32)
			c.millis(&i.Left, 16)
		})
	}
}
