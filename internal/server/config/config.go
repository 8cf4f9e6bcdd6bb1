// Package config reads a server's settings: from a TOML file, then from the environment,
// then from flags, each winning over the one before.
package config

import (
	_ "embed"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/sshd"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/lobby"
)

// Example is a file that explains every setting and changes none.
//
//go:embed example.toml
var Example string

const (
	// version is the newest format that this release reads.
	version = 1
	// maxBytes is some ten times a file with the most rooms.
	maxBytes = 256 << 10
)

// A Config is all of a server's settings.
type Config struct {
	Listen, Metrics, SSH string
	// Data is empty for the usual folder, and Maps if there is no second folder of maps.
	Data, Maps string
	LAN        bool
	// Drain is how long rounds have to finish when the server is stopping.
	Drain time.Duration
	// Remember is how long visits and reports are kept.
	Remember  time.Duration
	LogJSON   bool
	LogLevel  slog.Level
	Limits    server.Limits
	SSHLimits sshd.Limits
	// Fleet has no URL for a lone server.
	Fleet fleet.Options
	// Warnings are about things that were ignored.
	Warnings []string
	// Blank is set if the file has nothing in it, not even a comment.
	Blank bool

	host             host.Options // without its maps
	bots             int
	historyMegabytes int
	mapUses          []tomlfile.Value // the names that rooms give, to check once the maps are known
}

// Sources say where settings come from.
type Sources struct {
	// File may be empty.
	File string
	// Environment is as os.Environ returns it.
	Environment []string
	// Flags holds those that were given, by the key that each stands for.
	Flags map[string]string
}

// A FlagError is a wrong value in Sources.Flags.
type FlagError struct{ error }

// Load reads the sources. An error in the file begins FILE:LINE.
func Load(from Sources) (Config, error) {
	if from.File == "" {
		return build(nil, from)
	}
	data, err := userfile.Read(from.File, maxBytes)
	if err != nil {
		return Config{}, fmt.Errorf("cannot read the config: %w", err)
	}
	return build(data, from)
}

// build takes the contents of from.File.
func build(data []byte, from Sources) (Config, error) {
	file, err := tomlfile.Parse(from.File, data, syntaxHint)
	if err != nil {
		return Config{}, err
	}
	c := Config{Listen: ":7777", Drain: time.Minute, Remember: defaultRemember, bots: 4, historyMegabytes: 64}
	c.Blank = from.File != "" && strings.TrimSpace(strings.TrimRight(text.DecodeFile(data), "\x1a")) == ""
	c.host.Defaults = lobby.DefaultSettings(game.Classic)
	settings := c.settings()
	if err := applyFile(file.Value, settings); err != nil {
		return Config{}, err
	}
	c.resolvePaths(filepath.Dir(from.File))
	if err := c.applyEnvironment(settings, from.Environment); err != nil {
		return Config{}, err
	}
	c.resolvePaths("")
	for _, s := range settings {
		if given, ok := from.Flags[s.key]; ok {
			if err := s.set(given); err != nil {
				return Config{}, FlagError{fmt.Errorf("--%s: %w", strings.NewReplacer(".", "-", "_", "-").Replace(s.key), err)}
			}
		}
	}
	err = c.readRooms(file.Get("rooms"))
	return c, err
}

func (c *Config) resolvePaths(folder string) {
	for _, path := range []*string{&c.Data, &c.Maps, &c.Fleet.Credentials, &c.Fleet.CA, &c.Fleet.Certificate, &c.Fleet.Key} {
		*path = userfile.Resolve(folder, *path)
	}
}

// Host returns the options of a host that has these maps, unless a room names another.
func (c Config) Host(maps []*game.Map) (host.Options, error) {
	var names []string
	for _, m := range maps {
		names = append(names, m.Name())
	}
	for _, use := range c.mapUses {
		name := strings.TrimSpace(use.String())
		if !slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) }) {
			return host.Options{}, use.Errorf("there is no map %q; the maps are %s", name, strings.Join(names, ", "))
		}
	}
	o := c.host
	o.Maps, o.LAN, o.Remember, o.History = maps, c.LAN, c.Remember, c.historyMegabytes > 0
	return o, nil
}

// HistoryBytes returns how much disk the history of matches may take.
func (c Config) HistoryBytes() int64 { return int64(c.historyMegabytes) * 1_000_000 }
