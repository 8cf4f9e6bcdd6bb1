package config

import (
	"fmt"
	"log/slog"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/fleet"
)

// maxLimit keeps limits far from overflow.
const maxLimit = 10_000_000

// A setting is one key. Whatever its source, a value comes to it as text.
type setting struct {
	key string
	set func(string) error
	// quoted is for text, which a TOML number would not keep as it was typed.
	quoted bool
	// setList is set if the file may give a list.
	setList func([]string) error
}

// settings lists every key outside the rooms.
func (c *Config) settings() []setting {
	h, limits := &c.host, &c.host.Limits
	limit := func(key string, into *int) setting { return number("limits."+key, into, 1, maxLimit) }
	return []setting{
		address("listen", &c.Listen, false),
		address("metrics", &c.Metrics, true),
		address("ssh", &c.SSH, true),
		path("data", &c.Data),
		path("maps", &c.Maps),
		displayText("name", &h.Name, text.Name, fmt.Sprintf("%d columns", text.NameWidth)),
		displayText("motd", &h.Greeting, text.Line, fmt.Sprintf("%d bytes", text.LineBytes)),
		password(&h.Password),
		players("allowed_keys", &h.Allowed),
		players("moderators", &h.Moderators),
		choice("chat", &h.NoChat, booleans, slices.Repeat([]bool{false, true}, len(booleans)/2)),
		duration("remember", &c.Remember, 0, maxRemember),
		number("history.megabytes", &c.historyMegabytes, 0, maxLimit),
		boolean("history.replays", &h.Replays),
		boolean("lan", &c.LAN),
		period("tick", &h.Defaults.Period),
		enum("pace", &h.Defaults.Pace),
		number("bots", &c.bots, 0, game.MaxSeats),
		duration("drain", &c.Drain, 0, maxDrain),
		validated("nats", &c.Fleet.URL, fleet.CheckURL),
		validated("advertise", &c.Fleet.Advertise, fleet.CheckAdvertise),
		validated("nats_prefix", &c.Fleet.Prefix, fleet.CheckPrefix),
		number("nats_replicas", &c.Fleet.Replicas, 1, fleet.MaxReplicas),
		path("nats_credentials", &c.Fleet.Credentials), path("nats_ca", &c.Fleet.CA),
		path("nats_certificate", &c.Fleet.Certificate), path("nats_key", &c.Fleet.Key),
		choice("log.format", &c.LogJSON, []string{"text", "json"}, []bool{false, true}),
		choice("log.level", &c.LogLevel, []string{"debug", "info", "warn", "error"},
			[]slog.Level{slog.LevelDebug, slog.LevelInfo, slog.LevelWarn, slog.LevelError}),
		limit("connections", &c.Limits.Connections), limit("connections_per_address", &c.Limits.ConnectionsPerAddress),
		limit("handshakes", &c.Limits.Handshakes), limit("handshakes_per_address", &c.Limits.HandshakesPerAddress),
		limit("ssh_sessions", &c.SSHLimits.Sessions), limit("ssh_sessions_per_address", &c.SSHLimits.PerAddress),
		limit("players", &limits.Players), limit("players_per_address", &limits.PlayersPerAddress),
		limit("rooms", &limits.Rooms), limit("rooms_per_address", &limits.RoomsPerAddress),
		limit("bots", &limits.Bots), limit("bots_per_address", &limits.BotsPerAddress),
		limit("chat", &limits.Chat), limit("chat_per_address", &limits.ChatPerAddress),
		limit("commands", &limits.Commands), limit("commands_per_address", &limits.CommandsPerAddress),
		limit("password_tries", &limits.PasswordTries), limit("password_tries_per_address", &limits.PasswordTriesPerAddress),
	}
}
