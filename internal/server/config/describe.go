package config

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
)

// Describe says what was read, given what [Config.Host] made of it. It leaves out the passwords.
func (c Config) Describe(o host.Options) string {
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	line("server %q on %s, with %d maps and %d open rooms", cmp.Or(o.Name, host.DefaultName), c.Listen, len(o.Maps), len(o.OpenRooms))
	line("  data %s, metrics %s, lan %t, password %s", c.Data, cmp.Or(c.Metrics, "off"), o.LAN, map[bool]string{true: "set", false: "none"}[o.Password != ""])
	line("  tick %v, pace %v, drain %v, log %s at %v", o.Defaults.Period, o.Defaults.Pace, c.Drain, map[bool]string{true: "json", false: "text"}[c.LogJSON], c.LogLevel)
	if ssh := c.SSHLimits.WithDefaults(); c.SSH != "" {
		line("  ssh %s, for %d sessions and %d per address", c.SSH, ssh.Sessions, ssh.PerAddress)
	}
	if c.Fleet.URL != "" { // which may hold a password
		line("  in a fleet, advertising %s", cmp.Or(c.Fleet.Advertise, "the address that it listens on"))
	}
	if o.Greeting != "" {
		line("  motd %q", o.Greeting)
	}
	open := "open to any key"
	if len(o.Allowed) > 0 {
		open = "for " + text.Count(len(o.Allowed), "allowed key")
	}
	line("  %s, %s, chat %t, visits and reports kept for %s", open, text.Count(len(o.Moderators), "moderator"), !o.NoChat, text.Duration(c.Remember))
	line("  history of %d MB, replays %t", c.historyMegabytes, o.Replays)
	conns, l := c.Limits.WithDefaults(), o.Limits.WithDefaults()
	line("  limits in all/per address: connections %d/%d, handshakes %d/%d, players %d/%d, rooms %d/%d,",
		conns.Connections, conns.ConnectionsPerAddress, conns.Handshakes, conns.HandshakesPerAddress, l.Players, l.PlayersPerAddress, l.Rooms, l.RoomsPerAddress)
	line("    bots %d/%d, chat %d/%d, commands %d/%d, password tries %d/%d",
		l.Bots, l.BotsPerAddress, l.Chat, l.ChatPerAddress, l.Commands, l.CommandsPerAddress, l.PasswordTries, l.PasswordTriesPerAddress)
	for _, room := range o.OpenRooms {
		line("  room %q: %s", room.Name, describeMatch(room.Settings)+map[bool]string{true: ", with a password"}[room.Password != ""])
		for _, next := range room.Rotation {
			line("    then %s", describeMatch(next))
		}
	}
	return out.String()
}

func describeMatch(s lobby.Settings) string {
	r := s.Rules
	parts := []string{fmt.Sprintf("%v on %s, %d seats, %v bots up to %d, %v %v, %v food", r.Mode, s.Map, s.Seats, s.FillLevel, s.Fill, s.Period, s.Pace, r.Food)}
	add := func(applies bool, part string) {
		if applies {
			parts = append(parts, part)
		}
	}
	add(s.Cup > 0, fmt.Sprintf("a cup of %d", s.Cup))
	add(s.FitMap, "maps to suit the crowd")
	add(!r.Mode.DropIn(), fmt.Sprintf("first to %d", r.Rounds))
	add(r.Teams > 0, fmt.Sprintf("%d teams", r.Teams))
	add(r.TimeLimit > 0, fmt.Sprintf("%v limit", time.Duration(r.TimeLimit)*s.Period))
	add(r.Wrap, "wrap")
	add(r.Hunger, "hunger")
	add(r.Pickups, "pickups")
	add(r.Boost, "boost")
	add(s.NoMercy, "no mercy")
	add(s.Level, "level")
	return strings.Join(parts, ", ")
}
