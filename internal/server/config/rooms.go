package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// maxRooms leaves most of the room list to players. It is also the most turns of a rotation.
const maxRooms = 100

// A mapName is one that the file uses. It is checked once the maps are known.
type mapName struct {
	name string
	at   place
}

// A turn is one match's settings, with the time limit as it is written.
type turn struct {
	lobby.Settings
	timeLimit time.Duration
}

// readRooms comes last, since the rooms start from the tick, pace and bots in force.
func (c *Config) readRooms() error {
	base := turn{Settings: c.host.Defaults}
	base.Fill = c.bots
	var top table
	if c.file != nil {
		top = c.file.top
	}
	key, found := find(top, "rooms")
	if !found {
		c.host.OpenRooms = host.StandardRooms(base.Settings)
		return nil
	}
	return c.each(top[key], place{key}, "rooms", func(t table, at place) error {
		room, err := c.readRoom(t, at, base)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(c.host.OpenRooms, func(other host.OpenRoom) bool { return strings.EqualFold(other.Name, room.Name) }) {
			return c.file.refuse(at, "there is a room called %q already", room.Name)
		}
		c.host.OpenRooms = append(c.host.OpenRooms, room)
		return nil
	})
}

func (c *Config) each(value any, at place, heading string, read func(table, place) error) error {
	list, ok := tables(value)
	switch {
	case !ok:
		return c.file.refuse(at, "each of these needs a heading in double brackets: [[%s]]", heading)
	case len(list) > maxRooms:
		return c.file.refuse(at, "there are %d of [[%s]]; the most is %d", len(list), heading, maxRooms)
	}
	for i, t := range list {
		if err := read(t, at.then(strconv.Itoa(i))); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) readRoom(t table, at place, base turn) (room host.OpenRoom, err error) {
	name := shown("name", &room.Name, text.Name, fmt.Sprintf("%d columns", text.NameWidth))
	first, err := c.readTurn(t, at, base, []setting{name}, "rotation")
	if err != nil {
		return room, err
	}
	if room.Settings = first.Settings; room.Name == "" {
		return room, c.file.refuse(at, "this room needs a name")
	}
	key, rotates := find(t, "rotation")
	if !rotates {
		return room, nil
	}
	mustEnd := func(t turn, at place) error {
		if t.Rules.Mode.DropIn() && t.Rules.TimeLimit == 0 {
			return c.file.refuse(at, "an arena in a rotation needs a time_limit, or the next match would never come")
		}
		return nil
	}
	err = c.each(t[key], at.then(key), "rooms.rotation", func(t table, turnAt place) error {
		if err := mustEnd(first, at); err != nil {
			return err
		}
		next, err := c.readTurn(t, turnAt, first, nil)
		if err != nil {
			return err
		}
		room.Rotation = append(room.Rotation, next.Settings)
		return mustEnd(next, turnAt)
	})
	return room, err
}

func (c *Config) readTurn(t table, at place, next turn, settings []setting, others ...string) (turn, error) {
	rules := &next.Rules
	settings = append(settings,
		setting{key: "mode", set: func(s string) error {
			var mode game.Mode
			err := mode.UnmarshalText([]byte(s))
			next.Settings = next.WithMode(mode)
			return err
		}},
		setting{key: "map", quoted: true, set: func(s string) error {
			key, _ := find(t, "map")
			next.Map = strings.TrimSpace(s)
			c.named = append(c.named, mapName{next.Map, at.then(key)})
			return nil
		}},
		number("seats", &next.Seats, 2, game.MaxSeats),
		period("tick", &next.Period),
		named("pace", &next.Pace),
		number("bots", &next.Fill, 0, game.MaxSeats),
		named("bot_level", &next.FillLevel),
		number("rounds", &rules.Rounds, 1, game.MaxRounds),
		choice("teams", &rules.Teams, []string{"0", "2", "3", "4"}, []uint8{0, 2, 3, 4}),
		toggle("wrap", &rules.Wrap),
		toggle("hunger", &rules.Hunger),
		toggle("pickups", &rules.Pickups),
		named("food", &rules.Food),
		duration("time_limit", &next.timeLimit, 0, time.Duration(game.MaxTimeLimit)*tick.MaxPeriod),
	)
	if err := c.file.apply(t, at, settings, others...); err != nil {
		return next, err
	}
	rules.TimeLimit = game.Tick((next.timeLimit + next.Period - 1) / next.Period)
	if rules.TimeLimit > game.MaxTimeLimit {
		if key, found := find(t, "time_limit"); found {
			at = at.then(key)
		}
		return next, c.file.refuse(at, "time_limit is %v; with this tick the most is %v", next.timeLimit, time.Duration(game.MaxTimeLimit)*next.Period)
	}
	if err := next.Check(); err != nil {
		return next, c.file.refuse(at, "%v", err)
	}
	return next, nil
}
