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
	// envPrefix begins the name of each environment variable.
	envPrefix = "SNAKEWIRE_SERVER_"
)

// A Config is all of a server's settings.
type Config struct {
	Listen, Metrics, SSH string
	// Data is empty for the usual folder, and Maps if there is no second folder of maps.
	Data, Maps string
	LAN        bool
	// Drain is how long rounds have to finish when the server is stopping.
	Drain     time.Duration
	LogJSON   bool
	LogLevel  slog.Level
	Limits    server.Limits
	SSHLimits sshd.Limits
	// Fleet has no URL for a lone server.
	Fleet fleet.Options
	// Warnings are about things that were ignored.
	Warnings []string

	host  host.Options // without its maps
	bots  int
	file  *file
	named []mapName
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
	var f *file
	if from.File != "" {
		data, err := userfile.Read(from.File, maxBytes)
		if err != nil {
			return Config{}, fmt.Errorf("cannot read the config: %w", err)
		}
		if f, err = parse(from.File, data); err != nil {
			return Config{}, err
		}
	}
	return build(f, from)
}

func build(f *file, from Sources) (Config, error) {
	c := Config{Listen: ":7777", Drain: time.Minute, bots: 4, file: f}
	c.host.Defaults = lobby.DefaultSettings(game.Classic)
	settings := c.settings()
	if f != nil {
		if err := f.applyTop(settings); err != nil {
			return Config{}, err
		}
		for _, folder := range []*string{&c.Data, &c.Maps, &c.Fleet.Credentials, &c.Fleet.CA, &c.Fleet.Certificate, &c.Fleet.Key} {
			if *folder != "" && !filepath.IsAbs(*folder) {
				*folder = filepath.Join(filepath.Dir(f.name), *folder)
			}
		}
	}
	if err := c.applyEnvironment(settings, from.Environment); err != nil {
		return Config{}, err
	}
	for _, s := range settings {
		if given, ok := from.Flags[s.key]; ok {
			if err := s.set(given); err != nil {
				return Config{}, FlagError{fmt.Errorf("--%s: %w", strings.NewReplacer(".", "-", "_", "-").Replace(s.key), err)}
			}
		}
	}
	err := c.readRooms()
	return c, err
}

func (c *Config) applyEnvironment(settings []setting, environment []string) error {
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		if !strings.HasPrefix(name, envPrefix) || value == "" {
			continue
		}
		i := slices.IndexFunc(settings, func(s setting) bool {
			return name == envPrefix+strings.ToUpper(strings.ReplaceAll(s.key, ".", "_"))
		})
		if i < 0 {
			c.Warnings = append(c.Warnings, fmt.Sprintf("the environment variable %s names no setting", name))
		} else if err := settings[i].set(value); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// Blank reports whether the file has nothing in it, not even a comment.
func (c Config) Blank() bool {
	return c.file != nil && strings.TrimSpace(strings.Join(c.file.lines, "")) == ""
}

// Host returns the options of a host that has these maps, unless a room names another.
func (c Config) Host(maps []*game.Map) (host.Options, error) {
	for _, use := range c.named {
		if !slices.ContainsFunc(maps, func(m *game.Map) bool { return strings.EqualFold(m.Name(), use.name) }) {
			var names []string
			for _, m := range maps {
				names = append(names, m.Name())
			}
			return host.Options{}, c.file.refuse(use.at, "there is no map %q; the maps are %s", use.name, strings.Join(names, ", "))
		}
	}
	o := c.host
	o.Maps, o.LAN = maps, c.LAN
	return o, nil
}
