package lobby

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func TestWhoMayGiveEachCommandAndWhen(t *testing.T) {
	o := den()
	o.Settings.Rules.Teams = 2
	for name, c := range map[string]struct {
		owners, betweenMatches bool
		give                   func(*story, MemberID) error
	}{
		"configure":  {true, true, func(s *story, id MemberID) error { return s.Configure(s.now, id, o.Settings) }},
		"add bot":    {true, true, func(s *story, id MemberID) error { return s.AddBot(s.now, id, bots.Easy) }},
		"remove bot": {true, true, func(s *story, id MemberID) error { return s.RemoveBot(s.now, id, 0) }},
		"set team":   {true, true, func(s *story, id MemberID) error { return s.SetTeam(s.now, id, 0, 1) }},
		"kick":       {true, false, func(s *story, id MemberID) error { return s.Kick(s.now, id, cy) }},
		"hand on":    {true, false, func(s *story, id MemberID) error { return s.HandOn(s.now, id, cy) }},
		"pause":      {true, false, func(s *story, id MemberID) error { return s.SetPaused(s.now, id, true) }},
		"stop":       {true, false, func(s *story, id MemberID) error { return s.Stop(s.now, id, s.outcome()) }},
		"ready":      {false, true, func(s *story, id MemberID) error { return s.SetReady(s.now, id, true) }},
		"rematch":    {false, true, func(s *story, id MemberID) error { return s.Rematch(s.now, id) }},
		"sit":        {false, false, func(s *story, id MemberID) error { return s.Sit(s.now, id, Party{}) }},
		"say":        {false, false, func(s *story, id MemberID) error { return s.say(id, "hi") }},
	} {
		t.Run(name, func(t *testing.T) {
			s := tell(t, o, ada, bob, cy)
			s.refuses(OutOfOrder, func() error { return c.give(s, stranger) })
			if c.owners {
				s.refuses(NotOwner, func() error { return c.give(s, bob) })
			}
			s.play(ada, bob, cy)
			if c.betweenMatches {
				s.refuses(OutOfOrder, func() error { return c.give(s, ada) })
			}
		})
	}
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	s := tell(t, den(), ada)
	for cause, spoil := range map[string]func(*Settings){
		"rounds is 0":   func(s *Settings) { s.Rules.Rounds = 0 },
		"seats is 1":    func(s *Settings) { s.Seats = 1 },
		"seats is 33":   func(s *Settings) { s.Seats = 33 },
		"tick is 39ms":  func(s *Settings) { s.Period = 39 * time.Millisecond },
		"tick is 501ms": func(s *Settings) { s.Period = 501 * time.Millisecond },
		"tick is 100.5": func(s *Settings) { s.Period += time.Millisecond / 2 },
		"pace":          func(s *Settings) { s.Pace = 2 },
		"up to -1":      func(s *Settings) { s.Fill = -1 },
		"up to 33":      func(s *Settings) { s.Fill = 33 },
		"bot is none":   func(s *Settings) { s.FillLevel = 0 },
		`no map "moon"`: func(s *Settings) { s.Map = "moon" },
	} {
		o := den()
		spoil(&o.Settings)
		s.refuses(BadRequest, func() error { return s.Configure(s.now, ada, o.Settings) })
		_, err := NewRoom(o)
		assert.ErrorContains(t, err, cause)
	}
}

func TestARoomThatNobodyCouldUseIsNotMade(t *testing.T) {
	for cause, spoil := range map[string]func(*Options){
		"needs a name": func(o *Options) { o.Name = "" },
		"24 columns":   func(o *Options) { o.Name = strings.Repeat("x", 25) },
		"plain text":   func(o *Options) { o.Name = "a\x1bb" },
		"128 bytes":    func(o *Options) { o.Password = strings.Repeat("x", MaxPassword+1) },
		"rounds is 0":  func(o *Options) { o.Rotation = []Settings{{}} },
	} {
		o := den()
		spoil(&o)
		_, err := NewRoom(o)
		assert.ErrorContains(t, err, cause)
	}
}

func TestNewSettingsMakeTheOthersGetReadyAgain(t *testing.T) {
	s := tell(t, den(), ada, bob)
	s.ready(ada, bob)
	s.do(s.Configure(s.now, ada, DefaultSettings(game.Royale)))
	s.isIn(Waiting)
	s.play(bob)
	assert.Equal(t, game.Royale, s.Settings().Rules.Mode)
}

func TestASmallerMapPutsOutBotsAndNeverPeople(t *testing.T) {
	s, duel := tell(t, den(), ada, bob, cy), DefaultSettings(game.Classic)
	duel.Map = "duel"
	s.do(s.AddBot(s.now, ada, bots.Hard))
	s.refuses(RoomFull, func() error { return s.Configure(s.now, ada, duel) })
	s.leave(cy)
	s.do(s.Configure(s.now, ada, duel))
	s.seated("ada", "bob")
	assert.Same(t, duelMap, s.Map())
	assert.Equal(t, "Duel", s.Settings().Map)
}

func TestFoodFollowsTheModeUnlessItWasChosen(t *testing.T) {
	s := DefaultSettings(game.Classic)
	assert.Equal(t, DefaultSettings(game.Trails), s.WithMode(game.Trails))
	s.Rules.Food = game.PlentyFood
	assert.Equal(t, game.PlentyFood, s.WithMode(game.Trails).Rules.Food)
}
