package lobby

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// The cast.
const (
	ada MemberID = iota + 1
	bob
	cy
	stranger
)

var cast = map[MemberID]string{ada: "ada", bob: "bob", cy: "cy", stranger: "stranger"}

var duelMap, _ = game.NewMap(game.Layout{Name: "Duel", Width: 20, Height: 20, Players: 2})

// A story is a room on a virtual clock, which is advanced only when the room asks, as a server does.
type story struct {
	*Room
	t         *testing.T
	now, wake time.Time
	benched   []MemberID
}

func den() Options {
	return Options{Name: "den", Settings: DefaultSettings(game.Classic), Maps: []*game.Map{game.DefaultMap(), duelMap}}
}

func tell(t *testing.T, o Options, members ...MemberID) *story {
	r, err := NewRoom(o)
	require.NoError(t, err)
	s := &story{Room: r, t: t, now: time.Unix(1000, 0)}
	for _, id := range members {
		s.do(s.Join(s.now, visitor(id)))
	}
	return s
}

func visitor(id MemberID) Visitor { return Visitor{ID: id, Name: cast[id], Identity: cast[id]} }

// do follows a command that must work.
func (s *story) do(err error) {
	s.t.Helper()
	require.NoError(s.t, err)
	s.advance()
}

func (s *story) advance() {
	var idle []MemberID
	s.wake, idle = s.Advance(s.now)
	s.benched = append(s.benched, idle...)
	require.True(s.t, s.wake.IsZero() || s.wake.After(s.now), "the room would spin")
}

// refuses runs a command that must fail and change nothing.
func (s *story) refuses(code Code, command func() error) {
	s.t.Helper()
	info, revision, chat := s.info(), s.Revision(), s.Chat()
	var why Refusal
	require.ErrorAs(s.t, command(), &why)
	assert.Equal(s.t, code, why.Code, why.Text)
	assert.NotEmpty(s.t, why.Error())
	assert.Equal(s.t, info, s.info())
	assert.Equal(s.t, revision, s.Revision())
	assert.Equal(s.t, chat, s.Chat())
}

func (s *story) wait(d time.Duration) {
	end := s.now.Add(d)
	for !s.wake.IsZero() && !s.wake.After(end) {
		s.now = s.wake
		s.advance()
	}
	s.now = end
}

func (s *story) info() Info { return s.Info(s.now) }

func (s *story) ready(members ...MemberID) {
	s.t.Helper()
	for _, id := range members {
		s.do(s.SetReady(s.now, id, true))
	}
}

func (s *story) play(members ...MemberID) {
	s.t.Helper()
	s.ready(members...)
	s.wait(countdown)
	s.isIn(Playing)
}

func (s *story) leave(id MemberID) {
	s.Leave(id)
	s.advance()
}

func (s *story) away(id MemberID, away bool) {
	s.SetAway(s.now, id, away)
	s.advance()
}

// outcome is the end of a match that the named players won.
func (s *story) outcome(winners ...string) *game.State {
	end := &game.State{Position: game.Position{Tick: 90, Round: 1, RoundStart: 20, RoundEnd: 70, Over: true}}
	end.Snakes = make([]game.Snake, game.MaxSeats)
	for _, o := range s.Occupants() {
		end.Snakes[o.Seat] = (game.Snake{Player: o.Player, Seated: true})
		if slices.Contains(winners, o.Name) {
			end.Winners = end.Winners.With(o.Seat)
		}
	}
	return end
}

func (s *story) finish(winners ...string) {
	s.Finish(s.now, s.outcome(winners...))
	s.advance()
}

func (s *story) isIn(phase Phase) {
	s.t.Helper()
	require.Equal(s.t, phase.String(), s.Phase().String())
}

func (s *story) seated(want ...string) {
	s.t.Helper()
	var names []string
	for _, o := range s.Occupants() {
		names = append(names, o.Name)
	}
	assert.Equal(s.t, want, names)
}

func (s *story) teams() (teams []int) {
	for _, o := range s.Occupants() {
		teams = append(teams, int(o.Team))
	}
	return teams
}
