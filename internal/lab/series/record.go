package series

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/replay"
)

// nameInFile keeps the names of MaxPlayers bots within any system's limit on a file's name.
const nameInFile = 24

var unsafeInFile = regexp.MustCompile(`[^A-Za-z0-9.]+`)

// PrepareRecord makes the folder for replays, and finds out before any game that it cannot be written.
func (s Series) PrepareRecord() error {
	if s.Record == "" {
		return nil
	}
	err := os.MkdirAll(s.Record, 0o755)
	if err == nil {
		var probe string
		probe, err = os.MkdirTemp(s.Record, "")
		_ = os.Remove(probe)
	}
	if err != nil {
		return fmt.Errorf("cannot record to %s: %w", s.Record, err)
	}
	return nil
}

// save names a replay by its game's number, and its bots from first place to last.
func (s Series) save(number int, g Game, first *game.State, frames []game.Frame) error {
	total, _ := s.Total()
	name := fmt.Sprintf("%0*d", len(strconv.Itoa(total)), number)
	for _, seat := range slices.SortedStableFunc(slices.Values(g.Seats), func(a, b Seat) int { return a.Place - b.Place }) {
		name += fmt.Sprintf("-%.*s", nameInFile, unsafeInFile.ReplaceAllString(s.Entrants[seat.Entrant].snakeName, "_"))
	}
	return replay.Save(filepath.Join(s.Record, name), fmt.Sprintf("game %d", number), first, frames)
}
