package client

import (
	"fmt"
	"iter"
	"os"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/mapfile"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/lobby"
)

// ReadMap reads a map file. Its error names the line. Package assets has the built-in maps.
func ReadMap(path string) (*game.Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the map: %w", err)
	}
	defer func() { _ = file.Close() }()
	return mapfile.Read(path, file)
}

// A Replay is a recorded match, from [OpenReplay].
type Replay struct {
	Room    string
	Started time.Time
	Length  time.Duration
	Rules   game.Rules
	Map     string
	// Seats are those that the recording client steered.
	Seats []game.Seat
	// Placings are as they stood at the end, best first.
	Placings []lobby.Placing
	// CutShort is set when the recording was not finished, as after a crash.
	CutShort bool

	match *replay.Replay
}

// OpenReplay reads a replay, and checks the hash of every state in it.
func OpenReplay(path string) (*Replay, error) {
	r, err := replay.Open(path)
	if err != nil {
		return nil, err
	}
	return &Replay{
		Room: r.Room, Started: r.Started, Length: r.Length, Rules: r.Rules, Map: r.Map,
		Seats: r.Mine, Placings: r.Placings, CutShort: r.CutShort, match: r,
	}, nil
}

// Ticks yields each tick's moves and events, with the state after them. Both are the caller's to
// keep. Ticks are skipped where the recording client had lost its connection.
func (r *Replay) Ticks() iter.Seq2[game.Frame, *game.State] { return r.match.All() }
