package lobby

import (
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cup"
	"github.com/snakewire/snakewire/tick"
)

// DefaultSeats is how many snakes a room holds unless it is told otherwise.
const DefaultSeats = 8

// Settings are what a room's owner chooses.
type Settings struct {
	Rules game.Rules
	// Map is the name of one of the server's maps.
	Map string
	// Seats is the most snakes. A small map may hold fewer.
	Seats int
	// Period is the length of a tick, in whole milliseconds.
	Period time.Duration
	Pace   tick.Pace
	// Fill is the number of snakes that bots of FillLevel make up.
	Fill      int
	FillLevel bots.Level
	// NoMercy stops the server from swerving a snake from a danger that lag hid from its player.
	NoMercy bool `json:",omitempty"`
	// Level holds back each player's frames until everyone sees the others equally late.
	Level bool `json:",omitempty"`
	// WaitFor holds each start until so many people are seated, or as many as the map has seats.
	// An open room ignores it.
	WaitFor int `json:",omitempty"`
	// Cup is the number of matches in a cup, whose modes follow on from Rules.Mode, or 0 for none.
	Cup int `json:",omitempty"`
	// FitMap has the room set Map before each match, to suit the crowd and its windows.
	FitMap bool `json:",omitempty"`
}

// DefaultSettings returns those of a new room.
func DefaultSettings(mode game.Mode) Settings {
	return Settings{
		Rules: game.DefaultRules(mode), Map: game.DefaultMap().Name(),
		Seats: DefaultSeats, Period: tick.DefaultPeriod, FillLevel: bots.Normal,
	}
}

// WithMode returns the settings in another mode. The amount of food follows the mode,
// unless it had been changed.
func (s Settings) WithMode(mode game.Mode) Settings {
	if s.Rules.Food == game.DefaultRules(s.Rules.Mode).Food {
		s.Rules.Food = game.DefaultRules(mode).Food
	}
	s.Rules.Mode = mode
	return s
}

// WithCup returns the settings for a cup of so many matches, or with 0 for single matches.
// A cup has changing maps, and shorter matches unless their length had been changed.
func (s Settings) WithCup(matches int) Settings {
	single := game.DefaultRules(s.Rules.Mode).Rounds
	switch {
	case s.Cup == 0 && matches > 0:
		s.FitMap = true
		if s.Rules.Rounds == single {
			s.Rules.Rounds = cup.Rounds
		}
	case s.Cup > 0 && matches == 0 && s.Rules.Rounds == cup.Rounds:
		s.Rules.Rounds = single
	}
	s.Cup = matches
	return s
}

// Check names the first setting that is out of range. It knows no maps.
func (s Settings) Check() error {
	if err := s.Rules.Check(); err != nil {
		return BadRequest.refuse("%v", err)
	}
	switch {
	case s.Seats < 2 || s.Seats > game.MaxSeats:
		return BadRequest.refuse("seats is %d; it must be from 2 to %d", s.Seats, game.MaxSeats)
	case s.Period < tick.MinPeriod || s.Period > tick.MaxPeriod || s.Period%time.Millisecond != 0:
		return BadRequest.refuse("the tick is %v; it must be whole milliseconds from %v to %v", s.Period, tick.MinPeriod, tick.MaxPeriod)
	case s.Pace > tick.Brisk:
		return BadRequest.refuse("the pace is unknown")
	case s.Fill < 0 || s.Fill > game.MaxSeats:
		return BadRequest.refuse("bots fill up to %d snakes; it must be from 0 to %d", s.Fill, game.MaxSeats)
	case s.WaitFor < 0 || s.WaitFor > game.MaxSeats:
		return BadRequest.refuse("the room waits for %d players; it must be from 0 to %d", s.WaitFor, game.MaxSeats)
	case s.Cup < 0 || s.Cup > cup.MaxMatches:
		return BadRequest.refuse("the cup has %d matches; it can have from 1 to %d", s.Cup, cup.MaxMatches)
	}
	return checkLevel(s.FillLevel)
}

func checkLevel(level bots.Level) error {
	if level < bots.Easy || level > bots.Hard {
		return BadRequest.refuse("the bot is %s; it must be easy, normal or hard", level)
	}
	return nil
}
