package prefs

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
	"github.com/snakewire/snakewire/lobby"
)

const (
	keptServers = 8
	// keptBests is more kinds of game than anyone tries. Past it, the oldest record goes.
	keptBests = 2000
)

// History is what the game remembers by itself.
type History struct {
	Version int `toml:"version"`
	// Servers are addresses, the latest first.
	Servers []string `toml:"servers"`
	Offline Offline  `toml:"offline"`
	Bests   []Best   `toml:"best"`
}

// Offline is the last choices for an offline game. It has fields of its own, so that the
// file does not change with the lobby's types.
type Offline struct {
	Kind
	Rounds    uint8           `toml:"rounds"`
	Teams     uint8           `toml:"teams"`
	Wrap      bool            `toml:"wrap"`
	Hunger    bool            `toml:"hunger"`
	Pickups   bool            `toml:"pickups"`
	Boost     bool            `toml:"boost,omitempty"`
	Food      game.FoodSupply `toml:"food"`
	TimeLimit game.Tick       `toml:"time_limit_ticks"`
	Bots      int             `toml:"bots"`
	// Players share the keyboard.
	Players int `toml:"players"`
	// Cup and FitMap are those of [lobby.Settings].
	Cup    int  `toml:"cup,omitempty"`
	FitMap bool `toml:"fit_map,omitempty"`
}

// A Kind of game has a personal best of its own.
type Kind struct {
	Mode       game.Mode  `toml:"mode" json:"mode"`
	Map        string     `toml:"map" json:"map"`
	TickMillis int        `toml:"tick_ms" json:"tick_ms"`
	Level      bots.Level `toml:"level" json:"level"`
}

// Describe names a kind of game in a line. It is not String, which the structs around it would inherit.
func (k Kind) Describe() string {
	return fmt.Sprintf("%s on %s, %d ms, %s bots", k.Mode, text.Line(k.Map), k.TickMillis, k.Level)
}

// A Best is the most that the player has done in one kind of game.
type Best struct {
	Kind
	Score   uint32 `toml:"score" json:"score"`
	Longest uint16 `toml:"longest" json:"longest"`
	Wins    uint32 `toml:"wins" json:"wins"`
}

// NewHistory returns that of a new player, whose first game is an arena with three bots.
func NewHistory() History {
	s := lobby.DefaultSettings(game.Arena)
	s.Fill = 4
	return History{Version: version, Offline: OfflineOf(s, 1)}
}

// KindOf returns the kind of game that a room plays.
func KindOf(s lobby.Settings) Kind {
	return Kind{s.Rules.Mode, s.Map, int(s.Period.Milliseconds()), s.FillLevel}
}

// OfflineOf returns the choices that give a room these settings.
func OfflineOf(s lobby.Settings, players int) Offline {
	r := s.Rules
	return Offline{KindOf(s), r.Rounds, r.Teams, r.Wrap, r.Hunger, r.Pickups, r.Boost, r.Food, r.TimeLimit, max(0, s.Fill-players), players, s.Cup, s.FitMap}
}

// Settings returns those of the room to play in.
func (o Offline) Settings() lobby.Settings {
	return lobby.Settings{
		Rules: game.Rules{
			Mode: o.Mode, Rounds: o.Rounds, Teams: o.Teams, Wrap: o.Wrap, Hunger: o.Hunger,
			Pickups: o.Pickups, Boost: o.Boost, Food: o.Food, TimeLimit: o.TimeLimit,
		},
		Map: o.Map, Seats: game.MaxSeats, Period: time.Duration(o.TickMillis) * time.Millisecond,
		Fill: min(game.MaxSeats, max(2, o.Players+o.Bots)), FillLevel: o.Level, Cup: o.Cup, FitMap: o.FitMap,
	}
}

// Visited puts a server first among the recent ones.
func (h *History) Visited(address string) {
	others := slices.DeleteFunc(slices.Clone(h.Servers), func(s string) bool { return strings.EqualFold(s, address) })
	h.Servers = append([]string{address}, others[:min(len(others), keptServers-1)]...)
}

// Best returns the record for a kind of game, which is all zeros until it has been played.
func (h *History) Best(kind Kind) Best {
	if i := slices.IndexFunc(h.Bests, func(b Best) bool { return b.Kind == kind }); i >= 0 {
		return h.Bests[i]
	}
	return Best{Kind: kind}
}

// Played records a game's result: it keeps the higher score and length, and adds up the wins.
func (h *History) Played(result Best) {
	old := h.Best(result.Kind)
	others := slices.DeleteFunc(slices.Clone(h.Bests), func(b Best) bool { return b.Kind == result.Kind })
	h.Bests = append(others[max(0, len(others)+1-keptBests):],
		Best{result.Kind, max(old.Score, result.Score), max(old.Longest, result.Longest), old.Wins + result.Wins})
}

// ParseHistory reads a history file. With an error it returns a new player's history.
func ParseHistory(path string, data []byte) (History, error) {
	file, err := parseFile(path, data)
	if err != nil {
		return NewHistory(), err
	}
	h := NewHistory()
	if err := tomlfile.Decode(file, &h, false); err != nil {
		return NewHistory(), err
	}
	h.Offline.Players = min(max(1, h.Offline.Players), lobby.MaxParty)
	h.Offline.Bots = min(max(0, h.Offline.Bots), game.MaxSeats)
	if err := h.Offline.Settings().Check(); err != nil {
		return NewHistory(), file.Get("offline").Errorf("%v", err)
	}
	h.Servers = h.Servers[:min(len(h.Servers), keptServers)]
	for i, address := range h.Servers {
		h.Servers[i] = text.Line(address)
	}
	return h, nil
}

// LoadHistory reads a history file, which need not exist.
func LoadHistory(path string) (History, error) {
	data, err := read(path)
	if err != nil {
		return NewHistory(), err
	}
	return ParseHistory(path, data)
}

// ChangeHistory applies a change to the file as it is now. A broken file is left alone.
func ChangeHistory(path string, change func(*History)) error {
	return rewrite(path, func(data []byte) ([]byte, error) {
		h, err := ParseHistory(path, data)
		if err != nil {
			return nil, err
		}
		change(&h)
		return tomlfile.Encode(h)
	})
}
