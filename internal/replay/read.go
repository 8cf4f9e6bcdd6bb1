package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/netproto"
)

// Open reads a replay and checks its checksums and state hashes. One that was cut short
// opens as far as it goes, with CutShort set.
func Open(path string) (*Replay, error) {
	data, err := userfile.Read(path, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot read the replay: %w", err)
	}
	r, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("cannot play %s: %w", path, err)
	}
	r.Path = path
	return r, nil
}

// A reader builds a replay from blocks, playing it as it goes.
type reader struct {
	Replay
	board    *game.Map
	snapshot []byte // the parts so far
	starts   int
	state    *game.State
	period   time.Duration
}

func parse(data []byte) (*Replay, error) {
	var sum checksum
	rest, err := sum.readPreamble(data)
	if err != nil {
		return nil, err
	}
	var r reader
	for kind := blockKind(0); kind != endBlock; {
		offset := len(data) - len(rest)
		var payload []byte
		kind, payload, rest, err = sum.readBlock(rest)
		if errors.Is(err, errCutShort) {
			r.CutShort = true
			break
		}
		if err == nil {
			err = r.block(kind, payload)
		}
		if errors.Is(err, ErrNewer) {
			return nil, err
		}
		if err != nil {
			return nil, fmt.Errorf("%w from byte %d: %w", ErrDamaged, offset, err)
		}
	}
	switch {
	case len(rest) > 0:
		return nil, fmt.Errorf("%w: %d bytes follow its end", ErrDamaged, len(rest))
	case len(r.steps) == 0:
		return nil, ErrEmpty
	}
	r.summarise(r.state)
	return &r.Replay, nil
}

// block skips kinds that it does not know, so that later releases can add some.
func (r *reader) block(kind blockKind, payload []byte) error {
	if kind == headerBlock {
		return r.header(payload)
	}
	for messages := bytes.NewReader(payload); kind == playBlock && messages.Len() > 0; {
		body, err := netproto.Read(messages, netproto.MaxMessage)
		if err != nil {
			return err
		}
		message, err := netproto.Parse(body)
		if err != nil {
			return err
		}
		if err := r.message(message); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) header(payload []byte) error {
	var h header
	if err := json.Unmarshal(payload, &h); err != nil {
		return errors.New("its description is malformed")
	}
	if err := feature.Rules.Check(h.Needs); err != nil {
		return fmt.Errorf("%w: %w", ErrNewer, err)
	}
	r.Room, r.Started, r.Mine = text.Name(h.Room), h.Started, nil
	for seat := range game.Seat(game.MaxSeats) {
		if h.Mine.Has(seat) {
			r.Mine = append(r.Mine, seat)
		}
	}
	return nil
}

func (r *reader) message(message netproto.Message) error {
	switch m := message.(type) {
	case *netproto.MapData:
		if r.board != nil {
			return errors.New("it has two maps")
		}
		r.board = m.Map
	case *netproto.Snapshot:
		return r.snapshotPart(m)
	case *netproto.Frame:
		return r.frame(m)
	}
	return nil
}

func (r *reader) snapshotPart(m *netproto.Snapshot) (err error) {
	r.snapshot, err = m.Gather(r.snapshot)
	if err != nil || m.More {
		return err
	}
	r.starts++
	if r.starts > maxStarts {
		return fmt.Errorf("it has more than %d snapshots", maxStarts)
	}
	if r.state, err = netproto.DecodePosition(r.snapshot, r.board); err != nil {
		return err
	}
	r.snapshot, r.period = nil, m.Timing.Period
	r.start(r.state)
	return nil
}

func (r *reader) frame(m *netproto.Frame) error {
	switch {
	case r.state == nil || m.Tick != r.state.Tick+1:
		return fmt.Errorf("tick %d is out of order", m.Tick)
	case len(r.steps) == maxFrames:
		return fmt.Errorf("it has more than %d ticks", maxFrames)
	case m.Change.From != 0:
		r.period = m.Change.Period
	}
	r.state.Step(&m.Frame)
	if r.state.Hash().Byte() != m.Hash {
		return fmt.Errorf("the state hash of tick %d does not match", m.Tick)
	}
	r.add(&m.Frame, r.state, r.period)
	return nil
}
