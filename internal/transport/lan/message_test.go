package lan

import (
	"encoding/hex"
	"net/netip"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/format/text"
)

var sample = answer{nonce{1}, serverID{2}, netip.MustParseAddrPort("10.0.0.5:7777"), 3, "Ada", "arena"}

func TestVersion1Format(t *testing.T) {
	const want = "534e4b573121" + "0100000000000000" + "0200000000000000" +
		"00000000000000000000ffff0a000005" + "1e61" + "0003" + "03416461" + "056172656e61"
	assert.Equal(t, want, hex.EncodeToString(sample.encode()))
	assert.Equal(t, "SNKW1?\x01"+strings.Repeat("\x00", 249), string(encodeQuery(nonce{1})))

	parsed, ok := parseAnswer(append(sample.encode(), "a later release's fields"...))
	assert.True(t, ok)
	assert.Equal(t, sample, parsed)
}

func TestACutAnswerIsRefused(t *testing.T) {
	data := sample.encode()
	for n := range data {
		_, ok := parseAnswer(data[:n])
		assert.False(t, ok, n)
	}
}

func TestTheLargestAnswerFitsAQuery(t *testing.T) {
	a, long := sample, strings.Repeat("𝕊", 500)
	a.describe(Game{Name: long, Mode: long, Players: 1 << 20})
	assert.Len(t, a.encode(), 172)
	assert.LessOrEqual(t, len(a.encode()), querySize)
	assert.EqualValues(t, 65535, a.players)
}

func FuzzParse(f *testing.F) {
	hostile := sample
	hostile.name, hostile.mode = "\x1b[2J\u202e\n\xff", strings.Repeat("x", 255)
	f.Add(hostile.encode())
	f.Add(sample.encode())
	f.Add(encodeQuery(nonce{1}))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, isQuestion := parseQuery(data)
		a, isAnswer := parseAnswer(data)
		require.False(t, isQuestion && isAnswer, "two servers could answer each other for ever")
		for _, s := range []string{a.name, a.mode} {
			require.LessOrEqual(t, len(s), text.NameBytes)
			require.False(t, strings.ContainsFunc(s, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }))
		}
	})
}
