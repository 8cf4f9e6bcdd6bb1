package tomlfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/format/text"
)

const sample = `# zebra = 0
zebra = '''
apple = 1
'''
Apple-Pie = " 7"
dotted.inner = 1.5
pairs = [
  {name = "a"},
  {nam = "b"},
]
[[rooms]]
seats = 2
[[rooms]]

seats = true
`

func parse(t *testing.T, source string) *File {
	f, err := Parse("f", []byte(source), nil)
	require.NoError(t, err)
	return f
}

func TestValuesKnowTheirOrderAndLinesHoweverTheFileIsSaved(t *testing.T) {
	for _, source := range []string{sample, "\ufeff" + strings.NewReplacer("\n", "\r\n", " = ", "\u00a0=\u00a0").Replace(sample) + "\x1a"} {
		var keys []string
		var lines []int
		for _, field := range parse(t, source).Fields() {
			keys, lines = append(keys, field.Key), append(lines, field.Line())
		}
		assert.Equal(t, []string{"zebra", "Apple-Pie", "dotted", "pairs", "rooms"}, keys)
		assert.Equal(t, []int{2, 5, 6, 7, 11}, lines)
	}
}

func TestGetFoldsKeysAndReachesIntoLists(t *testing.T) {
	f := parse(t, sample)
	n, err := f.Get("apple_pie").Int()
	require.NoError(t, err)
	assert.Equal(t, 7, n)
	assert.Equal(t, Float, f.Get("dotted").Get("inner").Kind())

	room := f.Get("rooms").Items()[1]
	assert.Equal(t, "rooms.seats", room.Get("seats").Dotted)
	assert.EqualError(t, room.Get("seats").Errorf("no\x1b %v", room.Get("seats")), "f:15: no true")
	assert.Equal(t, Missing, room.Get("map").Kind())
	assert.Equal(t, 13, room.Get("map").Line(), "that of its table")
	assert.Equal(t, 1, f.Get("map").Line())
}

func TestASyntaxErrorTakesAHint(t *testing.T) {
	_, err := Parse("f", []byte("\na = b\n"), func(line, _ string) string { return "see " + line })
	assert.EqualError(t, err, "f:2: see a = b")
}

type pairs struct{ Pairs []struct{ Name string } }

func TestDecodeNamesTheLine(t *testing.T) {
	assert.NoError(t, Decode(parse(t, sample), new(pairs), false))
	for source, want := range map[string]string{
		"\npairs = 3": "f:2: pairs: incompatible types",
		"\n[other]\n": `f:2: there is no setting "other"`,
		"pairs = [\n{name = 'a'},\n{nam = 'b'},\n]":   `f:3: there is no setting "pairs.nam"`,
		"[[pairs]]\nname = 'a'\n[[pairs]]\nnam = 'b'": `f:4: there is no setting "pairs.nam"`,
	} {
		assert.ErrorContains(t, Decode(parse(t, source), new(pairs), true), want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, source string) {
		located := func(err error) {
			var fault *text.FileError
			require.ErrorAs(t, err, &fault)
			require.Positive(t, fault.Line)
			require.Equal(t, text.Line(fault.Cause), fault.Cause)
		}
		file, err := Parse("f", []byte(source), func(line, message string) string { return line + message })
		if err != nil {
			located(err)
			return
		}
		if err := Decode(file, new(pairs), true); err != nil {
			located(err)
		}
		var walk func(Value)
		walk = func(v Value) {
			located(v.Errorf("%v", v))
			for _, inner := range append(v.Fields(), v.Items()...) {
				require.GreaterOrEqual(t, inner.Line(), v.Line())
				walk(inner)
			}
		}
		walk(file.Value)
	})
}
