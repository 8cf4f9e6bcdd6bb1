package replay

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// blockTime is the most play that a crash loses. A block's own bytes are about one frame's.
const blockTime = time.Second

// An encoder turns one match into the bytes of one file.
type encoder struct {
	layout   game.Layout
	rules    game.Rules
	needs    []string
	sum      checksum
	ready    []byte // whole blocks that have not been taken
	messages []byte // for the next block
	waiting  time.Duration
	period   time.Duration

	bytes, frames, starts int
}

func newEncoder(state *game.State, rules feature.Table) *encoder {
	e := &encoder{layout: state.Map.Layout(), rules: state.Rules}
	e.needs = rules.UsedBy(lobby.Settings{Rules: state.Rules}).Names()
	var version uint16 = version1
	if len(e.needs) > 0 {
		version = version2
	}
	e.ready = e.sum.appendPreamble(nil, version)
	e.messages = netproto.Append(nil, &netproto.MapData{Map: state.Map})
	return e
}

func (e *encoder) start(h header, state *game.State, period time.Duration) {
	h.Needs = e.needs
	description, _ := json.Marshal(h) // only a year past 9999 could fail
	e.ready = e.sum.appendBlock(e.ready, headerBlock, description)
	e.period = storable(period)
	snapshot := netproto.Snapshot{Timing: tick.Timing{Period: e.period}, Data: netproto.EncodePosition(state.Position)}
	for _, part := range snapshot.Split() {
		e.messages = netproto.Append(e.messages, part)
	}
	e.starts++
	e.closeBlock()
}

func (e *encoder) frame(frame *game.Frame, after *game.State, period time.Duration) {
	e.sealed(netproto.Frame{Tick: after.Tick, Hash: after.Hash().Byte(), Frame: *frame}, period)
}

func (e *encoder) sealed(m netproto.Frame, period time.Duration) {
	period = storable(period)
	if period != e.period {
		e.period, m.Change = period, tick.PaceChange{From: m.Tick, Period: period}
	}
	e.messages = netproto.Append(e.messages, &m)
	e.frames++
	e.waiting += period
	if e.waiting >= blockTime {
		e.closeBlock()
	}
}

func (e *encoder) end() {
	e.closeBlock()
	e.ready = e.sum.appendBlock(e.ready, endBlock, nil)
}

func (e *encoder) closeBlock() {
	if len(e.messages) > 0 {
		e.ready = e.sum.appendBlock(e.ready, playBlock, e.messages)
		e.messages, e.waiting = e.messages[:0], 0
	}
}

// take hands over the blocks that are ready. It holds them until there is play to show.
func (e *encoder) take() (blocks []byte) {
	if e.frames > 0 {
		blocks, e.ready = e.ready, nil
		e.bytes += len(blocks)
	}
	return blocks
}

// continues reports whether a snapshot can go in this file.
func (e *encoder) continues(state *game.State) bool {
	return !e.full() && e.rules == state.Rules && reflect.DeepEqual(e.layout, state.Map.Layout())
}

// full leaves room for a snapshot and a block of the largest frames.
func (e *encoder) full() bool {
	return e.frames >= maxFrames || e.starts >= maxStarts || e.bytes+len(e.ready) > maxBytes-4*netproto.MaxSnapshot
}

func storable(period time.Duration) time.Duration {
	return min(max(period.Round(time.Millisecond), tick.MinPeriod/2), tick.MaxPeriod)
}
