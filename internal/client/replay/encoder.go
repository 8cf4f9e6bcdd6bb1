package replay

import (
	"encoding/json"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// blockTime is the most play that a crash loses. A block's own bytes are about one frame's.
const blockTime = time.Second

// An encoder turns one match into the bytes of one file.
type encoder struct {
	layout   game.Layout
	sum      chain
	ready    []byte // whole blocks that have not been taken
	messages []byte // for the next block
	waiting  time.Duration
	period   time.Duration

	bytes, frames, starts int
}

func newEncoder(m *game.Map) *encoder {
	e := &encoder{layout: m.Layout()}
	e.ready = e.sum.appendPreamble(nil)
	e.messages = netproto.Append(nil, &netproto.MapData{Map: m})
	return e
}

func (e *encoder) start(a about, state *game.State, period time.Duration) {
	description, _ := json.Marshal(a) // only a year past 9999 could fail
	e.ready = e.sum.appendBlock(e.ready, aboutBlock, description)
	e.period = storable(period)
	snapshot := netproto.Snapshot{Timing: tick.Timing{Period: e.period}, Data: netproto.EncodePosition(state.Position)}
	for _, part := range snapshot.Split() {
		e.messages = netproto.Append(e.messages, part)
	}
	e.starts++
	e.closeBlock()
}

func (e *encoder) frame(frame *game.Frame, after *game.State, period time.Duration) {
	m := netproto.Frame{Tick: after.Tick, Hash: after.Hash().Byte(), Frame: *frame}
	if period = storable(period); period != e.period {
		e.period, m.Change = period, tick.PaceChange{From: after.Tick, Period: period}
	}
	e.messages = netproto.Append(e.messages, &m)
	e.frames++
	if e.waiting += period; e.waiting >= blockTime {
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

// full leaves room for a snapshot and a block of the largest frames.
func (e *encoder) full() bool {
	return e.frames >= maxFrames || e.starts >= maxStarts || e.bytes+len(e.ready) > maxBytes-4*netproto.MaxSnapshot
}

func storable(period time.Duration) time.Duration {
	return min(max(period.Round(time.Millisecond), tick.MinPeriod/2), tick.MaxPeriod)
}
