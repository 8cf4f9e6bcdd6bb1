package netproto

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// meaning writes out what a body says, or with the name "position", a snapshot's data.
// It also returns the bytes that say so when written again.
func meaning(t *testing.T, name string, data []byte) (said string, again []byte) {
	var value any
	if name == "position" {
		state, err := DecodePosition(data, widest)
		require.NoError(t, err)
		value, again = state.Position, EncodePosition(state.Position)
	} else {
		m, err := Parse(data)
		require.NoError(t, err, name)
		require.Equal(t, name, nameOf(m))
		value, again = m, body(m)
		if board, ok := m.(*MapData); ok {
			value = []any{board.ID, board.Map.Layout()}
		}
	}
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text), again
}

// Clients in the world speak these bytes. Lines may be added to the file, and never changed.
func TestVersion1KeepsItsBytes(t *testing.T) {
	pinned := map[string]bool{}
	for line := range strings.Lines(readText(t, "testdata/version1.txt")) {
		fields := strings.SplitN(line, " ", 3)
		name, data := fields[0], unhex(t, fields[1])
		said, again := meaning(t, name, data)
		assert.JSONEq(t, fields[2], said, name)
		assert.Equal(t, data, again, name)
		pinned[name] = true
	}
	for _, m := range newGenerator(1).messages() {
		said, data := meaning(t, nameOf(m), body(m))
		assert.True(t, pinned[nameOf(m)], "add this line:\n%s %x %s", nameOf(m), data, said)
	}
}
