package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cup"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// maxRooms leaves most of the room list to players. It is also the most matches in a rotation.
const maxRooms = 100

// A match is a room's settings, or one entry of its rotation, with the time limit as it is written.
type match struct {
	lobby.Settings
	timeLimit time.Duration
}

// readRooms comes last, since the rooms start from the tick, pace and bots in force.
func (c *Config) readRooms(list tomlfile.Value) error {
	base := match{Settings: c.host.Defaults}
	base.Fill = c.bots
	if list.Kind() == tomlfile.Missing {
		c.host.OpenRooms = host.StandardRooms(base.Settings)
		return nil
	}
	return eachTable(list, "rooms", func(table tomlfile.Value) error {
		room, err := c.readRoom(table, base)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(c.host.OpenRooms, func(other host.OpenRoom) bool { return strings.EqualFold(other.Name, room.Name) }) {
			return table.Errorf("there is a room called %q already", room.Name)
		}
		c.host.OpenRooms = append(c.host.OpenRooms, room)
		return nil
	})
}

func eachTable(list tomlfile.Value, heading string, read func(tomlfile.Value) error) error {
	tables := list.Items()
	switch {
	case list.Kind() == tomlfile.Missing:
	case list.Kind() != tomlfile.List || slices.ContainsFunc(tables, func(v tomlfile.Value) bool { return v.Kind() != tomlfile.Table }):
		return list.Errorf("each of these needs a heading in double brackets: [[%s]]", heading)
	case len(tables) > maxRooms:
		return list.Errorf("there are %d of [[%s]]; the most is %d", len(tables), heading, maxRooms)
	}
	for _, table := range tables {
		if err := read(table); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) readRoom(table tomlfile.Value, base match) (room host.OpenRoom, err error) {
	name := displayText("name", &room.Name, text.Name, fmt.Sprintf("%d columns", text.NameWidth))
	first, err := c.readMatch(table, base, []setting{name, password(&room.Password)}, "rotation")
	if err != nil {
		return room, err
	}
	if room.Name == "" {
		return room, table.Errorf("this room needs a name")
	}
	room.Settings = first.Settings
	err = eachTable(table.Get("rotation"), "rooms.rotation", func(entry tomlfile.Value) error {
		if first.Cup > 0 || entry.Get("cup").Kind() != tomlfile.Missing {
			return entry.Errorf("a room has a cup or a rotation, not both: a cup changes the mode and map by itself")
		}
		if err := first.checkEnds(table); err != nil {
			return err
		}
		next, err := c.readMatch(entry, first, nil)
		room.Rotation = append(room.Rotation, next.Settings)
		return cmp.Or(err, next.checkEnds(entry))
	})
	return room, err
}

func (m match) checkEnds(table tomlfile.Value) error {
	if m.Rules.Mode.DropIn() && m.Rules.TimeLimit == 0 {
		return table.Errorf("an arena in a rotation needs a time_limit, or the next match would never come")
	}
	return nil
}

func (c *Config) readMatch(table tomlfile.Value, next match, settings []setting, others ...string) (match, error) {
	rules, mercy := &next.Rules, !next.NoMercy
	settings = append(settings,
		setting{key: "mode", set: func(s string) error {
			var mode game.Mode
			err := mode.UnmarshalText([]byte(s))
			next.Settings = next.WithMode(mode)
			return err
		}},
		// A cup changes the defaults of the keys after it.
		setting{key: "cup", set: func(s string) error {
			var matches int
			err := number("cup", &matches, 0, cup.MaxMatches).set(s)
			next.Settings = next.WithCup(matches)
			return err
		}},
		setting{key: "map", quoted: true, set: func(s string) error {
			next.Map, next.FitMap = strings.TrimSpace(s), false
			c.mapUses = append(c.mapUses, table.Get("map"))
			return nil
		}},
		boolean("fit_map", &next.FitMap),
		number("seats", &next.Seats, 2, game.MaxSeats),
		period("tick", &next.Period),
		enum("pace", &next.Pace),
		number("bots", &next.Fill, 0, game.MaxSeats),
		enum("bot_level", &next.FillLevel),
		number("rounds", &rules.Rounds, 1, game.MaxRounds),
		choice("teams", &rules.Teams, []string{"0", "2", "3", "4"}, []uint8{0, 2, 3, 4}),
		boolean("wrap", &rules.Wrap),
		boolean("hunger", &rules.Hunger),
		boolean("pickups", &rules.Pickups),
		boolean("boost", &rules.Boost),
		boolean("mercy", &mercy),
		boolean("level", &next.Level),
		enum("food", &rules.Food),
		duration("time_limit", &next.timeLimit, 0, time.Duration(game.MaxTimeLimit)*tick.MaxPeriod),
	)
	if err := applyTable(table, settings, others...); err != nil {
		return next, err
	}
	next.NoMercy = !mercy
	rules.TimeLimit = game.Tick((next.timeLimit + next.Period - 1) / next.Period)
	if rules.TimeLimit > game.MaxTimeLimit {
		return next, table.Get("time_limit").Errorf("time_limit is %s; with this tick the most is %s",
			text.Duration(next.timeLimit), text.Duration(time.Duration(game.MaxTimeLimit)*next.Period))
	}
	if err := next.Check(); err != nil {
		return next, table.Errorf("%v", err)
	}
	return next, nil
}
