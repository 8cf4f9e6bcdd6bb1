package netproto

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// Whatever is read can be written, and then reads the same.
func FuzzMessages(f *testing.F) {
	for _, m := range newGenerator(3).messages() {
		f.Add(Append(nil, m))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		data, err := Read(bytes.NewReader(stream), MaxMessage)
		cut, rest, _ := Cut(stream, MaxMessage)
		require.Equal(t, data, cut)
		require.True(t, bytes.HasSuffix(stream, rest))
		if err != nil {
			return
		}
		if m, err := Parse(data); err == nil && m != nil {
			if _, err := Encode(nil, m); errors.Is(err, errUnknownEvent) {
				return // its fields were not read
			}
			again := carry(t, m)
			require.Equal(t, body(m), body(again))
		}
	})
}

// Whatever is accepted can be played on, and sent on.
func FuzzPosition(f *testing.F) {
	tiny := tinyPosition(f)
	f.Add(EncodePosition(tiny))
	for seed := range uint64(8) {
		p := newGenerator(seed).position()
		p.Snakes = append(tiny.Snakes, game.Snake{})
		f.Add(EncodePosition(p))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		state, err := DecodePosition(data, tiny.Map)
		if err != nil {
			return
		}
		for range 4 {
			state.Step(&game.Frame{Moves: game.Moves{game.Down}})
		}
		again, err := DecodePosition(EncodePosition(state.Position), tiny.Map)
		require.NoError(t, err)
		require.Equal(t, state.Hash(), again.Hash())
	})
}

// A peer holds the key, so it can sign anything. The link must go on working.
func FuzzSignedDatagram(f *testing.F) {
	for i, m := range newGenerator(3).messages() {
		f.Add(appendItem(header{seq: 1, ack: 2, ackBits: 3}.append(nil), uint32(i%2), m)[4:])
	}
	f.Fuzz(func(t *testing.T, afterSession []byte) {
		p := newPair(t)
		for policy := range Unguaranteed + 1 {
			p.server.Queue(policy, echo(1))
			p.server.Pack(p.now, 0)
			p.wait(100 * ms)
		}
		datagram := p.client.sign(append([]byte{0, 0, 0, 7}, afterSession...))
		if _, err := p.server.Receive(p.now, datagram); err == nil {
			_, err = p.server.Receive(p.now, datagram)
			require.ErrorIs(t, err, ErrReplayed)
		}
		require.GreaterOrEqual(t, p.server.RTT(), 0*ms)
		p.receive(p.client, p.server.Pack(p.now, 0))
	})
}
