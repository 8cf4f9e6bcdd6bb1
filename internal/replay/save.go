package replay

import (
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/tick"
)

// Save writes a round that was played with no clock, at the default tick. The file is stem and
// the usual extension, with a number between them if that name is taken.
func Save(stem, room string, first *game.State, frames []game.Frame) error {
	s, e := first.Clone(), newEncoder(first, feature.Rules)
	e.start(header{Room: room, Started: time.Now().Truncate(time.Second)}, s, tick.DefaultPeriod)
	for i := range frames {
		s.Step(&frames[i])
		e.frame(&frames[i], s, tick.DefaultPeriod)
	}
	e.end()
	file, err := createBeside(stem + extension)
	if err == nil {
		_, err = file.Write(e.take())
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot save the replay: %w", err)
	}
	return nil
}
