package tomlfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func manyKeys(n int) string {
	var keys strings.Builder
	for i := range n {
		fmt.Fprintf(&keys, "key%d = %d\n", i, i)
	}
	return keys.String()
}

func TestAFilePastALimitIsRefusedBeforeItIsParsed(t *testing.T) {
	dotted := strings.Repeat("a.", 10_000) + "a"
	for source, cause := range map[string]string{
		dotted + " = 1":                          "at most 8 parts",
		dotted:                                   "at most 8 parts",
		"[" + dotted + "]":                       "at most 8 parts",
		"[[" + dotted + "]]":                     "at most 8 parts",
		"a = {" + dotted + " = 1}":               "at most 8 parts",
		strings.Repeat(`"a" . `, 9) + "a = 1":    "at most 8 parts",
		"[" + strings.Repeat("a", 300) + "]":     "at most 256 bytes",
		strings.Repeat("a", 300) + " = 1":        "at most 256 bytes",
		"a = " + strings.Repeat("[", 10_000):     "at most 8 deep",
		"a = " + strings.Repeat("{a = ", 10_000): "at most 8 deep",
		"a = [" + strings.Repeat("1,", 20_000):   "at most 20000 values",
	} {
		_, err := Parse("f.toml", []byte("# first\n"+source), nil)
		assert.ErrorContains(t, err, "f.toml:2: ", "%.30s", source)
		assert.ErrorContains(t, err, cause, "%.30s", source)
	}
}

func TestMarksInStringsAndCommentsCountForNothing(t *testing.T) {
	marks := strings.Repeat("a.[{=,", 100)
	f := parse(t, fmt.Sprintf("# %[1]s\na = \"\\\"%[1]s\"\nb = ['%[1]s\\', 1.5]\nc = \"\"\"\n%[1]s\\\"\"\"\n\"\"\"\"\nd = '''\n%[1]s\n'''\ne = 1 # %[1]s", marks))
	var lines []int
	for _, field := range f.Fields() {
		lines = append(lines, field.Line())
	}
	assert.Equal(t, []int{2, 3, 4, 7, 10}, lines)
}

func TestComment(t *testing.T) {
	assert.Equal(t, `# it's "mine" #1`, Comment(`name = "#1" # it's "mine" #1`))
	assert.Empty(t, Comment(`name = '#1'`))
}

func BenchmarkErrorInALongFile(b *testing.B) {
	for name, source := range map[string]string{
		"1,000 keys":       manyKeys(1000) + "last = 1",
		"the most keys":    manyKeys(maxValues-1) + "last = 1",
		"the longest list": "a = 1\nlast = [\n" + strings.Repeat("1,\n", maxValues-2) + "]",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f, err := Parse("f.toml", []byte(source), nil)
				if err != nil {
					b.Fatal(err)
				}
				f.Get("last").Line()
			}
		})
	}
}
